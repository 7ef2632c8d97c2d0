import type { Address } from './exports.js';
import { Arguments, wasm } from './memory.js';
import { replies, reply } from './reply.js';
import type { Box, Particle, Stats } from './types.js';

/** The particles of a world, or of one instance in it. */
export class Population {
  /** @internal */
  constructor(
    /** @internal */ readonly worldAddress: () => Address,
    /** @internal */ readonly handle: readonly [index: number, generation: number] = [0, 0],
  ) {}

  /** @internal */
  protected call<T>(call: (world: Address, instance: Address, args: Arguments) => T): T {
    return Arguments.for((args) => call(this.worldAddress(), args.words(this.handle), args));
  }

  get count(): number {
    return this.call((world, instance) => wasm().mote_particle_count(world, instance));
  }

  /** Copies of all live particles, emitter by emitter, in birth order. For tools, not drawing. */
  particles(): Particle[] {
    return replies(() => this.call(wasm().web_particles)) as Particle[];
  }

  /** Live particles by the emitter's index, up to the last emitter that has any. */
  emitterCounts(): number[] {
    const counts: number[] = [];
    const runs = replies(() => this.call(wasm().web_emitter_runs)) as [number, number][];
    for (const [emitter, count] of runs) counts[emitter] = (counts[emitter] ?? 0) + count;
    return Array.from(counts, (count?: number) => count ?? 0);
  }

  /** A box that holds all that is drawn; undefined when nothing is. */
  bounds(): Box | undefined {
    return reply(() => this.call(wasm().web_bounds)) as Box | undefined;
  }

  /** A digest of the particles, equal on every machine and to that of the C library. */
  hash(): bigint {
    return BigInt.asUintN(64, this.call(wasm().mote_hash));
  }
}

/** A world that can be read but not changed. */
export class ReadonlyWorld extends Population {
  get stats(): Stats {
    return reply(() => wasm().web_stats(this.worldAddress())) as Stats;
  }
}
