// Edits of a well-formed text that touch only what changes, so comments and layout stay.
// jsonc-parser's own `modify` reformats whole lines and drops the comments beside a removed key.
import { findNodeAtLocation, type Node } from 'jsonc-parser';
import {
  isObject,
  print,
  printInline,
  readTree,
  valueOf,
  type Json,
  type JsonObject,
  type Path,
} from './json';
import {
  commaAfter,
  commentsIn,
  indentAt,
  indentStep,
  insertAt,
  lineStart,
  remarkAfter,
  spanOf,
  splice,
  startsLine,
  withHeading,
  type Span,
} from './layout';

export function nodeAt(text: string, path: Path): Node | undefined {
  const tree = readTree(text);
  return tree && findNodeAtLocation(tree, [...path]);
}

/** Puts a new child at `place`. `write` is given the indentation of the child's line. */
function insertChild(text: string, parent: Node, place: number, write: (indent: string) => string) {
  const children = parent.children ?? [];
  const previous = children[place - 1];
  const first = children[0];
  const tall = children.filter((child) => startsLine(text, child.offset)).at(-1);
  const indent = indentAt(text, (tall ?? parent).offset);
  const child = write(indent);
  if (!first) {
    const padding = parent.type === 'object' ? ' ' : '';
    return insertAt(text, parent.offset + 1, padding + child + padding);
  }
  if (!previous)
    return startsLine(text, first.offset)
      ? insertAt(text, withHeading(text, first).from, `${child},\n${indent}`)
      : insertAt(text, first.offset, `${child}, `);
  const end = spanOf(previous).to;
  const remark = tall && remarkAfter(text, end);
  if (!remark) return insertAt(text, end, `, ${child}`);
  return commaAfter(text, end) === undefined
    ? insertAt(insertAt(text, remark.to, `\n${indent}${child}`), end, ',')
    : insertAt(text, remark.to, `\n${indent}${child},`);
}

function commentLines(text: string, node: Node): string {
  const indent = indentAt(text, node.offset);
  return commentsIn(text, spanOf(node))
    .map((comment) => `${comment}\n${indent}`)
    .join('');
}

/** Comments inside the old value move in front of the new one. */
function replace(text: string, node: Node, value: Json): string {
  const printed = print(value, indentAt(text, node.offset), indentStep(text));
  return splice(text, spanOf(node), commentLines(text, node) + printed);
}

function patchObject(text: string, path: Path, old: JsonObject, value: JsonObject): string {
  const keys = new Set([...Object.keys(value), ...Object.keys(old)]);
  return [...keys].reduce((result, key) => setValue(result, [...path, key], value[key]), text);
}

// Each patched item costs a parse, so a list that changes in more places is written anew.
const MOST_PATCHED_ITEMS = 16;

/** Undefined unless some items change in place, or just one comes or goes. */
function patchList(text: string, path: Path, old: Json[], value: Json[]): string | undefined {
  const [before, after] = [old.map(printInline), value.map(printInline)];
  const changed = [...after.keys()].filter((i) => after[i] !== before[i]);
  const place = changed[0] ?? after.length;
  const without = (items: string[]) => items.filter((_, i) => i !== place).join();
  if (after.length === before.length + 1 && without(after) === before.join())
    return insertItem(text, path, place, value[place] ?? null);
  if (
    before.length === after.length + 1 &&
    without(before) === after.join() &&
    !isObject(old[place])
  )
    return setValue(text, [...path, place], undefined);
  if (before.length !== after.length || changed.length > MOST_PATCHED_ITEMS) return undefined;
  return changed.reduce((result, i) => setValue(result, [...path, i], value[i]), text);
}

/** Sets the value at a path, making its parents if need be. Undefined removes it. */
export function setValue(text: string, path: Path, value: Json | undefined): string {
  const node = nodeAt(text, path);
  if (value === undefined) return node ? remove(text, node) : text;
  if (!node) return addValue(text, path, value);
  const old = valueOf(node);
  if (printInline(old) === printInline(value)) return text;
  if (isObject(old) && isObject(value)) return patchObject(text, path, old, value);
  const patched =
    Array.isArray(old) && Array.isArray(value) ? patchList(text, path, old, value) : undefined;
  return patched ?? replace(text, node, value);
}

function addValue(text: string, path: Path, value: Json): string {
  const parentPath = path.slice(0, -1);
  const key = path.at(-1);
  if (key === undefined) return text;
  if (typeof key === 'number') return insertItem(text, parentPath, key, value);
  const parent = nodeAt(text, parentPath);
  if (parent?.type !== 'object') return setValue(text, parentPath, { [key]: value });
  const write = (indent: string) =>
    `${JSON.stringify(key)}: ${print(value, indent, indentStep(text))}`;
  return insertChild(text, parent, parent.children?.length ?? 0, write);
}

/** Inserts into the list at `path`, which is made if it is missing. */
export function insertItem(text: string, path: Path, place: number, value: Json): string {
  const list = nodeAt(text, path);
  if (!list?.children || list.type !== 'array') return setValue(text, path, [value]);
  const write = (indent: string) => print(value, indent, indentStep(text));
  return insertChild(text, list, Math.min(place, list.children.length), write);
}

/** Widens a span by the blanks on one side, or to its whole line if nothing else is on it. */
function withBlanks(text: string, { from, to }: Span): Span {
  const after = /^[ \t]*\n?/.exec(text.slice(to))?.[0] ?? '';
  if (startsLine(text, from))
    return { from: after.endsWith('\n') ? lineStart(text, from) : from, to: to + after.length };
  const before = text.slice(0, from).trimEnd();
  const opens = before.endsWith('[') && !after.endsWith('\n');
  return opens ? { from, to: to + after.length } : { from: before.length, to };
}

/** Comments stay, but for those inside an emitter, force or the like that goes as a whole. */
function remove(text: string, node: Node): string {
  const child = node.parent?.type === 'property' ? node.parent : node;
  const siblings = child.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(child) - 1];
  const span = spanOf(child);
  const own = commaAfter(text, span.to);
  const kept = child.type === 'object' ? '' : commentLines(text, child);
  if (own !== undefined) text = splice(text, { from: own, to: own + 1 });
  text = kept ? splice(text, span, kept) : splice(text, withBlanks(text, span));
  const left = own === undefined && previous ? commaAfter(text, spanOf(previous).to) : undefined;
  return left === undefined ? text : splice(text, { from: left, to: left + 1 });
}

/** Repeats a list's item after itself, as it is written. */
export function duplicateItem(text: string, path: Path, place: number): string {
  const item = nodeAt(text, [...path, place]);
  if (!item?.parent) return text;
  const { from, to } = spanOf(item);
  return insertChild(text, item.parent, place + 1, () => text.slice(from, to));
}

function swapWithNext(text: string, path: Path, place: number): string {
  const [a, b] = nodeAt(text, path)?.children?.slice(place) ?? [];
  if (!a || !b) return text;
  const tall = startsLine(text, a.offset) && startsLine(text, b.offset);
  const [first, second] = tall
    ? [withHeading(text, a), withHeading(text, b)]
    : [spanOf(a), spanOf(b)];
  const [firstRemark, secondRemark] = [remarkAfter(text, first.to), remarkAfter(text, second.to)];
  const moves: [Span, Span][] = [
    [first, second],
    [second, first],
  ];
  if (firstRemark && secondRemark)
    moves.push([firstRemark, secondRemark], [secondRemark, firstRemark]);
  return moves
    .sort(([x], [y]) => y.from - x.from)
    .reduce((result, [slot, { from, to }]) => splice(result, slot, text.slice(from, to)), text);
}

/** Moves a list's item, with the comments above and beside it. */
export function moveItem(text: string, path: Path, from: number, to: number): string {
  for (let place = from; place < to; place++) text = swapWithNext(text, path, place);
  for (let place = from; place > to; place--) text = swapWithNext(text, path, place - 1);
  return text;
}

export function renameKey(text: string, path: Path, name: string): string {
  const key = nodeAt(text, path)?.parent?.children?.[0];
  return key ? splice(text, spanOf(key), JSON.stringify(name)) : text;
}
