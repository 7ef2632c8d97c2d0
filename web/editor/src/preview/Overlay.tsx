// The grid, the selected emitter's outlines, and the handle that moves it.
import { signal } from '@preact/signals';
import { project, type Vec3, type View } from 'mote-particles';
import type { Json } from '../document/json';
import { emitters, selection, set } from '../document/store';
import { drag } from '../ui/drag';
import { notify } from '../ui/notices';
import { roundUp, snap, stepFor } from '../ui/numbers';
import { isNumbers } from '../values/forms';
import { add, dot, grid, ORIGIN, scale, X, Y, Z, type Line } from './geometry';
import { outlinesOf, vectorOf } from './outlines';
import { camera } from './player';

export const showsGrid = signal(true);
export const showsOutlines = signal(true);

const ARROW_PIXELS = 56;

/** Half of the height that the view shows at a point. */
const reachAt = (view: View, point: Vec3) =>
  view.halfHeight * (view.perspective ? Math.abs(dot(add(point, view.eye, -1), view.forward)) : 1);

/** The height of the view in the effect's units. */
export const viewSize = (): number =>
  (camera.value ? 2 * reachAt(camera.value.view, ORIGIN) : 4) || 4;

function mover(index: number, position: Json | undefined, step: number) {
  const start = vectorOf(position);
  return (offset: Vec3) => {
    if (position !== undefined && !isNumbers(position)) {
      notify('Only a constant position can be dragged.');
      return;
    }
    const moved = start.map((part, axis) =>
      Math.abs(offset[axis] ?? 0) < step / 2 ? part : snap(part + (offset[axis] ?? 0), step),
    );
    set(
      ['emitters', index, 'position'],
      moved[2] || position?.length === 3 ? moved : moved.slice(0, 2),
    );
  };
}

export function Overlay() {
  if (!camera.value) return null;
  const { view, pointer, width, height } = camera.value;
  const toScreen = (point: Vec3) => project(view, point, width, height);
  const pathOf = (lines: Line[]) =>
    lines
      .flatMap((line) =>
        line
          .map(toScreen)
          .map((at, i, all) =>
            at ? `${all[i - 1] ? 'L' : 'M'}${at[0].toFixed(1)} ${at[1].toFixed(1)}` : '',
          ),
      )
      .join('');

  const reach = viewSize() / 2;
  const cell = roundUp(reach / 4);
  const middle = view.eye.map((part, axis) =>
    view.perspective || axis === 2 ? 0 : snap(part, cell),
  ) as Vec3;
  const cells = view.perspective
    ? grid(middle, [X, Z], cell, 6)
    : grid(middle, [X, Y], cell, Math.ceil((4 * width) / height) + 5);

  const index = selection.value;
  const emitter =
    typeof index === 'number' && showsOutlines.value ? emitters.value[index] : undefined;
  const outlines = emitter && outlinesOf(emitter, ['emitters', index], pointer, reach);
  const at = outlines && toScreen(outlines.center);

  function handle() {
    if (!at || typeof index !== 'number') return null;
    const pixel = (2 * reachAt(view, outlines.center)) / height;
    const follow = (press: PointerEvent, offsetOf: (dx: number, dy: number) => Vec3) => {
      press.stopPropagation();
      const move = mover(index, emitter.position, stepFor(pixel * 2, 0));
      drag(press, { move: (_, dx, dy) => move(offsetOf(dx, dy)) });
    };
    const arrow = (axis: Vec3, number: number) => {
      const [tipX, tipY] = toScreen(add(outlines.center, axis, pixel * ARROW_PIXELS)) ?? at;
      const [x, y] = [tipX - at[0], tipY - at[1]];
      const length = Math.hypot(x, y);
      if (length < ARROW_PIXELS / 4) return null;
      const along = (dx: number, dy: number) =>
        scale(axis, ((dx * x + dy * y) / length ** 2) * pixel * ARROW_PIXELS);
      return (
        <g
          key={number}
          class="arrow"
          data-axis={number}
          transform={`rotate(${(Math.atan2(y, x) * 180) / Math.PI})`}
          onPointerDown={(press) => follow(press, along)}
        >
          <rect x="10" y="-7" width={length} height="14" />
          <path d={`M10 0H${length}m0 -3.5l9 3.5l-9 3.5z`} />
        </g>
      );
    };
    return (
      <g class="handle" transform={`translate(${at[0]} ${at[1]})`}>
        {[X, Y, Z].map(arrow)}
        <circle
          r="7"
          aria-label="Emitter position"
          onPointerDown={(press) =>
            follow(press, (dx, dy) => add(scale(view.right, dx * pixel), view.up, -dy * pixel))
          }
        />
      </g>
    );
  }

  return (
    <svg class="overlay">
      {showsGrid.value && <path class="grid" d={pathOf(cells)} />}
      {outlines && <path class="colliders" d={pathOf(outlines.colliders)} />}
      {outlines && <path class="shape" d={pathOf(outlines.shape)} />}
      {handle()}
    </svg>
  );
}
