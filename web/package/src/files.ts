// Where bytes come from: fetch in a page; node.ts adds the disk.
import { MoteError } from './error.js';

/** An effect's path as the engine sees it, and a reader of that path and those of its textures. */
export interface Place {
  path: string;
  read(path: string): Promise<Uint8Array>;
}

async function fetchBytes(url: URL): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** The asset root is the site's, so textures never come from another origin. */
function placeOnWeb(url: URL): Place {
  const inFolder = url.pathname.startsWith('/');
  const own = inFolder ? decodeURIComponent(url.pathname).replace(/^\/+/, '') : 'effect';
  const locate = (path: string) =>
    new URL('/' + path.split('/').map(encodeURIComponent).join('/'), url);
  return { path: own, read: async (path) => fetchBytes(path === own ? url : locate(path)) };
}

export const files = {
  placeOnWeb,
  place: (source: string | URL): Place =>
    placeOnWeb(new URL(source, 'document' in globalThis ? document.baseURI : location.href)),
};

export async function readFrom(place: Place, path: string): Promise<Uint8Array> {
  try {
    return await place.read(path);
  } catch (cause) {
    throw new MoteError(`cannot read ${path}: ${(cause as Error).message}`, 'io');
  }
}
