// The forms of whatever is selected.
import { signal } from '@preact/signals';
import { ChevronDown } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { nameOf } from '../document/emitters';
import type { Path } from '../document/json';
import { emitters, openings, root, selection, wellFormed } from '../document/store';
import { Fields } from '../forms/Fields';
import { explained } from '../forms/Row';
import { keysOf, labelOf, schemaAt, type Schema } from '../forms/schema';
import { Splitter } from '../ui/Splitter';
import { toText } from '../values/forms';

// Each section starts at this key and runs, in the schema's order, to the next one's. So a key
// that the engine gains shows up among its neighbours.
const SECTION_STARTS: Record<string, string> = {
  name: 'Emitter',
  rate: 'Emission',
  life: 'Birth',
  forces: 'Motion',
  events: 'Children',
  attributes: 'Scripts',
  size: 'Appearance',
  draw: 'Drawing',
};

const PAGES: Record<string, string[]> = {
  Emit: ['Emitter', 'Emission', 'Birth'],
  Move: ['Motion'],
  Look: ['Appearance', 'Drawing'],
  Events: ['Children'],
  Script: ['Scripts'],
};

export const PAGE_NAMES = Object.keys(PAGES);

const page = signal('Look');
const closed = signal<string[]>([]);

function sectionsOf(emitter: Schema): Map<string, string[]> {
  const sections = new Map<string, string[]>();
  let names: string[] = [];
  for (const [name] of keysOf(emitter)) {
    const title = SECTION_STARTS[name];
    if (title) sections.set(title, (names = []));
    names.push(name);
  }
  return sections;
}

function Section({
  title,
  ...fields
}: {
  title: string;
  path: Path;
  schema: Schema;
  names: string[];
}) {
  const open = !closed.value.includes(title);
  const toggle = () =>
    (closed.value = open
      ? [...closed.value, title]
      : closed.value.filter((other) => other !== title));
  return (
    <section class="section">
      <button type="button" class="title" aria-expanded={open} onClick={toggle}>
        <ChevronDown size={14} />
        {title}
      </button>
      {open && <Fields {...fields} />}
    </section>
  );
}

function EmitterForms({ index }: { index: number }) {
  const path = ['emitters', index];
  const schema = schemaAt(root.value, path);
  const sections = sectionsOf(schema);
  const titles = PAGES[page.value] ?? [];
  const forms = titles.map((title) => ({ title, path, schema, names: sections.get(title) ?? [] }));
  return (
    <>
      {forms.map((form) =>
        forms.length > 1 ? (
          <Section key={form.title} {...form} />
        ) : (
          <Fields key={form.title} {...form} />
        ),
      )}
    </>
  );
}

function Tabs({ index }: { index: number }) {
  const sections = sectionsOf(schemaAt(root.value, ['emitters', index]));
  const used = (name: string) =>
    PAGES[name]?.some((title) =>
      sections.get(title)?.some((key) => key in (emitters.value[index] ?? {})),
    );
  return (
    <nav class="tabs" aria-label="Pages of the emitter">
      {PAGE_NAMES.map((name) => (
        <button
          key={name}
          type="button"
          class={used(name) ? '' : 'unset'}
          aria-pressed={page.value === name}
          onClick={() => (page.value = name)}
        >
          {name}
        </button>
      ))}
    </nav>
  );
}

export const showPage = (name: string): void => void (page.value = name);

function HelpLine() {
  const { label, schema } = explained.value ?? {};
  if (!schema)
    return (
      <p class="help">
        Point at a value to read what it does. Drag a number sideways to change it.
      </p>
    );
  return (
    <p class="help">
      <b>{label}</b>{' '}
      {schema.description?.split('`').map((part, i) => (i % 2 ? <code>{part}</code> : part))}
      {schema.default !== undefined && <i> Default: {toText(schema.default)}.</i>}
    </p>
  );
}

const FILE_KEYS_SHOWN_ELSEWHERE = ['mote', '$schema', 'emitters', 'scene'];

function Forms() {
  const chosen = selection.value;
  if (typeof chosen === 'number') return <EmitterForms index={chosen} />;
  if (chosen === 'scene')
    return <Fields path={['scene']} schema={schemaAt(root.value, ['scene'])} />;
  const file = schemaAt(root.value, []);
  const names = keysOf(file).map(([name]) => name);
  return (
    <Fields
      path={[]}
      schema={file}
      names={names.filter((name) => !FILE_KEYS_SHOWN_ELSEWHERE.includes(name))}
    />
  );
}

export function Inspector() {
  const chosen = selection.value;
  const ofEmitter = typeof chosen === 'number';
  useEffect(() => {
    explained.value = undefined;
  }, [chosen]);
  return (
    <section class="panel inspector" aria-label="Inspector">
      <Splitter side="left" label="Width of the inspector" />
      <h2>
        {ofEmitter ? 'Emitter' : labelOf(chosen)}
        {ofEmitter && <b>{nameOf(emitters.value[chosen], chosen)}</b>}
      </h2>
      {ofEmitter && <Tabs index={chosen} />}
      {!wellFormed.value && <p class="fault-note">The forms wait until the JSON is mended.</p>}
      <div
        key={`${openings.value} ${chosen} ${page.value}`}
        class="forms"
        inert={!wellFormed.value}
      >
        <Forms />
      </div>
      <HelpLine />
    </section>
  );
}
