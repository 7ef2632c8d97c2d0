// The effects/ folder, bundled with the editor.
import { asObject, readTree, valueOf } from '../document/json';
import { toText } from '../values/forms';
import { bytesOf } from './browser';
import { stemOf } from './paths';

const texts = import.meta.glob<string>('../../../../effects/*.mote.json', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const urls = import.meta.glob<string>('../../../../effects/*/**/*.{png,json}', {
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});

export interface Preset {
  name: string;
  description: string;
  text: string;
}

const BLANK = `{
  "mote": 1,
  "description": "One plain emitter to build on",
  "emitters": [
    {
      "name": "emitter",
      "rate": 80,
      "life": { "random": [1, 2] },
      "spread": 20,
      "speed": { "random": [1, 2] },
      "size": { "curve": [[0, 0.3], [1, 0]] },
      "color": { "curve": [[0, "#ffffff"], [1, "#3fa9ff"]] },
      "draw": { "shape": "glow", "blend": "add" }
    }
  ],
  "scene": {
    "camera": { "type": "perspective", "position": [3, 2.5, 6], "target": [0, 1.3, 0] }
  }
}
`;

function preset(name: string, text: string): Preset {
  const tree = readTree(text);
  return { name, text, description: toText(asObject(tree && valueOf(tree)).description ?? '') };
}

export const blank = preset('blank', BLANK);
export const presets = [
  blank,
  ...Object.entries(texts).map(([path, text]) => preset(stemOf(path), text)),
];

/** The preset texture that `path` names, in whichever folder the effect lies. */
export async function presetTexture(path: string): Promise<Uint8Array | undefined> {
  const found = Object.entries(urls).find(([source]) =>
    `/${path}`.endsWith(source.replace(/^.*?\/effects/, '')),
  );
  return found && bytesOf(await fetch(found[1]));
}
