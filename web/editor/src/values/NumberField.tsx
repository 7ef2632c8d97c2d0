import { clamp, drag } from '../ui/drag';
import { snap, stepFor } from '../ui/numbers';
import { TextField } from '../ui/TextField';
import { fromText, toText } from './forms';
import type { ValueProps } from './props';

interface Props extends Omit<ValueProps, 'kind'> {
  /** A letter before the number, such as its axis. */
  prefix?: string;
  suffix?: string;
}

/** Type a number or an expression, drag sideways, or use the arrow keys. */
export function NumberField({ label, value, schema, prefix, suffix, onChange }: Props) {
  const nudger = (start: number) => (steps: number, event: PointerEvent | KeyboardEvent) => {
    const size = Math.abs(start) || (schema['x-unit']?.startsWith('deg') ? 100 : 1);
    const fine = stepFor(size * 3, 2) * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1);
    const step = schema['x-whole'] ? Math.ceil(fine) : fine;
    onChange(clamp(snap(start + steps * step, step), schema['x-min'], schema['x-max']));
  };
  const nudge = typeof value === 'number' ? nudger(value) : undefined;
  return (
    <span class={nudge ? 'field number' : 'field'} data-prefix={prefix} data-suffix={suffix}>
      <TextField
        label={label}
        value={toText(value)}
        placeholder="auto"
        onCommit={(text) => onChange(fromText(text))}
        onArrow={nudge}
        onPointerDown={(event) => {
          const input = event.currentTarget;
          if (!nudge || document.activeElement === input) return;
          event.preventDefault();
          if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
          drag(event, {
            move: (moved, dx) => nudge(dx / 2, moved),
            end: (moved) => {
              if (moved) return;
              input.focus();
              input.select();
            },
          });
        }}
      />
    </span>
  );
}
