import { Plus, Trash2 } from 'lucide-preact';
import { asList, asObject, type Json } from '../document/json';
import { Button } from '../ui/Button';
import { ConstantEditor } from './ConstantEditor';
import { NumberField } from './NumberField';
import type { ValueProps } from './props';

export function ChoiceEditor(props: ValueProps) {
  const { label, value, onChange } = props;
  const form = asObject(value);
  const options = asList(form.choice);
  const weights = options.map((_, index) => asList(form.weights)[index] ?? 1);
  const write = (choice: Json[], next: Json[]) =>
    onChange({ ...form, choice, weights: next.every((weight) => weight === 1) ? undefined : next });
  return (
    <>
      {options.map((option, index) => (
        <div key={index} class="line choice">
          <ConstantEditor
            {...props}
            label={`${label} choice ${index + 1}`}
            value={option}
            onChange={(next = option) => write(options.with(index, next), weights)}
          />
          <NumberField
            label={`${label} weight ${index + 1}`}
            prefix="odds"
            value={weights[index] ?? 1}
            schema={{ 'x-min': 0 }}
            onChange={(next) => write(options, weights.with(index, next ?? 1))}
          />
          <Button
            label={`Repeat ${label} choice ${index + 1}`}
            icon={Plus}
            onClick={() =>
              write(options.toSpliced(index, 0, option), weights.toSpliced(index, 0, 1))
            }
          />
          <Button
            label={`Remove ${label} choice ${index + 1}`}
            icon={Trash2}
            disabled={options.length === 1}
            onClick={() => write(options.toSpliced(index, 1), weights.toSpliced(index, 1))}
          />
        </div>
      ))}
    </>
  );
}
