// Asks the engine what a value comes to, by giving it to the particles of a tiny effect.
// So curves, colours and outlines are drawn from the very code that plays them.
import { Effect, MoteError, World, type Particle } from 'mote-particles';
import { asObject, type Json, type JsonObject } from '../document/json';
import { root } from '../document/store';
import type { ValueKind } from '../forms/schema';
import { curveKeys, isNumbers, tidy, toHex } from './forms';

const MOST_REMEMBERED = 256;
const remembered = new Map<string, Particle[]>();

function play(text: string): Particle[] {
  let effect: Effect;
  try {
    effect = Effect.parse(text);
  } catch (error) {
    if (error instanceof MoteError) return [];
    throw error;
  }
  const world = new World();
  world.play(effect, { seed: 1 });
  world.step(1e-6);
  const particles = world.particles();
  world.free();
  effect.free();
  return particles;
}

function particlesOf(keys: JsonObject, count: number, params: Json | undefined): Particle[] {
  const text = JSON.stringify({ mote: 1, params, emitters: [{ bursts: [{ count }], ...keys }] });
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  const particles = remembered.get(text) ?? play(text);
  remembered.set(text, particles);
  return particles;
}

/** The value's components for each of `count` particles; empty if it cannot stand alone. */
function draw(value: Json, kind: ValueKind, count: number): number[][] {
  const ask = (keys: JsonObject) => {
    const alone = particlesOf(keys, count, undefined);
    return alone.length ? alone : particlesOf(keys, count, root.value.params);
  };
  if (kind === 'color') return ask({ color: value }).map(({ color }) => [...color]);
  const numbers = kind === 'vector' ? [] : ask({ position: [value, 0] });
  if (numbers.length) return numbers.map(({ position }) => [position[0]]);
  return ask({ position: value }).map(({ position }) => position);
}

/** A curve at `count` even steps from `from` to `to`, as its keys alone give it. */
export function sampleCurve(form: Json, kind: ValueKind, [from, to]: number[], count: number) {
  const over = `mix(${from ?? 0}, ${to ?? 1}, index / ${count - 1})`;
  const { curve, ease } = asObject(form);
  return draw({ curve, ease, over }, kind, count);
}

const AVERAGED = 32;

/** The mean of a value at birth, or of a curve over its keys. */
export function meanOf(value: Json, kind: ValueKind): number[] | undefined {
  if (kind !== 'color' && typeof value === 'number') return [value];
  if (kind !== 'color' && isNumbers(value)) return value;
  const keys = curveKeys(value);
  const over =
    keys && `mix(${keys[0]?.[0] ?? 0}, ${keys.at(-1)?.[0] ?? 1}, index / ${AVERAGED - 1})`;
  const samples = draw(over ? { ...asObject(value), over } : value, kind, AVERAGED);
  const mean = samples[0]?.map(
    (_, part) => samples.reduce((sum, sample) => sum + (sample[part] ?? 0), 0) / samples.length,
  );
  return mean?.every(Number.isFinite) ? mean : undefined;
}

/** Components as a file would write them. */
export function toLiteral(parts: number[], kind: ValueKind): Json {
  if (kind === 'color') return toHex(parts);
  const numbers = parts.map((part) => tidy(part, 3));
  return numbers.length === 1 ? (numbers[0] ?? 0) : numbers;
}

/** A constant that can stand for the value. */
export function typicalOf(value: Json, kind: ValueKind): Json {
  if (typeof value === 'number' || isNumbers(value)) return value;
  const fallback = { color: [1, 1, 1, 1], vector: [0, 1, 0], number: [1], size: [1], any: [1] };
  return toLiteral(meanOf(value, kind) ?? fallback[kind], kind);
}

export const cssColorOf = (value: Json): string => toHex(meanOf(value, 'color') ?? [0.5, 0.5, 0.5]);
