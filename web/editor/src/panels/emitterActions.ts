// What the buttons and the keyboard do to the selected emitter.
import { batch } from '@preact/signals';
import {
  addChild,
  addEmitter,
  duplicateEmitter,
  moveEmitter,
  nameOf,
  removeEmitter,
} from '../document/emitters';
import { edit, emitters, select, selection, wellFormed } from '../document/store';
import { muted, soloed } from '../preview/compile';
import { viewSize } from '../preview/Overlay';

function editAndSelect(change: (text: string) => string, index: number): void {
  if (!wellFormed.value) return;
  batch(() => {
    edit(change);
    select(index);
  });
}

const onSelected = (action: (index: number) => void) => () => {
  if (typeof selection.value === 'number') action(selection.value);
};

export const add = (): void =>
  editAndSelect((text) => addEmitter(text, viewSize()), emitters.value.length);

export const addChildEmitter = onSelected((index) =>
  editAndSelect((text) => addChild(text, index, viewSize()), emitters.value.length),
);

export const duplicate = onSelected((index) =>
  editAndSelect((text) => duplicateEmitter(text, index), index + 1),
);

export const remove = onSelected((index) =>
  editAndSelect((text) => removeEmitter(text, index), index),
);

export function move(from: number, to: number): void {
  if (to >= 0 && to < emitters.value.length)
    editAndSelect((text) => moveEmitter(text, from, to), to);
}

export const moveUp = onSelected((index) => move(index, index - 1));
export const moveDown = onSelected((index) => move(index, index + 1));

export function toggle(names: typeof muted, index: number): void {
  const name = nameOf(emitters.value[index], index);
  names.value = names.value.includes(name)
    ? names.value.filter((other) => other !== name)
    : [...names.value, name];
}

export const toggleMute = onSelected((index) => toggle(muted, index));
export const toggleSolo = onSelected((index) => toggle(soloed, index));

export function selectNeighbour(direction: number): void {
  const order = ['effect' as const, 'scene' as const, ...emitters.value.keys()];
  select(order[order.indexOf(selection.value) + direction] ?? selection.value);
}
