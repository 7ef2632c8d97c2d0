// What lies between the values of a text: indentation, commas and comments.
import { createScanner, type Node } from 'jsonc-parser';

export interface Span {
  from: number;
  to: number;
}

export const spanOf = (node: Node): Span => ({ from: node.offset, to: node.offset + node.length });

export function splice(text: string, { from, to }: Span, inserted = ''): string {
  return text.slice(0, from) + inserted + text.slice(to);
}

export const insertAt = (text: string, at: number, inserted: string): string =>
  splice(text, { from: at, to: at }, inserted);

export const lineStart = (text: string, at: number): number =>
  at ? text.lastIndexOf('\n', at - 1) + 1 : 0;

export const startsLine = (text: string, at: number): boolean =>
  !text.slice(lineStart(text, at), at).trim();

export const indentAt = (text: string, at: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? '';

export const indentStep = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';

/** Tokens from `from` on, with comments and line breaks but without blanks. */
function* tokens(text: string, from: number): Generator<Span & { text: string }> {
  const scanner = createScanner(text, false);
  scanner.setPosition(from);
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const span = { from: scanner.getTokenOffset(), to: scanner.getPosition() };
    const token = text.slice(span.from, span.to);
    if (token === '\n' || token.trim()) yield { ...span, text: token };
  }
}

const isComment = (token: string) => token.startsWith('/');

export function commentsIn(text: string, { from, to }: Span): string[] {
  const found = [...tokens(text.slice(0, to), from)];
  return found.map((token) => token.text).filter(isComment);
}

/** Where the comma after a value is, if it has one. */
export function commaAfter(text: string, end: number): number | undefined {
  for (const token of tokens(text, end))
    if (token.text !== '\n' && !isComment(token.text))
      return token.text === ',' ? token.from : undefined;
  return undefined;
}

/** What follows a value and its comma on their line; undefined if that is more than comments. */
export function remarkAfter(text: string, end: number): Span | undefined {
  const from = (commaAfter(text, end) ?? end - 1) + 1;
  for (const token of tokens(text, from)) {
    if (token.text === '\n') return { from, to: token.from };
    if (!isComment(token.text)) break;
  }
  return undefined;
}

/** An item that starts its line, with the comments on the lines above it. */
export function withHeading(text: string, item: Node): Span {
  const siblings = item.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(item) - 1];
  const end = previous ? spanOf(previous).to : (item.parent?.offset ?? 0) + 1;
  const span = spanOf(item);
  for (const token of tokens(text, (commaAfter(text, end) ?? end - 1) + 1)) {
    if (token.from >= span.from) break;
    if (isComment(token.text) && startsLine(text, token.from)) return { ...span, from: token.from };
  }
  return span;
}

/** The one span of `before` that must be replaced to give `after`. */
export function difference(before: string, after: string): Span & { insert: string } {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
