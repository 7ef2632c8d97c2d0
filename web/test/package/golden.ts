// The calls of tests/portable/hash_presets.c, for Node and for pages.
import { Effect, World } from 'mote-particles';

const ROUNDS = 4;
const STEPS = [1 / 60, 1 / 144, 0.1, 1 / 30, 0.013, 0.35];

const combine = (digest: bigint, next: bigint) =>
  BigInt.asUintN(64, (digest ^ next) * 0x100000001b3n + (digest >> 32n));
const line = (digest: bigint, name: string) => `${digest.toString(16).padStart(16, '0')} ${name}`;

function play(effect: Effect): bigint {
  const world = new World();
  const instance = world.play(effect, { position: effect.pointer(0), seed: 7, keep: true });
  let digest = 0n;
  let time = 0;
  for (let round = 0; round < ROUNDS; round++) {
    for (const dt of STEPS) {
      instance.move(effect.pointer((time += dt)));
      world.step(dt);
    }
    digest = combine(digest, instance.hash());
  }
  world.free();
  return digest;
}

export async function hashPresets(folder: string, names: string[]): Promise<string[]> {
  const lines: string[] = [];
  let all = 0n;
  for (const name of names) {
    const effect = await Effect.load(`${folder}/${name}`);
    const digest = play(effect);
    effect.free();
    lines.push(line(digest, name));
    all = combine(all, digest);
  }
  return [...lines, line(all, 'all')];
}
