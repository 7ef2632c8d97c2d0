// Any value, with a menu that switches its form.
import { ChartSpline, Dices, Equal, List, SquareFunction } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { asObject, printInline, type Json } from '../document/json';
import { labelOf, valueFormSchema } from '../forms/schema';
import { Menu } from '../ui/Menu';
import { TextField } from '../ui/TextField';
import { ChoiceEditor } from './ChoiceEditor';
import { ConstantEditor, ExpressionField } from './ConstantEditor';
import { CurveEditor } from './CurveEditor';
import {
  convert,
  fromText,
  modeOf,
  MODES,
  randomRange,
  toText,
  withRange,
  type Mode,
} from './forms';
import { GradientEditor } from './GradientEditor';
import { typicalOf } from './probe';
import type { ValueProps } from './props';

const ICONS = {
  constant: Equal,
  random: Dices,
  curve: ChartSpline,
  choice: List,
  expression: SquareFunction,
};

const LESSER_KEYS = ['per', 'between', 'times', 'plus'];

function RandomEditor(props: ValueProps) {
  const range = randomRange(props.value) ?? [];
  return (
    <div class={props.kind === 'color' || range.some(Array.isArray) ? 'range stacked' : 'range'}>
      {range.map((end, index) => (
        <div key={index} class="line">
          <ConstantEditor
            {...props}
            label={`${props.label} ${index ? 'to' : 'from'}`}
            value={end}
            onChange={(next = end) =>
              props.onChange(withRange(props.value, range.with(index, next)))
            }
          />
        </div>
      ))}
    </div>
  );
}

/** The text of one of a form's lesser keys, such as `times`. */
function FormKey({
  name,
  prefix,
  placeholder,
  label,
  value,
  onChange,
}: ValueProps & Record<'name' | 'prefix' | 'placeholder', string>) {
  const form = asObject(value);
  return (
    <span
      class="field expression"
      data-prefix={prefix}
      title={valueFormSchema().properties?.[name]?.description}
    >
      <TextField
        wraps
        label={`${label} ${name}`}
        placeholder={placeholder}
        value={toText(form[name] ?? '')}
        onCommit={(text) => onChange({ ...form, [name]: fromText(text) })}
      />
    </span>
  );
}

function CurveOptions(props: ValueProps) {
  const form = asObject(props.value);
  const ease = valueFormSchema().properties?.ease;
  return (
    <div class="line">
      <Menu
        label={`${props.label} ease`}
        options={(ease?.enum ?? []).map((name) => ({ value: name, label: labelOf(name) }))}
        value={toText(form.ease ?? ease?.default ?? '')}
        onChange={(name) =>
          props.onChange({ ...form, ease: name === ease?.default ? undefined : name })
        }
      />
      <FormKey {...props} name="over" prefix="over" placeholder="default" />
    </div>
  );
}

/** Fills the second column of a row; a curve or a choice goes on below, at full width. */
export function ValueEditor(props: ValueProps) {
  const { label, value, kind, schema, onChange } = props;
  // "random(1, 2)" or a colour reads as another form, but stays text for whoever asked for text.
  const [asText, setAsText] = useState<Json>();
  const mode: Mode =
    value === '' ? 'constant' : value === asText ? 'expression' : modeOf(value, kind);
  const switchTo = (next: Mode) => {
    const converted =
      modeOf(value, kind) === next ? value : convert(value, next, typicalOf(value, kind));
    setAsText(next === 'expression' ? converted : undefined);
    if (printInline(converted) !== printInline(value)) onChange(converted);
  };
  const wide = mode === 'curve' || mode === 'choice';
  return (
    <>
      <div class="line">
        {mode === 'constant' && <ConstantEditor {...props} splittable />}
        {mode === 'random' && <RandomEditor {...props} />}
        {mode === 'expression' && <ExpressionField {...props} />}
        {wide && <FormKey {...props} name="times" prefix="times" placeholder="1" />}
        {!schema['x-constant'] && (
          <Menu
            label={`${label} form`}
            icon={ICONS[mode]}
            value={mode}
            options={MODES.map((name) => ({ value: name, label: labelOf(name) }))}
            onChange={(name) => switchTo(name as Mode)}
          />
        )}
      </div>
      {mode !== 'expression' &&
        LESSER_KEYS.filter((name) => name in asObject(value) && !(wide && name === 'times')).map(
          (name) => (
            <div key={name} class="line below">
              <FormKey {...props} name={name} prefix={name} placeholder="" />
            </div>
          ),
        )}
      {wide && (
        <div class="wide">
          {mode === 'choice' && <ChoiceEditor {...props} />}
          {mode === 'curve' &&
            (kind === 'color' ? <GradientEditor {...props} /> : <CurveEditor {...props} />)}
          {mode === 'curve' && <CurveOptions {...props} />}
        </div>
      )}
    </>
  );
}
