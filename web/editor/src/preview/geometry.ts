// Vectors and wire figures for the outlines.
import type { Vec3 } from 'mote-particles';

export type Line = Vec3[];

export const X: Vec3 = [1, 0, 0];
export const Y: Vec3 = [0, 1, 0];
export const Z: Vec3 = [0, 0, 1];
export const ORIGIN: Vec3 = [0, 0, 0];

export const add = (a: Vec3, b: Vec3, times = 1): Vec3 => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];
export const scale = (v: Vec3, times: number): Vec3 => add(ORIGIN, v, times);
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const unit = (v: Vec3): Vec3 => (Math.hypot(...v) ? scale(v, 1 / Math.hypot(...v)) : Y);

/** Two unit vectors across `axis`. The first lies in the xy plane if the axis does. */
export function across(axis: Vec3): [Vec3, Vec3] {
  const along = unit(axis);
  const first = unit(cross(along, Math.abs(along[2]) < 0.99 ? Z : Y));
  return [first, cross(along, first)];
}

const ARC_SEGMENTS = 48;

export function arc(center: Vec3, radius: number, [u, v] = [X, Y], degrees = 360): Line {
  return Array.from({ length: ARC_SEGMENTS + 1 }, (_, step) => {
    const angle = (((degrees * Math.PI) / 180) * step) / ARC_SEGMENTS;
    return add(add(center, u, radius * Math.cos(angle)), v, radius * Math.sin(angle));
  });
}

export function ball(center: Vec3, radius: number, flat: boolean): Line[] {
  const circle = arc(center, radius);
  return flat ? [circle] : [circle, arc(center, radius, [Y, Z]), arc(center, radius, [X, Z])];
}

export function box(center: Vec3, [width, height, depth]: Vec3): Line[] {
  const corner = (x: number, y: number, z: number) =>
    add(center, [x * width, y * height, z * depth], 0.5);
  const around = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
  ] as const;
  const face = (z: number) => around.map(([x, y]) => corner(x, y, z));
  if (!depth) return [face(0)];
  return [
    face(-1),
    face(1),
    ...around.slice(1).map(([x, y]) => [corner(x, y, -1), corner(x, y, 1)]),
  ];
}

/** Lines at every `step` along both axes. Each has many points, as some may be behind the eye. */
export function grid(center: Vec3, [u, v]: [Vec3, Vec3], step: number, count: number): Line[] {
  const offsets = Array.from({ length: 2 * count + 1 }, (_, i) => (i - count) * step);
  const at = (a: number, b: number) => add(add(center, u, a), v, b);
  return offsets.flatMap((a) => [offsets.map((b) => at(a, b)), offsets.map((b) => at(b, a))]);
}
