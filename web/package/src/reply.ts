// Receives the values that the C glue builds; see wasm/reply.h.
import { MoteError, type ErrorStatus } from './error.js';
import type { Address } from './exports.js';
import { numbersAt, textAt, wasm } from './memory.js';

type Container = unknown[] | Record<string, unknown>;

let open: Container[] = [];
const keys = new Map<Address, string>();

function put(key: Address, value: unknown): void {
  const container = open[open.length - 1];
  if (Array.isArray(container)) {
    container.push(value);
  } else if (container) {
    let name = keys.get(key);
    if (name === undefined) keys.set(key, (name = textAt(key)));
    container[name] = value;
  }
}

function begin(key: Address, container: Container): void {
  put(key, container);
  open.push(container);
}

export const replyImports = {
  reply_object: (key: Address) => begin(key, {}),
  reply_array: (key: Address) => begin(key, []),
  reply_end: () => open.pop(),
  reply_number: put,
  reply_flag: (key: Address, value: number) => put(key, value !== 0),
  reply_text: (key: Address, text: Address, size: number) => put(key, textAt(text, size)),
  reply_floats: (key: Address, values: Address, count: number) =>
    put(key, numbersAt(values, count)),
};

/** The values that the glue replies with during `call`. */
export function replies(call: () => unknown): unknown[] {
  const values: unknown[] = [];
  open = [values];
  call();
  open = [];
  return values;
}

export const reply = (call: () => unknown): unknown => replies(call)[0];

/** Passes on the result of a call that fills the glue's error, or throws that error. */
export function checked<T extends number | boolean>(result: T): T {
  if (result) return result;
  const fault = replies(() => wasm().web_error()) as [string, ErrorStatus, number, number];
  throw new MoteError(...fault);
}

/** For calls that only say no. */
export function accepted(result: number | boolean, what: string): void {
  if (!result) throw new MoteError(`cannot ${what}: a number is out of range, or memory ran out`);
}
