// The other half of wasm/libc.c.
import type { Address } from './exports.js';
import { bytesAt, textAt, wasm } from './memory.js';

const CONVERSION = /%(0?)(\d*)(?:\.(\*|\d+))?[lz]?(.)/g;

/** One character for each byte, since C cuts text by bytes. */
function rawText(at: Address, longest = Infinity): string {
  const bytes = bytesAt(at);
  let text = '';
  for (let i = 0; i < longest && bytes[i]; i++) text += String.fromCharCode(bytes[i] ?? 0);
  return text;
}

function formatText(out: Address, capacity: number, format: Address, next: Address): number {
  const list = new DataView(wasm().memory.buffer);
  const word = () => list.getUint32((next += 4) - 4, true);
  const double = () => list.getFloat64((next = (next + 15) & ~7) - 8, true);

  const convert = (_: string, zero: string, width: string, given = '', kind: string) => {
    const precision = given === '*' ? word() : given ? Number(given) : undefined;
    const conversions: Record<string, () => string | number> = {
      s: () => rawText(word(), precision),
      c: () => String.fromCharCode(word() & 0xff),
      d: () => word() | 0,
      u: word,
      x: () => word().toString(16),
      g: () => Number(double().toPrecision(precision ?? 6)),
    };
    return String(conversions[kind]?.() ?? kind).padStart(Number(width), zero || ' ');
  };

  const text = rawText(format).replace(CONVERSION, convert);
  const kept = capacity ? `${text.slice(0, capacity - 1)}\0` : '';
  bytesAt(out).set(Array.from(kept, (byte) => byte.charCodeAt(0)));
  return text.length;
}

export const libcImports = {
  format_text: formatText,
  parse_number: (text: Address) => Number(textAt(text)),
};
