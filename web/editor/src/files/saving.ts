// Saving in place under `mote edit`, with an eye on the disk; downloading on a static site.
import { batch, effect, signal } from '@preact/signals';
import {
  dirty,
  openings,
  origin,
  ownTextures,
  replaceText,
  storedText,
  text,
} from '../document/store';
import { missingTexture, usedTextures } from '../preview/compile';
import { openDialog } from '../ui/Dialog';
import { attempt, notify } from '../ui/notices';
import { download, encodeText } from './browser';
import { effectFrom, pack } from './bundle';
import { baseName, stemOf } from './paths';
import { readFile, session, versionOnDisk, writeFile } from './server';
import { moved, refreshTextures, storeTextures } from './textures';

const POLL_MS = 1000;

/** The version on disk, when it is not the one that the unsaved changes were made to. */
export const conflict = signal<{ version: string | null } | undefined>(undefined);
export const connected = signal(true);

// A poll during a save would take the editor's own write for somebody else's.
let diskWork: Promise<unknown> = Promise.resolve();
function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = diskWork.then(task);
  diskWork = result.catch(() => undefined);
  return result;
}

/** Returns the version that is in the way, if the disk does not hold `replacing`. */
async function write(path: string, replacing: string | null) {
  const [before, saved, bytes] = [origin.value, text.value, encodeText(storedText())];
  const textures = moved(usedTextures.value, before.path, path);
  const found = await versionOnDisk(path);
  if (found && found !== replacing) return { version: found };
  // Textures go first, so that a game that reloads the effect finds them.
  await storeTextures(textures);
  const { written, version } = await writeFile(path, bytes, found);
  if (!written) return { version };
  notify(`Saved ${path}`);
  if (origin.value !== before) return undefined;
  batch(() => {
    ownTextures.value = moved(ownTextures.value, before.path, path);
    origin.value = { ...before, path, version, text: saved };
    conflict.value = undefined;
  });
  return undefined;
}

export const saveAs = (path: string, replacing: string | null) =>
  inTurn(() => write(path, replacing));

export const bundle = (): Uint8Array => pack(origin.value.path, storedText(), usedTextures.value);

function downloadEffect(): void {
  const { path } = origin.value;
  if (Object.keys(usedTextures.value).length) download(`${stemOf(path)}.zip`, bundle());
  else download(baseName(path), encodeText(storedText()));
  origin.value = { ...origin.value, text: text.value };
}

export async function save(): Promise<void> {
  if (!session.value) {
    downloadEffect();
    return;
  }
  if (!origin.value.version && origin.value.path !== session.value.path) openDialog.value = 'save';
  else conflict.value = await inTurn(() => write(origin.value.path, origin.value.version));
}

export async function overwrite(): Promise<void> {
  conflict.value = await saveAs(origin.value.path, conflict.value?.version ?? null);
}

/** Undo brings back what it replaces. */
export async function loadFromDisk(): Promise<void> {
  const before = origin.value;
  const { path } = before;
  const file = await readFile(path);
  if (!file || origin.value !== before) return;
  const loaded = effectFrom(path, file.bytes, file.version);
  batch(() => {
    replaceText(loaded.text, { alone: true });
    origin.value = loaded.origin;
    conflict.value = undefined;
  });
  notify(`Loaded ${baseName(path)} as it now is on disk. Undo goes back.`);
}

async function checkDisk(): Promise<void> {
  const before = origin.value;
  const version = await versionOnDisk(before.path).catch(() => undefined);
  connected.value = version !== undefined;
  if (!version || !before.version || origin.value !== before || version === before.version) return;
  if (!dirty.value) await loadFromDisk();
  else if (conflict.value?.version !== version) conflict.value = { version };
}

export function watchDisk(): void {
  effect(() => {
    if (openings.value) conflict.value = undefined;
  });
  const poll = () => attempt(inTurn(checkDisk).finally(() => setTimeout(poll, POLL_MS)));
  poll();
  addEventListener('focus', () => {
    const missing = missingTexture.value ? [missingTexture.value] : [];
    attempt(refreshTextures([...Object.keys(usedTextures.value), ...missing]));
  });
}
