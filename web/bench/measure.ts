const SECONDS = 0.5;
const LEAST_ROUNDS = 10;
const PARTICLES_A_ROUND = 100_000;
const WARM_UP_STEP = 0.1;

export interface Player {
  frame(dt: number): void;
  count(): number;
}

export function row(workload: string, engine: string, value: number, unit: string): void {
  console.log([workload, engine, value.toPrecision(4), unit].join('\t'));
}

/** Milliseconds for the quickest of several calls. */
export function quickest(call: () => void, seconds = SECONDS): number {
  let best = Infinity;
  const end = performance.now() + 1000 * seconds;
  for (let round = 0; round < LEAST_ROUNDS || performance.now() < end; round++) {
    const start = performance.now();
    call();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

/** Nanoseconds for a particle in a frame, once the fountain has filled up. */
export function particleCost(player: Player): number {
  for (let time = 0; time < 3; time += WARM_UP_STEP) player.frame(WARM_UP_STEP);
  const frames = Math.ceil(PARTICLES_A_ROUND / player.count() - 0.5) || 1;
  const round = quickest(() => {
    for (let frame = 0; frame < frames; frame++) player.frame(1 / 60);
  }, 4 * SECONDS);
  return (round * 1e6) / (frames * player.count());
}
