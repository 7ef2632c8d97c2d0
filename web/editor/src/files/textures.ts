// Finds the files that an effect names. The engine reads them synchronously, so one that must be
// fetched is missing at first, and the effect is compiled again when it arrives.
import { signal } from '@preact/signals';
import { unusedName } from '../document/emitters';
import { asObject, valueAt, type Path } from '../document/json';
import { origin, ownTextures, root, set, type Textures } from '../document/store';
import { attempt } from '../ui/notices';
import { bytesOf, sameBytes } from './browser';
import { baseName, folderOf, relative, resolve, stemOf } from './paths';
import { presetTexture } from './presets';
import { readFile, session, writeFile } from './server';

/** Null for a file that was looked for in vain. */
const fetched = signal(new Map<string, Uint8Array | null>());
const fetching = new Set<string>();

export const isFetching = (): boolean => fetching.size > 0;

async function readFromDisk(path: string) {
  return session.value && (await readFile(path).catch(() => undefined))?.bytes;
}

async function fetchTexture(path: string): Promise<void> {
  let bytes: Uint8Array | undefined;
  fetching.add(path);
  try {
    bytes = (await readFromDisk(path)) ?? (await presetTexture(path));
  } finally {
    fetching.delete(path);
    fetched.value = new Map(fetched.value).set(path, bytes ?? null);
  }
}

export function findTexture(path: string): Uint8Array | undefined {
  const own = new Map(Object.entries(ownTextures.value));
  // A browser tells the names of chosen files, but not their folders.
  const known =
    own.get(path) ??
    (session.value ? undefined : own.get(baseName(path))) ??
    fetched.value.get(path);
  if (known === undefined && !fetching.has(path)) attempt(fetchTexture(path));
  return known ?? undefined;
}

/** Picks up textures that were painted in another program. */
export async function refreshTextures(paths: string[]): Promise<void> {
  for (const path of paths) {
    const [known, bytes] = [fetched.value.get(path), await readFromDisk(path)];
    if (bytes && !(known && sameBytes(known, bytes)))
      fetched.value = new Map(fetched.value).set(path, bytes);
  }
}

async function toPng(file: File): Promise<Uint8Array> {
  const bytes = await bytesOf(file);
  if (String.fromCharCode(...bytes.subarray(1, 4)) === 'PNG') return bytes;
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a picture that this browser can read.`);
  });
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d')?.drawImage(image, 0, 0);
  return bytesOf(await canvas.convertToBlob());
}

const MOST_TEXTURE_BYTES = 64 << 20;

/** Keeps a file with the effect, under a name that no other has. Returns that name. */
export async function addTexture(file: File): Promise<string> {
  if (file.size > MOST_TEXTURE_BYTES) throw new Error(`${file.name} is larger than 64 MiB.`);
  const extension = file.name.endsWith('.json') ? '.json' : '.png';
  const bytes = extension === '.json' ? await bytesOf(file) : await toPng(file);
  const taken: string[] = [];
  for (;;) {
    const stem = unusedName(stemOf(file.name), taken);
    const path = folderOf(origin.value.path) + stem + extension;
    const other = ownTextures.value[path] ?? (session.value && (await readFile(path))?.bytes);
    if (!other || sameBytes(other, bytes)) {
      ownTextures.value = { ...ownTextures.value, [path]: bytes };
      return stem + extension;
    }
    taken.push(stem);
  }
}

/** Sets a path key. A drawing takes only one of a shape, a texture and a sheet. */
export function assignTexture(key: Path, name: string | undefined): void {
  const owner = key.slice(0, -1);
  const rivals =
    name && owner.at(-1) === 'draw'
      ? { shape: undefined, texture: undefined, sheet: undefined }
      : {};
  set(owner, { ...asObject(valueAt(root.value, owner)), ...rivals, [String(key.at(-1))]: name });
}

/** The same textures where an effect that moves from `from` to `to` will look for them. */
export function moved(textures: Textures, from: string, to: string): Textures {
  return Object.fromEntries(
    Object.entries(textures).map(([path, bytes]) => [resolve(to, relative(from, path)), bytes]),
  );
}

/** Writes those that the disk lacks. It never replaces one. */
export async function storeTextures(textures: Textures): Promise<void> {
  for (const [path, bytes] of Object.entries(textures)) {
    const other = await readFile(path);
    const stored = other
      ? sameBytes(other.bytes, bytes)
      : (await writeFile(path, bytes, null)).written;
    if (!stored) throw new Error(`Another ${path} is in the way of this effect's texture.`);
    // From now on the file is the truth, and may be painted on.
    fetched.value = new Map(fetched.value).set(path, bytes);
    ownTextures.value = Object.fromEntries(
      Object.entries(ownTextures.value).filter(([own]) => own !== path),
    );
  }
}
