// Edits against JSON.parse and plain operations on the parsed value, and against exact texts.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { stripComments } from 'jsonc-parser';
import { duplicateItem, insertItem, moveItem, renameKey, setValue } from '../src/document/edits';
import {
  addChild,
  duplicateEmitter,
  moveEmitter,
  removeEmitter,
  renameEmitter,
} from '../src/document/emitters';
import { asList, asObject, isObject, valueAt, type Json, type Path } from '../src/document/json';

const parse = (text: string) =>
  JSON.parse(stripComments(text).replace(/,(\s*[\]}])/g, '$1')) as Json;

const COMMENTED = `// head
{
\t"a" : 1.50, // beside a
\t/* above list */
\t"list": [
\t\t// above one
\t\t{ "x": 1,   "y": [1,2, /* in y */ 3] }, // beside one
\t\t{ "x": 2 }, /* beside two */
\t\t// above three
\t\t[[0, "#fff"], // in three
\t\t [1, "// no comment"],],
\t],
\t"empty": {}, "none": [ /* in none */ ],
\t"z": /* before z */ true /* after z */ , "last": 0 // beside last
}
`;

test('a changed number leaves every other byte', () => {
  assert.equal(
    setValue(COMMENTED, ['list', 0, 'y'], [1, 7, 3]),
    COMMENTED.replace('[1,2,', '[1,7,'),
  );
  assert.equal(setValue(COMMENTED, ['a'], 1.5), COMMENTED);
});

test('new keys follow the layout of their object', () => {
  assert.equal(setValue('{ "a": 1 }', ['b', 'c'], 2), '{ "a": 1, "b": { "c": 2 } }');
  assert.equal(setValue('{\n\t"a": 1 // why\n}', ['b'], 2), '{\n\t"a": 1, // why\n\t"b": 2\n}');
  assert.equal(setValue('{\n  "a": 1,\n}', ['b'], 2), '{\n  "a": 1,\n  "b": 2,\n}');
  assert.equal(renameKey('{ "a": 1 }', ['a'], 'b"'), '{ "b\\"": 1 }');
});

test('removal takes the comma and the empty line along', () => {
  const without = (text: string, ...path: Path) => setValue(text, path, undefined);
  assert.equal(without('{\n  "a": 1,\n  "b": 2\n}', 'b'), '{\n  "a": 1\n}');
  assert.equal(without('{\n  "a": 1, "b": 2,\n  "c": 3\n}', 'a'), '{\n  "b": 2,\n  "c": 3\n}');
  assert.equal(without('{ "a": 1, "b": 2 }', 'b'), '{ "a": 1 }');
  assert.equal(without('[1, 2, 3]', 0), '[2, 3]');
});

test('a moved item takes its comments along', () => {
  const list = '[\n  // first\n  1, // one\n  // second\n  2 // two\n]';
  assert.equal(moveItem(list, [], 0, 1), '[\n  // second\n  2, // two\n  // first\n  1 // one\n]');
});

function pathsIn(value: Json | undefined, path: Path = []): Path[] {
  const steps = Array.isArray(value) ? [...value.keys()] : Object.keys(asObject(value));
  return steps.flatMap((step) => [
    [...path, step],
    ...pathsIn(valueAt(value, [step]), [...path, step]),
  ]);
}

const commentsOf = (text: string): string[] => text.match(/(?<!")\/\/ [^\n]*|\/\*.*?\*\//g) ?? [];
const VALUES: Json[] = [
  3,
  'a"b',
  [],
  {},
  [1, 2],
  { random: [0, [1, 2]] },
  { x: 5, long: Array(40).fill(0.25) },
];

/** Applies one random edit to the text, and the same to `model` in place. */
function editBoth(text: string, model: Json, below: (count: number) => number) {
  const paths = pathsIn(model);
  const path = paths[below(paths.length)] ?? ['a'];
  const [parentPath, step] = [path.slice(0, -1), path.at(-1) ?? ''];
  const parent = valueAt(model, parentPath);
  const [list, place, other] = [asList(parent), Number(step), below(asList(parent).length)];
  const value = structuredClone(VALUES[below(VALUES.length)] ?? 0);
  const choice = below(isObject(parent) ? 3 : 5);
  if (choice === 0) {
    const keepsComments = isObject(parent) || !isObject(valueAt(model, path));
    if (isObject(parent)) Reflect.deleteProperty(parent, step);
    else list.splice(place, 1);
    return { text: setValue(text, path, undefined), keepsComments };
  }
  let edited: string;
  if (choice === 1) {
    Reflect.set(parent as object, step, value);
    edited = setValue(text, path, value);
  } else if (isObject(parent)) {
    parent[`${step}2`] = value;
    edited = setValue(text, [...parentPath, `${step}2`], value);
  } else if (choice === 2) {
    list.splice(place, 0, value);
    edited = insertItem(text, parentPath, place, value);
  } else if (choice === 3) {
    list.splice(other, 0, ...list.splice(place, 1));
    edited = moveItem(text, parentPath, place, other);
  } else {
    list.splice(place, 0, structuredClone(list[place] ?? 0));
    edited = duplicateItem(text, parentPath, place);
  }
  return { text: edited, keepsComments: true };
}

test('random edits give the right value and lose no comment', () => {
  const folder = new URL('../../../effects/', import.meta.url);
  const presets = readdirSync(folder).filter((name) => name.endsWith('.mote.json'));
  const starts = [
    ...Array<string>(200).fill(COMMENTED),
    ...presets.map((name) => readFileSync(new URL(name, folder), 'utf8')),
  ];
  let state = 1;
  const below = (count: number) => (state = (state * 48271) % 2147483647) % Math.max(count, 1);
  for (let text of starts) {
    const model = parse(text);
    for (let round = 0; round < 10; round++) {
      const edited = editBoth(text, model, below);
      const story = `${text}\nbecame\n${edited.text}`;
      assert.deepEqual(parse(edited.text), model, story);
      if (edited.keepsComments)
        for (const comment of commentsOf(text))
          assert.ok(edited.text.includes(comment.trimEnd()), story);
      text = edited.text;
    }
  }
});

const FAMILY = JSON.stringify({
  emitters: [
    { name: 'a', events: [{ emit: '1' }, { emit: 'c', count: 2, report: 'pop' }] },
    {},
    { name: 'c' },
  ],
});
const emittersIn = (text: string) => asList(asObject(parse(text)).emitters).map(asObject);
const namesIn = (text: string) => emittersIn(text).map(({ name }) => name);
const eventsIn = (text: string) => emittersIn(text)[0]?.events;

test('events follow their children through changes to the list', () => {
  assert.deepEqual(namesIn(moveEmitter(FAMILY, 1, 2)), ['a', 'c', '1']);
  assert.deepEqual(namesIn(duplicateEmitter(FAMILY, 0)), ['a', 'a-2', '1', 'c']);
  assert.deepEqual(eventsIn(renameEmitter(FAMILY, 2, 'a')), [
    { emit: '1' },
    { emit: 'a-2', count: 2, report: 'pop' },
  ]);
  assert.deepEqual(eventsIn(removeEmitter(removeEmitter(FAMILY, 2), 1)), [{ report: 'pop' }]);
  assert.deepEqual(emittersIn(addChild(FAMILY, 2, 1))[2]?.events, [
    { on: 'death', emit: 'c-child', count: 4 },
  ]);
});
