import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { fromTop } from './browser';

export const TEXTURE = readFileSync(fromTop('bench/effects/dot.png'));

/** Still squares, whose number, place and colour follow from arithmetic. The view is 10 high. */
export const STEADY = `// A test card.
{
  "mote": 1,
  "params": { "many": { "default": 3, "min": 0, "max": 10 } },
  "flat": true,
  "emitters": [
    {
      "name": "left", // the red one
      "rate": 10, "life": 100,
      "position": [-2, 0], "size": 2, "color": "#ff0000",
      "draw": { "shape": "square" }
    },
    // The blue one.
    {
      "name": "right",
      "bursts": [{ "count": "many" }], "life": 100,
      "position": [2, 0], "size": 2, "color": "#0000ff",
      "draw": { "shape": "square" }
    }
  ],
  "scene": { "duration": 4.2, "background": "#004000", "camera": { "center": [0, 0], "height": 10 } }
}
`;

export function linkTo(site: string, text: string): string {
  const zip = zipSync({ 'card.mote.json': Buffer.from(text) });
  return `${site}#effect=${Buffer.from(zip).toString('base64url')}`;
}
