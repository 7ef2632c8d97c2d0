// Loads mote.wasm, once.
import type { Address, Exports } from './exports.js';
import { files, readFrom } from './files.js';
import { attach, bytesAt, copyIn, encode, textAt, wordsAt } from './memory.js';
import { replyImports } from './reply.js';
import { glImports } from './webgl.js';

/** Returns a whole file, or undefined if there is none. */
export type ReadFile = (path: string) => Uint8Array | undefined;

/** What the effect that is being parsed reads its textures with. */
export const parsing: { read?: ReadFile | undefined; thrown?: Error } = {};

// An exception must not unwind through C, which would then leak.
function readFile(path: Address, size: Address): Address {
  try {
    const bytes = parsing.read?.(textAt(path));
    if (!bytes) return 0;
    wordsAt(size, 1)[0] = bytes.length;
    return copyIn(bytes);
  } catch (error) {
    parsing.thrown = error as Error;
    return 0;
  }
}

// For wasm/libc.c.
const floatImports = {
  float_remainder: (x: number, y: number) => x % y,
  read_float: (text: Address, size: number) => Number(textAt(text, size)),
  write_float: (out: Address, value: number, digits: number) =>
    bytesAt(out).set(encode(String(Number(value.toPrecision(digits))))),
};

async function instantiate(source: string | URL | Uint8Array): Promise<void> {
  let code = source;
  if (!(code instanceof Uint8Array)) {
    const place = files.place(code);
    code = await readFrom(place, place.path);
  }
  const imports = {
    mote: { ...replyImports, ...floatImports, read_file: readFile },
    gl: glImports,
  };
  const { instance } = await WebAssembly.instantiate(code as BufferSource, imports);
  attach(instance.exports as unknown as Exports);
}

let loading: Promise<void> | undefined;

/**
 * Loads the engine; later calls wait for the first. `Effect.load` calls it for you.
 * `source` is the address or the bytes of mote.wasm, if that does not lie beside this module.
 */
export function init(source?: string | URL | Uint8Array): Promise<void> {
  loading ??= instantiate(source ?? new URL('./mote.wasm', import.meta.url)).catch(
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}
