// JSON with comments and trailing commas, as effect files are written.
import { getNodeValue, parseTree, type Node, type ParseError } from 'jsonc-parser';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}
export type Path = readonly (string | number)[];

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const asObject = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
export const asList = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

/** Undefined when the text is not well formed. */
export function readTree(text: string): Node | undefined {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    return errors.length ? undefined : tree;
  } catch (error) {
    // The parser recurses, so absurd nesting exhausts the stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

export const valueOf = (node: Node): Json => getNodeValue(node) as Json;

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce<Json | undefined>(
    (value, step) => (typeof step === 'number' ? asList(value)[step] : asObject(value)[step]),
    root,
  );
}

export const startsWith = (path: Path, prefix: Path): boolean =>
  prefix.every((step, index) => path[index] === step);

export function membersOf(object: JsonObject): [string, Json][] {
  return Object.entries(object).filter((entry): entry is [string, Json] => entry[1] !== undefined);
}

/** On one line, spaced as the presets are. */
export function printInline(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(printInline).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = membersOf(value).map(
    ([key, member]) => `${JSON.stringify(key)}: ${printInline(member)}`,
  );
  return members.length ? `{ ${members.join(', ')} }` : '{}';
}

const LONGEST_INLINE = 88;

/** Breaks what is too long for a line. `indent` is that of the line on which the value starts. */
export function print(value: Json, indent: string, step: string): string {
  const inline = printInline(value);
  if (inline.length <= LONGEST_INLINE || typeof value !== 'object' || value === null) return inline;
  const inner = indent + step;
  const lines = Array.isArray(value)
    ? value.map((item) => print(item, inner, step))
    : membersOf(value).map(([key, item]) => `${JSON.stringify(key)}: ${print(item, inner, step)}`);
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  return `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
}
