// The form of any key, chosen by its schema.
import { Plus, Trash2 } from 'lucide-preact';
import { nameOf, renameEmitter } from '../document/emitters';
import { asList, asObject, valueAt, type Json, type Path } from '../document/json';
import { edit, emitters, root, set } from '../document/store';
import { Button } from '../ui/Button';
import { Menu } from '../ui/Menu';
import { TextField } from '../ui/TextField';
import { ConstantEditor, ExpressionField } from '../values/ConstantEditor';
import { kindOf, toText } from '../values/forms';
import { ValueEditor } from '../values/ValueEditor';
import { ListField, OptionalObject, TypedObject } from './Collections';
import { triggered } from './events';
import { NamedValues } from './NamedValues';
import { Row } from './Row';
import { labelOf, type Schema } from './schema';
import { TextureField } from './TextureField';

export interface FieldProps {
  path: Path;
  label: string;
  schema: Schema;
  required?: boolean;
}

type ControlProps = FieldProps & { value: Json | undefined };

function Checkbox({ path, label, schema, value }: ControlProps) {
  // An emitter's `flat` has no default of its own, and follows the file's.
  const fallback = schema.default ?? root.value[String(path.at(-1))] ?? false;
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={(value ?? fallback) === true}
      onChange={({ currentTarget: { checked } }) =>
        set(path, checked === fallback ? undefined : checked)
      }
    />
  );
}

function Choice({ path, label, schema, value, required }: ControlProps) {
  const options = (schema.enum ?? []).map((name) => ({ value: name, label: labelOf(name) }));
  if (schema.default === undefined && !required) options.unshift({ value: '', label: 'Auto' });
  const choose = (name: string) => {
    const owner = path.slice(0, -1);
    const object = asObject(valueAt(root.value, owner));
    if (path.at(-1) === 'on') set(owner, triggered(object, name));
    else if (path.at(-1) === 'shape' && name)
      set(owner, { ...object, shape: name, texture: undefined, sheet: undefined });
    else set(path, name || undefined);
  };
  return (
    <Menu
      label={label}
      options={options}
      value={toText(value ?? schema.default ?? '')}
      onChange={choose}
    />
  );
}

function Script({ path, label, value }: ControlProps) {
  const write = (script: string) => {
    const lines = script.trimEnd().split('\n');
    set(path, lines.length > 1 ? lines : script.trim() || undefined);
  };
  return (
    <span class="field expression script">
      <TextField
        multiline
        label={label}
        placeholder="velocity.y += 2"
        value={Array.isArray(value) ? value.map(toText).join('\n') : toText(value ?? '')}
        onCommit={write}
      />
    </span>
  );
}

function Points({ path, label, schema, value }: ControlProps) {
  const points = asList(value);
  return (
    <div class="stack">
      {points.map((point, index) => (
        <div key={index} class="line">
          <ConstantEditor
            label={`${label} ${index + 1}`}
            value={point}
            kind="vector"
            schema={schema}
            onChange={(next = point) => set([...path, index], next)}
          />
          <Button
            label={`Repeat point ${index + 1}`}
            icon={Plus}
            onClick={() => set(path, points.toSpliced(index, 0, point))}
          />
          <Button
            label={`Remove point ${index + 1}`}
            icon={Trash2}
            disabled={points.length <= 2}
            onClick={() => set([...path, index], undefined)}
          />
        </div>
      ))}
    </div>
  );
}

function Text({ path, label, value }: ControlProps) {
  const [, emitter, key] = path;
  const write = (text: string) => {
    if (key === 'name' && typeof emitter === 'number')
      edit((before) => renameEmitter(before, emitter, text.trim()));
    else set(path, text || undefined);
  };
  return (
    <span class="field">
      <TextField wraps label={label} value={toText(value ?? '')} onCommit={write} />
    </span>
  );
}

function ChildMenu({ path, label, value }: ControlProps) {
  const names = emitters.value.map(nameOf).map((name) => ({ value: name, label: name }));
  return (
    <Menu
      label={label}
      options={[{ value: '', label: 'Nothing' }, ...names]}
      value={toText(value ?? '')}
      onChange={(name) => set(path, name || undefined)}
    />
  );
}

function Condition({ path, value, ...props }: ControlProps) {
  return (
    <ExpressionField
      {...props}
      kind="any"
      value={value ?? ''}
      onChange={(next) => set(path, next)}
    />
  );
}

function controlFor({ path, schema }: FieldProps) {
  if (schema.type === 'boolean') return Checkbox;
  if (schema.enum) return Choice;
  if (schema['x-script']) return Script;
  if (schema['x-path']) return TextureField;
  if (schema.type === 'array') return Points;
  if (path.at(-1) === 'when') return Condition;
  return path.at(-1) === 'emit' ? ChildMenu : Text;
}

export function ValueControl({ path, label, schema }: FieldProps) {
  const value = valueAt(root.value, path) ?? schema.default ?? '';
  const kind = schema['x-value'] ?? 'any';
  return (
    <ValueEditor
      label={label}
      value={value}
      kind={kind === 'any' ? kindOf(value) : kind}
      schema={schema}
      onChange={(next) => set(path, next)}
    />
  );
}

export function Field(props: FieldProps) {
  const { path, schema } = props;
  if (schema.items?.properties ?? schema.items?.oneOf) return <ListField {...props} />;
  if (schema.oneOf) return <TypedObject {...props} />;
  if (schema.properties) return <OptionalObject {...props} />;
  if (schema.additionalProperties) return <NamedValues {...props} />;
  if (schema['x-value'] && path.at(-1) !== 'when')
    return (
      <Row {...props}>
        <ValueControl {...props} />
      </Row>
    );
  const Control = controlFor(props);
  return (
    <Row {...props}>
      <div class="line">
        <Control {...props} value={valueAt(root.value, path)} />
      </div>
    </Row>
  );
}
