import {
  Clapperboard,
  Copy,
  CornerDownRight,
  Eye,
  EyeOff,
  FileCog,
  GitBranchPlus,
  Plus,
  CircleDot,
  Trash2,
} from 'lucide-preact';
import type { LucideIcon } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { nameOf } from '../document/emitters';
import { asList, asObject, type JsonObject } from '../document/json';
import { emitters, select, selection } from '../document/store';
import { fault, isHeard, muted, soloed } from '../preview/compile';
import { Button } from '../ui/Button';
import { clamp, drag } from '../ui/drag';
import { toHex } from '../values/forms';
import { meanOf } from '../values/probe';
import * as actions from './emitterActions';

/** The emitter's own colour, brightened so that smoke too shows on a dark panel. */
export function tintOf(emitter: JsonObject | undefined): string {
  const color = meanOf(emitter?.color ?? 'white', 'color')?.slice(0, 3) ?? [1, 1, 1];
  const lift = Math.max(0.62 - Math.max(...color), 0);
  return toHex(color.map((part) => part + lift));
}

function PageItem({
  name,
  label,
  icon: Icon,
}: {
  name: 'effect' | 'scene';
  label: string;
  icon: LucideIcon;
}) {
  return (
    <li class="item" aria-current={selection.value === name}>
      <button type="button" class="choose" onClick={() => select(name)}>
        <Icon size={14} />
        <span>{label}</span>
      </button>
    </li>
  );
}

export function EmitterList() {
  const [dropAt, setDropAt] = useState<{ from: number; to: number }>();
  const list = emitters.value;
  const children = list.flatMap((emitter) =>
    asList(emitter.events).map((event) => asObject(event).emit),
  );
  const [faultyKey, faultyIndex] = fault.value?.path ?? [];
  const none = typeof selection.value !== 'number';

  const reorder = (press: PointerEvent, from: number, rowHeight: number) => {
    let to = from;
    drag(press, {
      move: (_, __, dy) => {
        to = clamp(from + Math.round(dy / rowHeight), 0, list.length - 1);
        setDropAt({ from, to });
      },
      end: () => {
        setDropAt(undefined);
        actions.move(from, to);
      },
    });
  };

  return (
    <>
      <ul class="items pages">
        <PageItem name="effect" label="Effect" icon={FileCog} />
        <PageItem name="scene" label="Scene" icon={Clapperboard} />
      </ul>
      <h2>
        Emitters
        <span class="spacer" />
        <Button label="Add emitter" shortcut="A" icon={Plus} onClick={actions.add} />
        <Button
          label="Add child emitter"
          shortcut="C"
          icon={GitBranchPlus}
          disabled={none}
          onClick={actions.addChildEmitter}
        />
        <Button
          label="Duplicate emitter"
          shortcut="Ctrl+D"
          icon={Copy}
          disabled={none}
          onClick={actions.duplicate}
        />
        <Button
          label="Delete emitter"
          shortcut="Delete"
          icon={Trash2}
          disabled={none}
          onClick={actions.remove}
        />
      </h2>
      <ul class="items emitters" aria-label="Emitters">
        {list.map((emitter, index) => {
          const name = nameOf(emitter, index);
          const isMuted = muted.value.includes(name);
          const classes = [
            'item',
            (!isHeard(name) || emitter.enabled === false) && 'quiet',
            faultyKey === 'emitters' && faultyIndex === index && 'faulty',
            dropAt?.to === index &&
              dropAt.from !== index &&
              (dropAt.from < index ? 'drop-below' : 'drop-above'),
          ];
          return (
            <li
              key={index}
              class={classes.filter(Boolean).join(' ')}
              aria-current={selection.value === index}
            >
              <button
                type="button"
                class="choose"
                title={name}
                onClick={() => select(index)}
                onPointerDown={(press) => reorder(press, index, press.currentTarget.offsetHeight)}
              >
                {children.includes(name) && <CornerDownRight size={12} />}
                <i class="dot" style={{ background: tintOf(emitter) }} />
                <span>{name}</span>
              </button>
              <Button
                label={`Solo ${name}`}
                shortcut="S"
                icon={CircleDot}
                pressed={soloed.value.includes(name)}
                onClick={() => actions.toggle(soloed, index)}
              />
              <Button
                label={`Mute ${name}`}
                shortcut="M"
                icon={isMuted ? EyeOff : Eye}
                pressed={isMuted}
                onClick={() => actions.toggle(muted, index)}
              />
            </li>
          );
        })}
      </ul>
    </>
  );
}
