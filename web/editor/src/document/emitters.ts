// Edits of the emitter list. Events name their children, so these keep the names in step.
import { duplicateItem, insertItem, moveItem, nodeAt, setValue } from './edits';
import { asList, asObject, valueOf, type JsonObject } from './json';

const LIST = ['emitters'];

function emittersOf(text: string): JsonObject[] {
  const list = nodeAt(text, LIST);
  return asList(list && valueOf(list)).map(asObject);
}

export const nameOf = (emitter: JsonObject | undefined, index: number): string =>
  typeof emitter?.name === 'string' ? emitter.name : String(index);

export function unusedName(wanted: string, taken: string[], separator = '-'): string {
  const stem = wanted.replace(/[-_]\d+$/, '');
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${stem}${separator}${number}`;
  return name;
}

const freshName = (text: string, wanted: string) =>
  unusedName(wanted, emittersOf(text).map(nameOf));

/** The paths of the events that emit `name`, last first. */
function eventsThatEmit(text: string, name: string) {
  return emittersOf(text)
    .flatMap((emitter, index) =>
      asList(emitter.events).flatMap((event, place) =>
        asObject(event).emit === name ? [['emitters', index, 'events', place]] : [],
      ),
    )
    .reverse();
}

/** An emitter without a name goes by its index, which is about to change. */
function pinNames(text: string): string {
  return emittersOf(text).reduce(
    (result, emitter, index) =>
      emitter.name === undefined && eventsThatEmit(result, String(index)).length
        ? setValue(result, [...LIST, index, 'name'], String(index))
        : result,
    text,
  );
}

/** `scale` is the size of what the effect shows, so that the newcomer is easy to see. */
function starter(name: string, scale: number): JsonObject {
  const units = (share: number) => Number((share * scale).toPrecision(2));
  return {
    name,
    life: { random: [0.6, 1.2] },
    spread: 25,
    speed: { random: [units(0.2), units(0.4)] },
    size: {
      curve: [
        [0, units(0.05)],
        [1, 0],
      ],
    },
    color: {
      curve: [
        [0, '#ffffff'],
        [1, '#3fa9ff'],
      ],
    },
    draw: { shape: 'glow', blend: 'add' },
  };
}

export function addEmitter(text: string, scale: number): string {
  const emitter = { name: '', rate: 60, ...starter(freshName(text, 'emitter'), scale) };
  return insertItem(text, LIST, Infinity, emitter);
}

/** Adds an emitter whose particles are born where those of `parent` die. */
export function addChild(text: string, parent: number, scale: number): string {
  const name = freshName(text, `${nameOf(emittersOf(text)[parent], parent)}-child`);
  const child = { ...starter(name, scale / 2), spread: 180 };
  const event = { on: 'death', emit: name, count: 4 };
  text = insertItem(text, [...LIST, parent, 'events'], Infinity, event);
  return insertItem(text, LIST, Infinity, child);
}

export function duplicateEmitter(text: string, index: number): string {
  const name = freshName(text, nameOf(emittersOf(text)[index], index));
  return setValue(duplicateItem(pinNames(text), LIST, index), [...LIST, index + 1, 'name'], name);
}

export const moveEmitter = (text: string, from: number, to: number): string =>
  moveItem(pinNames(text), LIST, from, to);

export function removeEmitter(text: string, index: number): string {
  text = pinNames(text);
  for (const event of eventsThatEmit(text, nameOf(emittersOf(text)[index], index))) {
    const reports = nodeAt(text, [...event, 'report']);
    for (const path of reports
      ? [
          [...event, 'emit'],
          [...event, 'count'],
        ]
      : [event])
      text = setValue(text, path, undefined);
  }
  return setValue(text, [...LIST, index], undefined);
}

export function renameEmitter(text: string, index: number, wanted: string): string {
  const names = emittersOf(text).map(nameOf);
  const [old = ''] = names.splice(index, 1);
  const name = unusedName(wanted || String(index), names);
  for (const event of eventsThatEmit(text, old)) text = setValue(text, [...event, 'emit'], name);
  return setValue(text, [...LIST, index, 'name'], name);
}
