// The forms that a value takes, and how one turns into another.
import { asList, asObject, isObject, printInline, readTree, valueOf } from '../document/json';
import type { Json } from '../document/json';
import type { ValueKind } from '../forms/schema';

export const MODES = ['constant', 'random', 'curve', 'choice', 'expression'] as const;
export type Mode = (typeof MODES)[number];
export type CurveKey = [at: number, value: Json];

const NUMBER = String.raw`\s*(-?(?:\d+\.?\d*|\.\d+))\s*`;
const RANDOM_CALL = new RegExp(String.raw`^random\((?:${NUMBER},)?${NUMBER}\)$`);

/** The two ends of `{"random": [a, b]}`, or of its short form "random(a, b)". */
export function randomRange(value: Json): Json[] | undefined {
  const call = typeof value === 'string' && RANDOM_CALL.exec(value);
  if (call) return [Number(call[1] ?? 0), Number(call[2])];
  const { random } = asObject(value);
  return Array.isArray(random) && random.length === 2 ? random : undefined;
}

/** Keeps the form in which the range was written, where it can. */
export function withRange(value: Json, range: Json[]): Json {
  const call = `random(${range.map(printInline).join(', ')})`;
  if (typeof value === 'string' && RANDOM_CALL.test(call)) return call;
  return { ...asObject(value), random: range };
}

export function curveKeys(value: Json): CurveKey[] | undefined {
  const keys = asList(asObject(value).curve);
  const isKey = (key: Json): key is CurveKey =>
    Array.isArray(key) && key.length === 2 && typeof key[0] === 'number';
  return keys.length && keys.every(isKey) ? keys : undefined;
}

export const isNumbers = (value: Json | undefined): value is number[] =>
  Array.isArray(value) && value.every((part) => typeof part === 'number');

export function isColorLiteral(value: Json): boolean {
  if (typeof value !== 'string') return isNumbers(value) && value.length >= 3;
  return /^#?\w+$/.test(value) && CSS.supports('color', value);
}

/** What an editor cannot take apart counts as an expression, and is shown as text. */
export function modeOf(value: Json, kind: ValueKind): Mode {
  if (randomRange(value)) return 'random';
  if (curveKeys(value)) return 'curve';
  if (asList(asObject(value).choice).length) return 'choice';
  if (kind === 'color') return isColorLiteral(value) ? 'constant' : 'expression';
  const written = typeof value === 'string' && value !== 'forever';
  return written || isObject(value) ? 'expression' : 'constant';
}

/** Params and attributes take any kind of value; this tells which one they hold. */
export function kindOf(value: Json | undefined): ValueKind {
  if (Array.isArray(value)) return value.length === 4 ? 'color' : 'vector';
  if (typeof value === 'string') return isColorLiteral(value) ? 'color' : 'any';
  if (!isObject(value)) return 'number';
  return kindOf(curveKeys(value)?.[0]?.[1] ?? asList(value.random ?? value.choice)[0]);
}

/** Rounds away the noise of floats and of pointer positions. */
export const tidy = (number: number, digits = 6): number => Number(number.toPrecision(digits));

export function toHex(color: readonly number[]): string {
  const bytes = color.map((part) => Math.round(Math.min(Math.max(part, 0), 1) * 255));
  const digits = bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('');
  return `#${digits.replace(/^(.{6})ff$/, '$1')}`;
}

export const toText = (value: Json): string =>
  typeof value === 'string' ? value : printInline(value);

/** What was typed: a number, a list or a form if it reads as one, else an expression. */
export function fromText(typed: string): Json | undefined {
  const text = typed.trim();
  if (!text) return undefined;
  const number = Number(text.replace(/^(-?\d*),(\d{1,2})$/, '$1.$2'));
  if (Number.isFinite(number)) return number;
  const tree = readTree(text);
  return tree ? valueOf(tree) : text;
}

function asExpression(value: Json, typical: Json): string {
  const range = randomRange(value);
  const { between, times, plus } = asObject(value);
  const literal = (part: Json) =>
    Array.isArray(part) ? `[${part.map(toText).join(', ')}]` : toText(part);
  if (!range || between || [...range, times, plus].some(isObject)) return literal(typical);
  const product = times === undefined ? '' : ` * (${literal(times)})`;
  const sum = plus === undefined ? '' : ` + (${literal(plus)})`;
  return `random(${range.map(literal).join(', ')})${product}${sum}`;
}

/** The same value in another form. `typical` is a constant that stands for it. */
export function convert(value: Json, mode: Mode, typical: Json): Json {
  const { choice, between, times, plus } = asObject(value);
  const parts = randomRange(value) ?? curveKeys(value)?.map((key) => key[1]) ?? asList(choice);
  const ends = [parts[0] ?? typical, parts.at(-1) ?? typical];
  switch (mode) {
    case 'constant':
      return typical;
    case 'random':
      return { random: ends, between, times, plus };
    case 'curve':
      return { curve: ends.map((end, at) => [at, end]), between, times, plus };
    case 'choice':
      return { choice: parts.length ? parts : ends, between, times, plus };
    case 'expression':
      return asExpression(value, typical);
  }
}
