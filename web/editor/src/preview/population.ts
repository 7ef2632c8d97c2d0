import { effect, signal } from '@preact/signals';
import { compiled } from './compile';
import { seed, span } from './player';
import type { Census } from './population.worker';

// An edit reaches the preview first.
const SETTLE_MS = 200;

/** For even moments along the timeline, each emitter's live particles. */
export const population = signal<number[][]>([]);

export function countOnChange(): void {
  const worker = new Worker(new URL('./population.worker.ts', import.meta.url), { type: 'module' });
  let busy = false;
  let waiting: Census | undefined;
  const send = () => {
    if (busy || !waiting) return;
    worker.postMessage(waiting);
    [busy, waiting] = [true, undefined];
  };
  worker.onmessage = ({ data }: MessageEvent<number[][]>) => {
    population.value = data;
    busy = false;
    send();
  };
  effect(() => {
    const census = compiled.value && {
      source: compiled.value.source,
      seed: seed.value,
      span: span.value,
    };
    const timer = setTimeout(() => {
      waiting = census;
      send();
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  });
}
