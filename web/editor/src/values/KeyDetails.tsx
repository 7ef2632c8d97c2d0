import { Plus, Trash2 } from 'lucide-preact';
import { Button } from '../ui/Button';
import { ConstantEditor } from './ConstantEditor';
import { NumberField } from './NumberField';
import type { ValueProps } from './props';
import type { Keys } from './useKeys';

/** The selected key of a curve or gradient, in numbers. */
export function KeyDetails({ keys, ...props }: ValueProps & { keys: Keys }) {
  const { list, selected } = keys;
  const [at, value] = list[selected] ?? [0, 0];
  const neighbour = (list[selected + 1] ?? list[selected - 1])?.[0] ?? keys.to;
  return (
    <div class="line key-details">
      <NumberField
        label={`${props.label} key position`}
        prefix="at"
        value={at}
        schema={{}}
        onChange={(next) => {
          if (typeof next === 'number') keys.put(selected, [next, value]);
        }}
      />
      <ConstantEditor
        {...props}
        label={`${props.label} key value`}
        value={value}
        onChange={(next = value) => keys.put(selected, [at, next])}
      />
      <Button
        label={`Add ${props.label} key`}
        icon={Plus}
        onClick={() => keys.add(keys.shareOf((at + neighbour) / 2))}
      />
      <Button
        label={`Remove ${props.label} key`}
        icon={Trash2}
        disabled={list.length === 1}
        onClick={() => keys.remove(selected)}
      />
    </div>
  );
}
