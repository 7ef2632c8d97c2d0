// The rows of "bench/run web": the package in Node, beside three.quarks.
import { Effect, init, World } from 'mote-particles';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { particleCost, quickest, row } from './measure.js';
import { quarksFountain } from './quarks.js';

const SOURCE = fileURLToPath(new URL('../..', import.meta.url));
const FOUNTAINS = { '100': 100, '10k': 10_000, '100k': 100_000, '1M': 1_000_000 };
const MOST_FOR_PEER = 100_000; // a million would need over a gigabyte
const PRESET_FRAMES = 120;

function filesIn(folder: string, pattern: RegExp): [name: string, bytes: Buffer][] {
  const names = readdirSync(join(SOURCE, folder)).filter((name) => pattern.test(name));
  return names.map((name) => [name, readFileSync(join(SOURCE, folder, name))]);
}

function frameOf(world: World, dt: number): void {
  world.step(dt);
  world.draw();
}

async function timeFountains(): Promise<void> {
  const effect = await Effect.load(join(SOURCE, 'bench/effects/fountain.mote.json'));
  for (const [label, count] of Object.entries(FOUNTAINS)) {
    const world = new World();
    world.play(effect, { params: { count } });
    const cost = particleCost({ frame: (dt) => frameOf(world, dt), count: () => world.count });
    world.free();
    row(`FOUNTAIN ${label}`, 'mote', cost, 'ns');
    if (count <= MOST_FOR_PEER)
      row(`FOUNTAIN ${label}`, 'three.quarks', particleCost(quarksFountain(count)), 'ns');
  }
}

function timePresets(): void {
  const read = (path: string) => readFileSync(join(SOURCE, 'effects', path));
  const costs = filesIn('effects', /\.mote\.json$/).map(([, text]) => {
    const load = quickest(() => Effect.parse(text, { read }).free(), 0);
    const effect = Effect.parse(text, { read });
    const play = quickest(() => {
      const world = new World();
      world.play(effect);
      for (let frame = 0; frame < PRESET_FRAMES; frame++) frameOf(world, 1 / 60);
      world.free();
    }, 0);
    effect.free();
    return { 'Loading a preset': load, 'A frame of a preset': play / PRESET_FRAMES };
  });
  for (const workload of ['A frame of a preset', 'Loading a preset'] as const) {
    const sorted = costs.map((cost) => cost[workload]).sort((a, b) => a - b);
    row(`${workload}, median`, 'mote', sorted[sorted.length >> 1] ?? NaN, 'ms');
    row(`${workload}, slowest`, 'mote', Math.max(...sorted), 'ms');
  }
}

console.log(`# Node ${process.versions.node}`);
await init();
await timeFountains();
timePresets();
const sizes = filesIn('web/package/dist', /^(index\.js|element\.js|mote\.wasm)$/).map(
  ([, bytes]) => execFileSync('gzip', ['-9'], { input: bytes }).length,
);
row('Download, gzipped', 'mote', sizes.reduce((sum, size) => sum + size) / 1000, 'kB');
