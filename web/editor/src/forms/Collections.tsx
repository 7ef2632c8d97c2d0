// Keys that hold objects: lists of them, one of several types, or one that may be left out.
import { ArrowUp, Plus, Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { insertItem, moveItem } from '../document/edits';
import { nameOf } from '../document/emitters';
import { asList, asObject, valueAt, type Path } from '../document/json';
import { edit, emitters, root, set } from '../document/store';
import { Button } from '../ui/Button';
import { Menu } from '../ui/Menu';
import type { FieldProps } from './Field';
import { Fields } from './Fields';
import { explains, FaultNote } from './Row';
import { labelOf, starterObject, variantOf, type Schema } from './schema';

const typeOptions = (schema: Schema) =>
  (schema.oneOf ?? []).map(({ title = '', description }) => ({
    value: title,
    label: labelOf(title),
    help: description,
  }));

function TypeMenu({ path, label, schema }: FieldProps) {
  const value = valueAt(root.value, path);
  return (
    <Menu
      label={`${label} type`}
      options={typeOptions(schema)}
      value={variantOf(schema, value).title}
      onChange={(type) => set(path, starterObject(variantOf(schema, { type }), asObject(value)))}
    />
  );
}

function Card({ path, label, schema, children }: FieldProps & { children: ComponentChildren }) {
  const variant = variantOf(schema, valueAt(root.value, path));
  return (
    <div class="card" role="group" aria-label={label}>
      <header {...explains(variant.title ? labelOf(variant.title) : label, variant)}>
        {children}
      </header>
      <FaultNote path={path} exactly />
      <Fields path={path} schema={variant} />
    </div>
  );
}

export function TypedObject(props: FieldProps) {
  return (
    <Card {...props}>
      <span class="name">{props.label}</span>
      <TypeMenu {...props} />
    </Card>
  );
}

export function Heading({
  label,
  schema,
  children,
}: Omit<FieldProps, 'path'> & { children: ComponentChildren }) {
  return (
    <div class="heading" {...explains(label, schema)}>
      <span class="name">{label}</span>
      {children}
    </div>
  );
}

export function OptionalObject(props: FieldProps) {
  const { path, label, schema } = props;
  const present = valueAt(root.value, path) !== undefined;
  return (
    <div class={present ? 'card' : 'card absent'} role="group" aria-label={label}>
      <header {...explains(label, schema)}>
        <span class="name">{label}</span>
        <input
          type="checkbox"
          aria-label={label}
          checked={present}
          onChange={() => set(path, present ? undefined : starterObject(schema))}
        />
      </header>
      {present && <Fields path={path} schema={schema} />}
    </div>
  );
}

/** An event must do something: it emits a later emitter that has no births of its own, or reports. */
function starterEvent(path: Path) {
  const idle = emitters.value.findIndex(
    (emitter, index) => index > Number(path[1]) && !(emitter.rate ?? emitter.bursts),
  );
  return idle < 0
    ? { on: 'death', report: 'died' }
    : { on: 'death', emit: nameOf(emitters.value[idle], idle) };
}

export function ListField({ path, label, schema }: FieldProps) {
  const items = asList(valueAt(root.value, path));
  const item = schema.items ?? {};
  const one = label.slice(0, -1);
  const add = (type = '') => {
    const made =
      path.at(-1) === 'events' ? starterEvent(path) : starterObject(variantOf(item, { type }));
    edit((text) => insertItem(text, path, Infinity, made));
  };
  const adding = `Add ${one.toLowerCase()}`;
  return (
    <>
      <Heading label={label} schema={schema}>
        {item.oneOf ? (
          <Menu label={adding} icon={Plus} options={typeOptions(item)} onChange={add} />
        ) : (
          <Button label={adding} icon={Plus} onClick={add} />
        )}
      </Heading>
      <FaultNote path={path} exactly />
      {items.map((_, index) => {
        const card = { path: [...path, index], label: `${one} ${index + 1}`, schema: item };
        return (
          <Card key={index} {...card}>
            {item.oneOf ? <TypeMenu {...card} /> : <span class="name">{card.label}</span>}
            <span class="spacer" />
            {index > 0 && (
              <Button
                label={`Move ${card.label} up`}
                icon={ArrowUp}
                onClick={() => edit((text) => moveItem(text, path, index, index - 1))}
              />
            )}
            <Button
              label={`Remove ${card.label}`}
              icon={Trash2}
              onClick={() => set(items.length > 1 ? card.path : path, undefined)}
            />
          </Card>
        );
      })}
    </>
  );
}
