// Pictures of the presets for the gallery, drawn by the engine on one shared canvas.
import { Effect, Renderer, Stage } from 'mote-particles';
import { presetTexture, type Preset } from '../files/presets';
import { typicalMoment } from './player';

export const THUMBNAIL = { width: 320, height: 200 };

const STEP = 1 / 30;

let shared: { canvas: OffscreenCanvas; renderer: Renderer } | undefined;
const textures = new Map<string, Uint8Array>();
const stills = new Map<Preset, ImageBitmap>();

async function load(preset: Preset): Promise<Effect> {
  const missing: string[] = [];
  const read = (path: string) => {
    if (!textures.has(path)) missing.push(path);
    return textures.get(path);
  };
  try {
    return Effect.parse(preset.text, { read });
  } catch (error) {
    const [path] = missing;
    const bytes = path && (await presetTexture(path));
    if (!bytes) throw error;
    textures.set(path, bytes);
    return load(preset);
  }
}

async function stageOf(preset: Preset): Promise<Stage> {
  const effect = await load(preset);
  const stage = new Stage(effect, { ...THUMBNAIL, repeat: true });
  effect.free();
  return stage;
}

function render(stage: Stage, dt: number, hidden = false): OffscreenCanvas {
  if (!shared) {
    const canvas = new OffscreenCanvas(THUMBNAIL.width, THUMBNAIL.height);
    shared = { canvas, renderer: new Renderer(canvas) };
  }
  if (!stage.time) shared.renderer.clear();
  stage.step(dt);
  shared.renderer.render(stage, { dt, hidden });
  return shared.canvas;
}

function show(target: HTMLCanvasElement, picture: CanvasImageSource): void {
  const context = target.getContext('2d');
  context?.reset();
  context?.drawImage(picture, 0, 0);
}

async function stillOf(preset: Preset): Promise<ImageBitmap> {
  const stage = await stageOf(preset);
  const moment = typicalMoment(stage);
  if (stage.effect.scene.persist) while (stage.time < moment) render(stage, STEP, true);
  else stage.seek(moment);
  const still = render(stage, STEP).transferToImageBitmap();
  stage.free();
  return still;
}

// One at a time, with a frame between, so that the gallery answers while it fills.
let queue: Promise<unknown> = Promise.resolve();

export function drawStill(preset: Preset, target: HTMLCanvasElement): Promise<void> {
  const drawn = queue.then(async () => {
    if (!stills.has(preset)) await new Promise(requestAnimationFrame);
    if (!target.isConnected) return;
    const still = stills.get(preset) ?? (await stillOf(preset));
    stills.set(preset, still);
    show(target, still);
  });
  queue = drawn.catch(() => undefined);
  return drawn;
}

/** Plays for as long as `wanted` holds. */
export async function animate(preset: Preset, target: HTMLCanvasElement, wanted: () => boolean) {
  const stage = await stageOf(preset);
  if (!stage.timing.oneShot) stage.seek(typicalMoment(stage));
  for (let last = performance.now(); target.isConnected && wanted();) {
    const now = performance.now();
    show(target, render(stage, Math.min((now - last) / 1000, 0.1)));
    last = now;
    await new Promise(requestAnimationFrame);
  }
  stage.free();
  await drawStill(preset, target);
}
