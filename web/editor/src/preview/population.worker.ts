// Counts each emitter's particles along the timeline, away from the thread that draws.
import { Effect, init, Stage } from 'mote-particles';
import type { Compiled } from './compile';

export interface Census {
  source: Compiled['source'];
  seed: number;
  span: number;
}

const SAMPLES = 160;
const BUDGET_MS = 1500;

/** A row for each moment. A very heavy effect gets only its first rows. */
function count({ source, seed, span }: Census): number[][] {
  const effect = Effect.parse(source.text, {
    path: source.path,
    read: (path) => source.textures[path],
  });
  const stage = new Stage(effect, { seed });
  const deadline = performance.now() + BUDGET_MS;
  const rows = Array.from({ length: SAMPLES + 1 }, () => {
    if (performance.now() > deadline) return [];
    const row = stage.world.emitterCounts();
    stage.step(span / SAMPLES);
    return row;
  });
  stage.free();
  effect.free();
  return rows;
}

const ready = init();
onmessage = ({ data }: MessageEvent<Census>) => {
  // Without counts the timeline only lacks its graphs; the preview reports what is wrong.
  void ready
    .then(() => count(data))
    .catch(() => [])
    .then((rows) => postMessage(rows));
};
