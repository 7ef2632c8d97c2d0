// Params and attributes: values under names of the user's choosing.
import { Plus, Trash2 } from 'lucide-preact';
import { renameKey } from '../document/edits';
import { unusedName } from '../document/emitters';
import { asObject, isObject, valueAt, type Json } from '../document/json';
import { edit, root, set } from '../document/store';
import { Button } from '../ui/Button';
import { Menu } from '../ui/Menu';
import { TextField } from '../ui/TextField';
import { Heading } from './Collections';
import { Field, ValueControl, type FieldProps } from './Field';
import { Fields } from './Fields';
import { FaultNote, Row } from './Row';
import { variantOf } from './schema';

const STARTERS: Record<string, Json> = { Number: 1, Vector: [0, 0, 0], Colour: '#ffffff' };

export function NamedValues({ path, label, schema }: FieldProps) {
  const values = asObject(valueAt(root.value, path));
  const names = Object.keys(values);
  const item = schema.additionalProperties || {};
  const details = item.anyOf && variantOf(item, {});
  const one = label.slice(0, -1).toLowerCase();
  const add = (kind: string) => {
    const range = kind === 'Number' ? { min: 0, max: 2 } : {};
    const value = STARTERS[kind];
    set([...path, unusedName(one, names, '_')], details ? { default: value, ...range } : value);
  };
  const body = (name: string) => {
    const at = [...path, name];
    if (!details)
      return (
        <Row path={at} label="At birth" schema={schema} required>
          <ValueControl path={at} label={name} schema={item} />
        </Row>
      );
    if (!isObject(values[name]))
      return (
        <Field path={at} label="Default" schema={details.properties?.default ?? {}} required />
      );
    return (
      <>
        <FaultNote path={at} exactly />
        <Fields path={at} schema={details} />
      </>
    );
  };
  return (
    <>
      <Heading label={label} schema={schema}>
        <Menu
          label={`Add ${one}`}
          icon={Plus}
          options={Object.keys(STARTERS).map((kind) => ({ value: kind, label: kind }))}
          onChange={add}
        />
      </Heading>
      {names.map((name) => (
        <div key={name} class="card" role="group" aria-label={`${one} ${name}`}>
          <header>
            <span class="field expression">
              <TextField
                label={`Name of ${name}`}
                value={name}
                onCommit={(typed) => {
                  const wanted = unusedName(
                    typed.trim() || one,
                    names.filter((other) => other !== name),
                    '_',
                  );
                  edit((text) => renameKey(text, [...path, name], wanted));
                }}
              />
            </span>
            <Button
              label={`Remove ${name}`}
              icon={Trash2}
              onClick={() => set([...path, name], undefined)}
            />
          </header>
          {body(name)}
        </div>
      ))}
    </>
  );
}
