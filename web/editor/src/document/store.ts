// The open effect. Its text is the only truth: forms, the JSON pane and the preview all follow it.
import { batch, computed, signal } from '@preact/signals';
import { setValue } from './edits';
import { currentGesture } from './gesture';
import { History } from './history';
import { asList, asObject, readTree, valueOf, type Json, type JsonObject, type Path } from './json';

export type Textures = Record<string, Uint8Array>;

export interface Origin {
  /** Where it is, or would be, saved. */
  path: string;
  /** Of the file on disk that the text stems from; null when there is none. */
  version: string | null;
  /** As it was last opened or saved. */
  text: string;
  /** The text is kept with plain line feeds; these say how to write it back. */
  crlf: boolean;
  byteOrderMark: boolean;
}

export interface OpenEffect {
  text: string;
  origin: Origin;
  /** Those that came with the effect or were dropped on it, by path. */
  textures: Textures;
}

/** An emitter's index, or one of the pages for the rest of the file. */
export type Selection = number | 'effect' | 'scene';

export function originOf(path: string, stored: string, version: string | null = null): Origin {
  return {
    path,
    version,
    text: stored.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'),
    crlf: stored.includes('\r\n'),
    byteOrderMark: stored.startsWith('\uFEFF'),
  };
}

export const text = signal('');
export const origin = signal(originOf('', ''));
export const ownTextures = signal<Textures>({});
/** Counts the effects that have been opened. */
export const openings = signal(0);
export const dirty = computed(() => text.value !== origin.value.text);

export function storedText(): string {
  const { crlf, byteOrderMark } = origin.value;
  return (byteOrderMark ? '\uFEFF' : '') + (crlf ? text.value.replace(/\n/g, '\r\n') : text.value);
}

const tree = computed(() => readTree(text.value));
export const wellFormed = computed(() => tree.value?.type === 'object');

let lastRoot: JsonObject = {};
/** While the text is malformed, this is what it last said. */
export const root = computed(() => {
  if (tree.value && wellFormed.value) lastRoot = asObject(valueOf(tree.value));
  return lastRoot;
});
export const emitters = computed(() => asList(root.value.emitters).map(asObject));

const chosen = signal<Selection>(0);
export const selection = computed<Selection>(() => {
  if (typeof chosen.value !== 'number') return chosen.value;
  return emitters.value.length ? Math.min(chosen.value, emitters.value.length - 1) : 'effect';
});
export function select(next: Selection): void {
  chosen.value = next;
}

interface Moment {
  text: string;
  selection: Selection;
}

let history = new History<Moment>();
export const canUndo = signal(false);
export const canRedo = signal(false);

const now = (): Moment => ({ text: text.value, selection: chosen.value });

function show(moment: Moment | undefined): void {
  if (!moment) return;
  batch(() => {
    text.value = moment.text;
    chosen.value = moment.selection;
    canUndo.value = history.canUndo;
    canRedo.value = history.canRedo;
  });
}

export const undo = (): void => show(history.undo(now()));
export const redo = (): void => show(history.redo(now()));

/** `alone` makes it a step of undo by itself, whatever the user's hands are doing. */
export function replaceText(next: string, { alone = false } = {}): void {
  if (next === text.value) return;
  history.record(now(), alone ? undefined : currentGesture());
  show({ ...now(), text: next });
}

export function edit(change: (text: string) => string): void {
  if (wellFormed.value) replaceText(change(text.value));
}

export function set(path: Path, value: Json | undefined): void {
  edit((before) => setValue(before, path, value));
}

export function open(effect: OpenEffect): void {
  history = new History();
  lastRoot = {};
  batch(() => {
    origin.value = effect.origin;
    ownTextures.value = effect.textures;
    openings.value++;
    show({ text: effect.text, selection: 0 });
  });
}
