// Hands the text to the engine after every change, and keeps the last effect that compiled.
import { batch, effect, signal } from '@preact/signals';
import { getLocation } from 'jsonc-parser';
import { Effect, MoteError } from 'mote-particles';
import { nameOf } from '../document/emitters';
import type { Path } from '../document/json';
import {
  emitters,
  openings,
  origin,
  ownTextures,
  root,
  text,
  wellFormed,
  type Textures,
} from '../document/store';
import { session } from '../files/server';
import { findTexture, isFetching } from '../files/textures';

export interface Fault {
  message: string;
  line: number;
  offset: number;
  path: Path;
}

export interface Compiled {
  effect: Effect;
  /** Changes when another file is opened. */
  opening: number;
  /** What it was made from, for the worker. */
  source: { text: string; path: string; textures: Textures };
}

export const compiled = signal<Compiled | undefined>(undefined);
export const fault = signal<Fault | undefined>(undefined);
export const usedTextures = signal<Textures>({});
export const missingTexture = signal<string | undefined>(undefined);

/** Names of emitters. Muting and soloing change the preview alone, never the file. */
export const muted = signal<string[]>([]);
export const soloed = signal<string[]>([]);
export const isHeard = (name: string): boolean =>
  soloed.value.length ? soloed.value.includes(name) : !muted.value.includes(name);

// A file that a browser opens has no folder. These stand in, so that "../spark.png" stays in bounds.
const STAND_IN_FOLDERS = '_/'.repeat(8);
const withoutStandIns = (path: string) =>
  session.value ? path : path.replace(/(?<![^\s'"])(_\/)+/g, '');

function faultOf(error: MoteError, path: string): Fault {
  const lines = text.value.split('\n');
  const before = lines.slice(0, Math.max(error.line - 1, 0));
  const start = Array.from(lines[before.length] ?? '').slice(0, Math.max(error.column - 1, 0));
  const offset = [...before, start.join('')].join('\n').length;
  return {
    message: withoutStandIns(error.message.replace(`${path}:${error.line}:${error.column}: `, '')),
    line: before.length + 1,
    offset,
    path: wellFormed.value && error.line ? getLocation(text.value, offset + 1).path : [],
  };
}

/** Undrawn, a muted emitter still has its children. */
function mutedText(): string | undefined {
  const heard = emitters.value.map((emitter, index) => isHeard(nameOf(emitter, index)));
  if (heard.every(Boolean)) return undefined;
  const shown = emitters.value.map((emitter, index) =>
    heard[index] ? emitter : { ...emitter, draw: { type: 'none' } },
  );
  return JSON.stringify({ ...root.value, emitters: shown });
}

function compile(): void {
  const path = (session.value ? '' : STAND_IN_FOLDERS) + origin.value.path;
  const source = { text: text.value, path, textures: {} as Textures };
  const used: Textures = {};
  missingTexture.value = undefined;
  const read = (asked: string) => {
    const bytes = findTexture(withoutStandIns(asked));
    if (bytes) source.textures[asked] = used[withoutStandIns(asked)] = bytes;
    else missingTexture.value = withoutStandIns(asked);
    return bytes;
  };
  const before = compiled.peek();
  try {
    let made = Effect.parse(source.text, { path, read });
    const quieter = mutedText();
    if (quieter) {
      made.free();
      made = Effect.parse(quieter, { path, read });
    }
    compiled.value = { effect: made, opening: openings.value, source };
    usedTextures.value = used;
    fault.value = undefined;
  } catch (error) {
    if (!(error instanceof MoteError)) throw error;
    const same = before?.opening === openings.value;
    if (!same) compiled.value = undefined;
    // The engine stops at the first fault, and may not have come to every texture.
    usedTextures.value = { ...ownTextures.value, ...(same && usedTextures.peek()), ...used };
    fault.value = isFetching() ? undefined : faultOf(error, path);
  }
  if (compiled.peek() !== before) before?.effect.free();
}

export function compileOnChange(): void {
  effect(() => {
    if (openings.value) muted.value = soloed.value = [];
  });
  effect(() => batch(compile));
}
