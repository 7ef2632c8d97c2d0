// Every edit goes to the browser's database, so that a crash, a reload or opening something else
// loses nothing.
import { effect } from '@preact/signals';
import { createStore, del, promisifyRequest, set, values } from 'idb-keyval';
import { dirty, open, origin, ownTextures, text, type OpenEffect } from '../document/store';
import { messageOf, notify } from '../ui/notices';
import { session } from './server';

export interface Draft extends OpenEffect {
  id: string;
  /** The asset root of `mote edit`; empty for a static site. */
  root: string;
  time: number;
}

const store = createStore('mote-editor', 'drafts');
// The path holds the token of `mote edit`, so another run of it starts afresh in the same tab.
const TAB_KEY = `mote-draft:${location.pathname}`;
const DAY_MS = 86_400_000;

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');
const isUnsaved = (draft: Draft) => draft.text !== draft.origin.text;

let id = newId();
let writing = 0;
let broken = false;

function track(write: Promise<void>): void {
  writing++;
  void write
    .then(() => (broken = false))
    .catch((error: unknown) => {
      if (!broken)
        notify(`No draft can be kept, so save often: ${messageOf(error)}`, { lasting: true });
      broken = true;
    })
    .finally(() => writing--);
}

async function allDrafts(): Promise<Draft[]> {
  const drafts = await values<Draft>(store).catch(() => []);
  for (const draft of drafts)
    if (!isUnsaved(draft) && Date.now() - draft.time > DAY_MS) discard(draft);
  return drafts
    .filter((draft) => draft.root === (session.value?.root ?? ''))
    .sort((a, b) => b.time - a.time);
}

/** Unsaved work other than what is open, newest first. */
export const otherDrafts = async (): Promise<Draft[]> =>
  (await allDrafts()).filter((draft) => draft.id !== id && isUnsaved(draft));

/** What this tab showed before it was reloaded. */
export async function tabDraft(): Promise<Draft | undefined> {
  const before = sessionStorage.getItem(TAB_KEY);
  return (await allDrafts()).find((draft) => draft.id === before);
}

export function discard(draft: Pick<Draft, 'id'>): void {
  track(del(draft.id, store));
}

/** What was open stays as a draft if it is unsaved. */
function startDraft(): void {
  if (!dirty.value) discard({ id });
  id = newId();
  sessionStorage.setItem(TAB_KEY, id);
}

/** Opens an effect in a draft of its own. */
export function begin(opened: OpenEffect): void {
  startDraft();
  open(opened);
}

/** Under a new id, as another tab may still be writing to the old one. */
export function resume(draft: Draft): void {
  startDraft();
  const moved = { ...draft, id };
  // One transaction, so that a crash leaves neither no copy nor two.
  track(
    store('readwrite', (drafts) => {
      drafts.put(moved, moved.id);
      drafts.delete(draft.id);
      return promisifyRequest(drafts.transaction);
    }),
  );
  open(draft);
}

export function keepDrafts(): void {
  effect(() => {
    const opened = { text: text.value, origin: origin.value, textures: ownTextures.value };
    const draft: Draft = { ...opened, id, root: session.value?.root ?? '', time: Date.now() };
    if (draft.origin.path) track(set(id, draft, store));
  });
  addEventListener('beforeunload', (event) => {
    if (dirty.value && (writing || broken)) event.preventDefault();
  });
}
