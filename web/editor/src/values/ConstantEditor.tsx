import { Link2, Unlink2 } from 'lucide-preact';
import { asList, type Json } from '../document/json';
import { emitters, root, selection } from '../document/store';
import { Button } from '../ui/Button';
import { TextField } from '../ui/TextField';
import { ColorField } from './ColorField';
import { fromText, modeOf, toText } from './forms';
import { NumberField } from './NumberField';
import type { ValueProps } from './props';

function isFlat(): boolean {
  const emitter = typeof selection.value === 'number' ? emitters.value[selection.value] : undefined;
  return (emitter?.flat ?? root.value.flat) === true;
}

function VectorFields({ label, value, kind, schema, onChange }: ValueProps) {
  const parts = asList(value);
  const angles = schema['x-unit']?.startsWith('deg');
  const planar = schema['x-unit'] === 'px' || (isFlat() && !angles && !parts[2]);
  const axes =
    planar || (kind === 'size' && parts.length === 2 && schema['x-min'] === undefined)
      ? ['x', 'y']
      : ['x', 'y', 'z'];
  const change = (axis: number, part: Json = 0) => {
    const length = Math.max(parts.length, axis + 1, 2);
    onChange(Array.from({ length }, (_, i) => (i === axis ? part : (parts[i] ?? 0))));
  };
  return (
    <>
      {axes.map((name, axis) => (
        <NumberField
          key={name}
          label={`${label} ${name}`}
          prefix={name}
          value={parts[axis] ?? 0}
          schema={schema}
          onChange={(part) => change(axis, part)}
        />
      ))}
    </>
  );
}

export function ExpressionField({ label, value, onChange }: ValueProps) {
  return (
    <span class="field expression">
      <TextField
        wraps
        label={label}
        value={toText(value)}
        onCommit={(text) => onChange(fromText(text))}
      />
    </span>
  );
}

/** One number, vector or colour; anything else is shown as text. */
export function ConstantEditor(props: ValueProps & { splittable?: boolean }) {
  const { label, value, kind, onChange } = props;
  if (value !== '' && modeOf(value, kind) !== 'constant') return <ExpressionField {...props} />;
  if (kind === 'color') return <ColorField {...props} />;
  const split = Array.isArray(value);
  const splitInto = props.schema['x-min'] === 0 && !isFlat() ? 3 : 2;
  return (
    <>
      {split || kind === 'vector' ? <VectorFields {...props} /> : <NumberField {...props} />}
      {kind === 'size' && props.splittable && (
        <Button
          label={split ? `One ${label} for all axes` : `${label} for each axis`}
          icon={split ? Unlink2 : Link2}
          onClick={() => onChange(split ? value[0] : Array<Json>(splitInto).fill(value))}
        />
      )}
    </>
  );
}
