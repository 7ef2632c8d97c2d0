import { signal } from '@preact/signals';
import { RotateCcw } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { startsWith, valueAt, type Path } from '../document/json';
import { root, set } from '../document/store';
import { fault } from '../preview/compile';
import { Button } from '../ui/Button';
import type { Schema } from './schema';

/** The key under the pointer or the focus, for the help line. */
export const explained = signal<{ label: string; schema: Schema } | undefined>(undefined);

export function explains(label: string, schema: Schema) {
  const explain = (event: Event) => {
    event.stopPropagation();
    if (explained.value?.schema !== schema) explained.value = { label, schema };
  };
  return { onPointerOver: explain, onFocusIn: explain };
}

/** The engine's complaint, if it is about `path` itself or, unless `exactly`, a part of it. */
export function FaultNote({ path, exactly }: { path: Path; exactly?: boolean }) {
  const at = fault.value?.path;
  if (!at || !startsWith(at, path) || (exactly && at.length > path.length)) return null;
  return <p class="fault-note">{fault.value?.message}</p>;
}

interface Props {
  path: Path;
  label: string;
  schema: Schema;
  required?: boolean;
  children: ComponentChildren;
}

export function Row({ path, label, schema, required, children }: Props) {
  const written = valueAt(root.value, path) !== undefined;
  return (
    <div class={written ? 'row' : 'row unset'} {...explains(label, schema)}>
      <div class="label">
        <span class="name">{label}</span>
        <span class="unit">{schema['x-unit']}</span>
        {written && !required && (
          <Button
            label={`Reset ${label}`}
            class="reset"
            icon={RotateCcw}
            onClick={() => set(path, undefined)}
          />
        )}
      </div>
      {children}
      <FaultNote path={path} />
    </div>
  );
}
