// The entry for Node, where effects and the module itself may also come from the disk.
import { readFile, realpath } from 'node:fs/promises';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Place } from './files.js';
import { files } from './index.js';

export * from './index.js';

function liesUnder(path: string, root: string): boolean {
  const way = relative(root, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The asset root is the working directory when the effect lies inside it, else its own folder. */
function placeOnDisk(file: string): Place {
  const inside = liesUnder(file, '.');
  const own = inside ? relative('.', file) : resolve(file);
  const root = inside ? '.' : dirname(own);
  return {
    path: own,
    async read(path) {
      if (path !== own && !liesUnder(await realpath(path), await realpath(root)))
        throw new Error('it links to a file outside the asset root');
      return readFile(path);
    },
  };
}

files.place = (source) => {
  if (typeof source === 'string' && !/^(https?|file|data):/.test(source))
    return placeOnDisk(source);
  const url = new URL(source);
  return url.protocol === 'file:' ? placeOnDisk(fileURLToPath(url)) : files.placeOnWeb(url);
};
