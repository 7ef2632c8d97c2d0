// An effect with its textures as a zip: for downloads, and inside links.
import { unzipSync, zipSync } from 'fflate';
import { originOf, type OpenEffect, type Textures } from '../document/store';
import { decodeText, encodeText } from './browser';
import { EXTENSION } from './paths';

export const MOST_EFFECT_BYTES = 4 << 20;
const MOST_BUNDLE_BYTES = 256 << 20;

export function pack(path: string, text: string, textures: Textures): Uint8Array {
  return zipSync({ [path]: encodeText(text), ...textures }, { level: 9 });
}

export function effectFrom(
  path: string,
  bytes: Uint8Array,
  version: string | null = null,
): OpenEffect {
  if (bytes.length > MOST_EFFECT_BYTES) throw new Error(`${path} is larger than 4 MiB.`);
  const origin = originOf(path, decodeText(bytes, path), version);
  return { text: origin.text, origin, textures: {} };
}

export function unpack(zip: Uint8Array): OpenEffect {
  let size = 0;
  const files = unzipSync(zip, {
    filter: ({ name, originalSize }) => {
      size += originalSize;
      if (size > MOST_BUNDLE_BYTES) throw new Error('The archive holds more than 256 MiB.');
      return /\.(png|json)$/i.test(name) && !/(^|\/)(\.|__MACOSX)/.test(name);
    },
  });
  const entries = Object.entries(files);
  const effect = entries.find(([path]) => path.endsWith(EXTENSION));
  if (!effect) throw new Error(`The archive holds no ${EXTENSION} file.`);
  return {
    ...effectFrom(...effect),
    textures: Object.fromEntries(entries.filter((entry) => entry !== effect)),
  };
}

export const fromBase64 = (text: string): Uint8Array =>
  Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (byte) =>
    byte.charCodeAt(0),
  );

export function toBase64Url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}
