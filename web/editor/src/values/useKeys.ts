// What the curve and gradient editors share: choosing, adding, moving and removing keys.
import { useRef, useState } from 'preact/hooks';
import { asObject, type Json } from '../document/json';
import { clamp } from '../ui/drag';
import { snap, stepFor } from '../ui/numbers';
import { curveKeys, type CurveKey } from './forms';
import { sampleCurve, toLiteral } from './probe';
import type { ValueProps } from './props';

export const SAMPLES = 129;

export type Keys = ReturnType<typeof useKeys>;

/** Holds a value still during a drag, so that an axis does not slide under the pointer. */
export function useHeld<Value>(live: Value) {
  const [held, setHeld] = useState<Value>();
  return [held ?? live, (hold: boolean) => setHeld(hold ? live : undefined)] as const;
}

export function useKeys({ value, kind, onChange }: ValueProps) {
  const list = curveKeys(value) ?? [];
  const [chosen, choose] = useState(0);
  const area = useRef<HTMLDivElement>(null);
  const [[from, to], holdRange] = useHeld([
    Math.min(0, list[0]?.[0] ?? 0),
    Math.max(1, list.at(-1)?.[0] ?? 1),
  ] as const);
  const samples = sampleCurve(value, kind, [from, to], SAMPLES);
  const write = (curve: CurveKey[]) => onChange({ ...asObject(value), curve });
  const step = stepFor(to - from, 2);
  const atShare = (share: number) => snap(from + clamp(share, 0, 1) * (to - from), step);
  const focus = (index: number) => {
    choose(index);
    // The key is drawn after this edit.
    requestAnimationFrame(() =>
      area.current?.querySelector<HTMLElement>(`[data-key="${index}"]`)?.focus(),
    );
  };

  /** Moves a key of `base`, past its neighbours if need be. */
  const put = (index: number, key: CurveKey, base = list) => {
    const curve = base.with(index, key).toSorted((a, b) => a[0] - b[0]);
    write(curve);
    choose(curve.indexOf(key));
    return curve.indexOf(key);
  };

  /** Adds a key that leaves the curve as it is, and returns the new list with its place. */
  const add = (share: number) => {
    const at = atShare(share);
    const sample = samples[Math.round(clamp(share, 0, 1) * (SAMPLES - 1))];
    const index = list.filter((key) => key[0] <= at).length;
    const neighbour = list[Math.max(index - 1, 0)]?.[1] ?? 0;
    const length = Array.isArray(neighbour) && kind !== 'color' ? neighbour.length : undefined;
    const made: Json = sample ? toLiteral(sample.slice(0, length), kind) : neighbour;
    const curve = list.toSpliced(index, 0, [at, made]);
    write(curve);
    focus(index);
    return { curve, index };
  };

  const remove = (index: number) => {
    if (list.length === 1) return;
    write(list.toSpliced(index, 1));
    focus(Math.max(index - 1, 0));
  };

  const onKeyDown = (event: KeyboardEvent, index: number, key: CurveKey) => {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const at = snap(key[0] + (direction ?? 0) * step * (event.shiftKey ? 10 : 1), step);
    if (direction) focus(put(index, [clamp(at, from, to), key[1]]));
    else if (event.key === 'Delete' || event.key === 'Backspace') remove(index);
    else return;
    event.preventDefault();
  };

  return {
    list,
    selected: Math.min(chosen, list.length - 1),
    samples,
    from,
    to,
    area,
    shareOf: (at: number) => (at - from) / (to - from),
    atShare,
    holdRange,
    choose,
    focus,
    write,
    put,
    add,
    remove,
    onKeyDown,
  };
}
