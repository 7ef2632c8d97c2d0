// The module's memory, and arguments that live in it for the length of one call.
import { MoteError } from './error.js';
import type { Address, Exports } from './exports.js';

/** Small arguments go on a stack of their own, which costs a game's many calls next to nothing. */
const STACK_BYTES = 4096;
const stack = { top: 0, end: 0 };
let loaded: Exports | undefined;

export function attach(exports: Exports): void {
  exports._initialize();
  loaded = exports;
  stack.top = exports.malloc(STACK_BYTES);
  stack.end = stack.top + STACK_BYTES;
}

export function wasm(): Exports {
  if (!loaded) throw new MoteError('mote is not loaded yet: call "await init()" first');
  return loaded;
}

// Growing the memory detaches every view of it, so only `heapView` keeps one.
export const bytesAt = (at: Address, count?: number) =>
  new Uint8Array(wasm().memory.buffer, at, count);
export const floatsAt = (at: Address, count?: number) =>
  new Float32Array(wasm().memory.buffer, at, count);
export const wordsAt = (at: Address, count?: number) =>
  new Uint32Array(wasm().memory.buffer, at, count);

const decoder = new TextDecoder();
const encoder = new TextEncoder();

export const textAt = (at: Address, size = bytesAt(at).indexOf(0)) =>
  decoder.decode(bytesAt(at, size));
export const encode = (text: string) => encoder.encode(text);

/** A block from malloc with a zero after the bytes; 0 when memory is short. */
export function copyIn(bytes: Uint8Array): Address {
  const block = wasm().malloc(bytes.length + 1);
  if (block) {
    const target = bytesAt(block, bytes.length + 1);
    target.set(bytes);
    target[bytes.length] = 0;
  }
  return block;
}

let heap = new DataView<ArrayBufferLike>(new ArrayBuffer(0));

function heapView(): DataView {
  if (heap.buffer.byteLength === 0) heap = new DataView(wasm().memory.buffer);
  return heap;
}

export class Arguments {
  readonly #blocks: Address[] = [];

  /** Runs `call`, then frees the arguments that it made. */
  static for<T>(call: (args: Arguments) => T): T {
    const args = new Arguments();
    const { top } = stack;
    try {
      return call(args);
    } finally {
      stack.top = top;
      for (const block of args.#blocks) wasm().free(block);
    }
  }

  #keep(block: Address): Address {
    if (!block) throw new MoteError('out of memory', 'memory');
    this.#blocks.push(block);
    return block;
  }

  space(size: number): Address {
    const padded = (size + 8) & ~7;
    if (stack.top + padded > stack.end) return this.#keep(wasm().malloc(padded));
    return (stack.top += padded) - padded;
  }

  bytes(bytes: Uint8Array): Address {
    return this.#keep(copyIn(bytes));
  }

  text(text: string): Address {
    const capacity = 3 * text.length + 1;
    const block = this.space(capacity);
    const target = bytesAt(block, capacity);
    target[encoder.encodeInto(text, target).written] = 0;
    return block;
  }

  /** Padded with zeros to `count`. */
  floats(values: ArrayLike<number | undefined> | undefined, count: number): Address {
    const block = this.space(count * 4);
    const view = heapView();
    for (let i = 0; i < count; i++) view.setFloat32(block + 4 * i, values?.[i] ?? 0, true);
    return block;
  }

  words(values: readonly number[]): Address {
    const block = this.space(values.length * 4);
    const view = heapView();
    values.forEach((value, i) => view.setUint32(block + 4 * i, value, true));
    return block;
  }
}

export function numbersAt(at: Address, count: number): number[] {
  const view = heapView();
  const numbers: number[] = [];
  for (let i = 0; i < count; i++) numbers.push(view.getFloat32(at + 4 * i, true));
  return numbers;
}

/** An address that is freed when its last owner lets go. */
export class Owned {
  #owners = 1;

  constructor(
    readonly address: Address,
    private readonly destroy: (address: Address) => void,
  ) {}

  share(): this {
    this.#owners++;
    return this;
  }

  release(): void {
    if (--this.#owners === 0) this.destroy(this.address);
  }
}

export function unlessFreed<T>(resource: T | undefined, what: string): T {
  if (!resource) throw new MoteError(`this ${what} has been freed`);
  return resource;
}
