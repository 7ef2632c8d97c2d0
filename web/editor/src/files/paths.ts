// Paths under the asset root, with '/' between their parts.

export const EXTENSION = '.mote.json';

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
export const stemOf = (path: string): string => baseName(path).replace(/(\.mote)?\.\w+$/i, '');

export const withExtension = (path: string): string =>
  path.endsWith(EXTENSION) ? path : path.replace(/(\.mote|\.json)$/i, '') + EXTENSION;

/** Where a path that is written in `file` leads. */
export function resolve(file: string, written: string): string {
  const parts: string[] = [];
  for (const part of (folderOf(file) + written).split(/[/\\]/)) {
    if (part === '..' && parts.length && parts.at(-1) !== '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** How `file` would write `path`. */
export function relative(file: string, path: string): string {
  const [from, to] = [file.split('/').slice(0, -1), path.split('/')];
  while (from.length && from[0] === to[0]) [from, to].forEach((parts) => parts.shift());
  return [...from.map(() => '..'), ...to].join('/');
}
