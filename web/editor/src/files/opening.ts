// Every way in which an effect comes to be open.
import { originOf, origin, ownTextures, selection, type OpenEffect } from '../document/store';
import { missingTexture } from '../preview/compile';
import { closeDialog, openDialog } from '../ui/Dialog';
import { attempt, notify } from '../ui/notices';
import { bytesOf } from './browser';
import { effectFrom, fromBase64, unpack } from './bundle';
import { begin, otherDrafts, resume, tabDraft } from './drafts';
import { baseName, EXTENSION, withExtension } from './paths';
import { blank, presets, type Preset } from './presets';
import { importFile, readFile, session } from './server';
import { addTexture, assignTexture } from './textures';

export const LINK_PREFIX = '#effect=';

function show(effect: OpenEffect): void {
  begin(effect);
  closeDialog();
}

export function openPreset({ name, text }: Preset, path = name + EXTENSION): void {
  show({ text, origin: originOf(path, text), textures: {} });
}

export async function openFromDisk(path: string): Promise<void> {
  const file = await readFile(path);
  if (file) show(effectFrom(path, file.bytes, file.version));
  else openPreset(blank, path);
}

export async function openForeign(path: string): Promise<void> {
  const { text, warnings, textures, path: target } = await importFile(path);
  const files = textures.map((texture) => [texture.path, fromBase64(texture.base64)] as const);
  show({ text, origin: originOf(target, text), textures: Object.fromEntries(files) });
  if (warnings.length) notify(`${baseName(path)}: ${warnings.join('\n')}`, { lasting: true });
}

async function addPicture(file: File): Promise<void> {
  const wanted = missingTexture.value;
  if (wanted && baseName(wanted) === file.name)
    ownTextures.value = { ...ownTextures.value, [wanted]: await bytesOf(file) };
  else if (typeof selection.value === 'number')
    assignTexture(['emitters', selection.value, 'draw', 'texture'], await addTexture(file));
  else notify('Select an emitter, then drop its texture.');
}

/** An effect with any textures, an archive of those, or a picture for the selected emitter. */
export async function openFiles(files: File[]): Promise<void> {
  const [first] = files;
  const named = (pattern: RegExp) => files.find((file) => pattern.test(file.name));
  const effect = named(/\.mote( ?\(\d+\))?\.json$/i) ?? named(/\.jsonc?$/i);
  if (effect) {
    const others = files.filter((file) => file !== effect);
    const textures = await Promise.all(
      others.map(async (file) => [file.name, await bytesOf(file)] as const),
    );
    const path = withExtension(effect.name.replace(/( ?\(\d+\))?\.jsonc?$/i, ''));
    show({ ...effectFrom(path, await bytesOf(effect)), textures: Object.fromEntries(textures) });
  } else if (first && /\.zip$/i.test(first.name)) {
    show(unpack(await bytesOf(first)));
  } else if (first?.type.startsWith('image/')) {
    await addPicture(first);
  } else if (first) {
    throw new Error(
      `${first.name} is not a mote effect or a picture. For other engines' files, run: mote edit FILE`,
    );
  }
}

function openLink(): void {
  if (!location.hash.startsWith(LINK_PREFIX)) return;
  const packed = location.hash.slice(LINK_PREFIX.length);
  // Or a reload would put the link's effect in place of the edited one.
  history.replaceState(null, '', location.pathname + location.search);
  try {
    show(unpack(fromBase64(packed)));
  } catch {
    notify('This link is damaged, or was cut short.', { lasting: true });
  }
}

async function openWhatWasAsked(): Promise<void> {
  const { path, foreign, preset: name } = session.value ?? {};
  const reloaded = await tabDraft();
  if (reloaded) {
    resume(reloaded);
    return;
  }
  const preset = presets.find((other) => other.name === name);
  if (preset) openPreset(preset);
  else if (path) await (foreign ? openForeign(path) : openFromDisk(path));
  const asked = origin.value.path;
  const draft = (await otherDrafts()).find((other) => !asked || other.origin.path === asked);
  if (!draft) return;
  resume(draft);
  notify('Your unsaved changes were restored.');
}

export async function openAtStart(): Promise<void> {
  addEventListener('hashchange', openLink);
  openLink();
  const opening = origin.value.path ? Promise.resolve() : openWhatWasAsked();
  attempt(opening);
  await Promise.allSettled([opening]);
  if (origin.value.path) return;
  openPreset(blank, `untitled${EXTENSION}`);
  openDialog.value = 'gallery';
}
