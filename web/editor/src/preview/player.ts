// Plays the compiled effect on the canvas. It draws only when something has changed.
import { batch, computed, effect, signal } from '@preact/signals';
import { Renderer, Stage, type Color, type Timing, type Vec3, type View } from 'mote-particles';
import { clamp } from '../ui/drag';
import { openDialog } from '../ui/Dialog';
import { messageOf, notify } from '../ui/notices';
import { compiled, type Compiled } from './compile';

export const BACKGROUNDS = {
  scene: undefined,
  dark: [0.06, 0.06, 0.07, 1],
  light: [0.93, 0.93, 0.94, 1],
  chequered: 'transparent',
} satisfies Record<string, Color | 'transparent' | undefined>;

export const FRAME = 1 / 60;
const LONGEST_FRAME = 0.1;
const PAINT_STEP = 1 / 30;
const REPAINT = { first: 0.5, whole: 10, afterMs: 250 };
const LATEST_TYPICAL_MOMENT = 4;
const SHORTEST_ENDLESS_SPAN = 5;

export const playing = signal(!matchMedia('(prefers-reduced-motion: reduce)').matches);
export const looping = signal(true);
export const speed = signal(1);
export const seed = signal(1);
export const background = signal<keyof typeof BACKGROUNDS>('scene');
export const chosenSpan = signal<number | undefined>(undefined);

export const time = signal(0);
export const counts = signal<number[]>([]);
/** `milliseconds` is what a step takes, averaged; unknown until the effect has played. */
export const cost = signal<{ milliseconds?: number; bytes: number; dropped: number }>({
  bytes: 0,
  dropped: 0,
});
export const camera = signal<
  { view: View; pointer: Vec3; width: number; height: number } | undefined
>(undefined);
const timing = signal<Timing | undefined>(undefined);

/** The length of the timeline, in seconds. */
export const span = computed(() => {
  const { oneShot = false, duration = 0 } = timing.value ?? {};
  const given = oneShot || compiled.value?.effect.scene.duration;
  return (
    chosenSpan.value ??
    Math.ceil((given ? duration : Math.max(duration, SHORTEST_ENDLESS_SPAN)) * 10 - 1e-3) / 10
  );
});

let canvas: HTMLCanvasElement | undefined;
let renderer: Renderer | undefined;
let stage: Stage | undefined;
let shown: Compiled | undefined;
let wantedTime: number | undefined;
let owed = 0; // seconds of its past that a persistent canvas has to be painted with
let repaintTimer: number | undefined;
let requested = false;
let lastFrame: number | undefined;

/** A time at which a still shows the effect well. */
export function typicalMoment({ timing: { oneShot, duration } }: Stage): number {
  const moment = Math.min(duration * (oneShot ? 0.15 : 0.6), LATEST_TYPICAL_MOMENT);
  return Math.ceil(moment / FRAME) * FRAME;
}

function wake(): void {
  if (!requested) requestAnimationFrame(frame);
  requested = true;
}

/** A canvas that is never cleared shows its past too: a little at once, and all of it at a pause. */
function outdate(): void {
  owed = REPAINT.first;
  clearTimeout(repaintTimer);
  if (!compiled.peek()?.effect.scene.persist) return;
  repaintTimer = window.setTimeout(() => {
    owed = REPAINT.whole;
    wake();
  }, REPAINT.afterMs);
}

function load(next: Compiled | undefined, { width, height }: HTMLCanvasElement): void {
  if (stage && next && next.opening === shown?.opening) {
    stage.reload(next.effect);
  } else {
    stage?.free();
    stage = undefined;
    if (next) stage = new Stage(next.effect, { seed: seed.value, width, height });
    chosenSpan.value = undefined;
    wantedTime = stage && !playing.value ? typicalMoment(stage) : undefined;
  }
  timing.value = stage?.timing;
  outdate();
}

function paint(on: Stage, dt: number, hidden = false): void {
  renderer?.render(on, {
    dt,
    hidden,
    background: BACKGROUNDS[background.value],
    pixelScale: devicePixelRatio,
  });
}

function repaint(on: Stage, until: number): void {
  renderer?.clear();
  const steps = Math.floor(Math.min(until, owed) / PAINT_STEP);
  on.seek(Math.max(until - steps * PAINT_STEP, 0));
  for (let step = 0; step < steps; step++) {
    paint(on, PAINT_STEP, true);
    on.step(PAINT_STEP);
  }
}

function advance(on: Stage, dt: number): void {
  const start = performance.now();
  on.step(dt);
  const milliseconds = ((performance.now() - start) * FRAME) / Math.max(dt, FRAME);
  cost.value = {
    ...cost.value,
    milliseconds: (cost.value.milliseconds ?? 0) * 0.9 + milliseconds * 0.1,
  };
}

function publish(on: Stage): void {
  time.value = on.time;
  counts.value = on.world.emitterCounts();
  const { bytesInUse, dropped } = on.world.stats;
  cost.value = { ...cost.value, bytes: bytesInUse, dropped };
  const next = {
    view: on.view,
    pointer: on.pointer,
    width: canvas?.clientWidth ?? 0,
    height: canvas?.clientHeight ?? 0,
  };
  if (JSON.stringify(next) !== JSON.stringify(camera.value)) camera.value = next;
}

/** Returns whether the picture goes on changing. */
function draw(target: HTMLCanvasElement, elapsed: number): boolean {
  const changed = compiled.value !== shown;
  try {
    if (changed) load(compiled.value, target);
  } finally {
    shown = compiled.value;
  }
  target.style.visibility = stage ? '' : 'hidden';
  if (!stage || !shown) return false;

  const running = playing.value && !openDialog.value;
  let dt = running && wantedTime === undefined ? elapsed * speed.value : 0;
  if (running && looping.value && stage.time + dt > span.value) [wantedTime, dt] = [0, 0];
  if (shown.effect.scene.persist && (owed || wantedTime !== undefined))
    repaint(stage, wantedTime ?? stage.time);
  else if (wantedTime !== undefined) stage.seek(wantedTime);
  wantedTime = undefined;
  owed = 0;
  if (dt) advance(stage, dt);
  const turning = stage.ease(elapsed || FRAME);
  if (turning) outdate();
  paint(stage, dt);
  publish(stage);
  return running || turning;
}

function frame(now: number): void {
  requested = false;
  const elapsed = clamp((now - (lastFrame ?? now)) / 1000, 0, LONGEST_FRAME);
  lastFrame = undefined;
  try {
    if (!batch(() => canvas && draw(canvas, elapsed))) return;
    lastFrame = now;
    wake();
  } catch (error) {
    playing.value = false;
    notify(messageOf(error), { lasting: true });
  }
}

export function seek(to: number): void {
  wantedTime = time.value = Math.max(to, 0);
  outdate();
  wake();
}

/** For what the pointer does to the stage. Its points are in CSS pixels times `devicePixelRatio`. */
export function steer(action: (stage: Stage) => void, { movesView = true } = {}): void {
  if (stage) action(stage);
  if (movesView) outdate();
  wake();
}

export function attach(target: HTMLCanvasElement): void {
  canvas = target;
  try {
    renderer = new Renderer(target);
  } catch (error) {
    notify(`There is no preview: ${messageOf(error)}`, { lasting: true });
  }
  new ResizeObserver(() => {
    target.width = Math.max(Math.round(target.clientWidth * devicePixelRatio), 1);
    target.height = Math.max(Math.round(target.clientHeight * devicePixelRatio), 1);
    steer((on) => on.resize(target.width, target.height));
  }).observe(target);
  target.addEventListener('webglcontextrestored', wake);
  compiled.subscribe(wake);
  playing.subscribe(wake);
  openDialog.subscribe(wake);
  background.subscribe(() => steer(() => undefined));
  effect(() => {
    const chosen = seed.value;
    stage?.setSeed(chosen);
    seek(time.peek());
  });
}
