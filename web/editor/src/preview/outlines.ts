// Wire figures of an emitter's shape and colliders, with their values as the engine works them out.
import type { Vec3 } from 'mote-particles';
import { asList, asObject, type Json, type JsonObject, type Path } from '../document/json';
import { root } from '../document/store';
import { schemaAt, variantOf, type Schema } from '../forms/schema';
import { toText } from '../values/forms';
import { meanOf } from '../values/probe';
import {
  across,
  add,
  arc,
  ball,
  box,
  grid,
  ORIGIN,
  scale,
  unit,
  X,
  Y,
  Z,
  type Line,
} from './geometry';

export function vectorOf(value: Json | undefined): Vec3 {
  const [x = 0, y = 0, z = 0] = (value !== undefined && meanOf(value, 'vector')) || [];
  return [x, y, z];
}

/** An object's keys as numbers, with the schema's defaults. */
function reader(object: JsonObject, key: Schema) {
  const { title: type, properties } = variantOf(key, object);
  const value = (name: string) => object[name] ?? properties?.[name]?.default ?? 0;
  const size = (flat: boolean, name = 'size'): Vec3 => {
    const [x = 0, ...rest] = meanOf(value(name), 'size') ?? [];
    const [y = 0, z = 0] = rest.length ? rest : [x, x];
    return [x, y, flat ? 0 : z];
  };
  return {
    type,
    size,
    number: (name: string) => meanOf(value(name), 'number')?.[0] ?? 0,
    vector: (name: string) => vectorOf(value(name)),
    points: () => asList(object.points).map(vectorOf),
  };
}
type Reader = ReturnType<typeof reader>;

function shapeLines(shape: Reader, flat: boolean): Line[] {
  const radius = shape.number('radius');
  const disc = (size: number) => arc(ORIGIN, size, [X, Y], shape.number('arc'));
  switch (shape.type) {
    case 'circle':
      return [shape.number('arc') < 360 ? [ORIGIN, ...disc(radius), ORIGIN] : disc(radius)];
    case 'ring':
      return [disc(radius), disc(shape.number('inner_radius'))];
    case 'sphere':
      return ball(ORIGIN, radius, flat);
    case 'line':
      return [[shape.vector('from'), shape.vector('to')]];
    case 'polyline':
      return [shape.points()];
    case 'box':
      return box(ORIGIN, shape.size(flat));
    case 'cone': {
      const mouth = scale(Y, shape.number('height'));
      const sides = (axis: Vec3) => [add(mouth, axis, radius), ORIGIN, add(mouth, axis, -radius)];
      return flat
        ? [[...sides(X), add(mouth, X, radius)]]
        : [sides(X), sides(Z), arc(mouth, radius, [X, Z])];
    }
    default:
      return [];
  }
}

function colliderLines(collider: Reader, flat: boolean, reach: number): Line[] {
  const [center, radius] = [collider.vector('center'), collider.number('radius')];
  switch (collider.type) {
    case 'plane': {
      const [point, normal] = [collider.vector('point'), unit(collider.vector('normal'))];
      const axes = across(normal);
      const surface = flat
        ? [[add(point, axes[0], -9 * reach), add(point, axes[0], 9 * reach)]]
        : grid(point, axes, reach / 2, 2);
      return [...surface, [point, add(point, normal, reach / 10)]];
    }
    case 'sphere':
      return ball(center, radius, flat);
    case 'box':
      return box(center, collider.size(flat));
    case 'capsule': {
      const axis = collider.vector('axis');
      const cap = (side: Vec3, end: number) =>
        arc(add(center, axis, end), radius, [scale(side, end), scale(unit(axis), end)], 180);
      return across(axis)
        .slice(0, flat ? 1 : 2)
        .map((side) => [...cap(side, 1), ...cap(side, -1), ...cap(side, 1).slice(0, 1)]);
    }
    default:
      return [];
  }
}

/** `instance` is where the effect stands; `reach` is about half of what the view shows. */
export function outlinesOf(emitter: JsonObject, path: Path, instance: Vec3, reach: number) {
  const flat = (emitter.flat ?? root.value.flat) === true;
  const schema = schemaAt(root.value, path).properties;
  const shape = reader(asObject(emitter.shape), schema?.shape ?? {});
  const angles = shape.vector('rotation');
  const [u = X, v = Y, w = Z] = angles.some(Boolean)
    ? [X, Y, Z].map((axis) => vectorOf(`euler(${toText(axis)}, ${toText(angles)})`))
    : [];
  const center = add(instance, vectorOf(emitter.position));
  const [wide, high, deep] = shape.size(false, 'scale');
  const place = ([x, y, z]: Vec3) => add(add(add(center, u, x * wide), v, y * high), w, z * deep);
  return {
    center,
    shape: shapeLines(shape, flat).map((line) => line.map(place)),
    colliders: asList(emitter.colliders)
      .map(asObject)
      .flatMap((collider) => {
        const base = collider.attached === true || emitter.space === 'local' ? instance : ORIGIN;
        const lines = colliderLines(reader(collider, schema?.colliders?.items ?? {}), flat, reach);
        return lines.map((line) => line.map((point) => add(base, point)));
      }),
  };
}
