import { readList, type DrawList } from './draw-list.js';
import type { Effect } from './effect.js';
import { MoteError } from './error.js';
import type { Address } from './exports.js';
import { Instance, scaleFactors } from './instance.js';
import { Arguments, bytesAt, unlessFreed, wasm } from './memory.js';
import { ReadonlyWorld } from './population.js';
import { accepted, checked, replies } from './reply.js';
import type { Camera, Params, Quaternion, Vec3, Vector } from './types.js';

export interface WorldOptions {
  /** The budget; past it, instances of the lowest priority lose theirs first. */
  maxParticles?: number;
  maxInstances?: number;
  /** Your y axis points down the screen; effects look the same. */
  yDown?: boolean;
}

export interface PlayOptions {
  position?: Vector;
  rotation?: Quaternion;
  scale?: number | Vector;
  /** Default: 1, 2, 3, ... by play. */
  seed?: number;
  params?: Params;
  /** Batches come in order of layer, so that you can draw between them. */
  layer?: number;
  priority?: number;
  /** The instance outlives its "finished" event, until `kill`. */
  keep?: boolean;
  /** Seconds already played. */
  prewarm?: number;
  /** Makes births, randomness and noise repeat exactly after this long. */
  period?: number;
}

export interface WorldEvent {
  kind: 'birth' | 'death' | 'collision' | 'timer' | 'condition' | 'finished';
  /** The object that `play` returned; undefined if thousands have ended since it did. */
  instance: Instance | undefined;
  /** The event's "report" name, or "finished". */
  name: string;
  /** On the instance's clock. */
  time: number;
  particle: number;
  position: Vec3;
  velocity: Vec3;
  normal: Vec3;
}

type RawEvent = Omit<WorldEvent, 'instance'> & { index: number; generation: number };

/** Ended instances, which unread events and snapshots may still name. */
const REMEMBERED = 4096;

/** Plays any number of effects, for a game that has its own camera and clock. */
export class World extends ReadonlyWorld {
  #address: Address;
  /** By handle, oldest first. */
  readonly #instances = new Map<string, Instance>();
  #forgetAt = 2 * REMEMBERED;

  constructor({ maxParticles = 0, maxInstances = 0, yDown = false }: WorldOptions = {}) {
    super(() => unlessFreed(this.#address, 'world'));
    this.#address = checked(wasm().web_world_create(maxParticles, maxInstances, yDown));
  }

  /** Throws if the world is full or an option is invalid. */
  play(effect: Effect, options: PlayOptions = {}): Instance {
    const { seed, layer = 0, priority = 0, keep = false, prewarm = 0, period = 0 } = options;
    const handle = Arguments.for((args) => {
      const params = effect.packParams(args, options.params);
      return replies(() =>
        wasm().web_play(
          this.worldAddress(),
          effect.address,
          args.floats(options.position, 3),
          args.floats(options.rotation, 4),
          args.floats(scaleFactors(options.scale ?? 1), 3),
          seed ?? 0,
          seed !== undefined,
          ...params,
          layer,
          priority,
          keep,
          prewarm,
          period,
        ),
      );
    }) as [number, number];
    if (handle.every((part) => part === 0))
      throw new MoteError('cannot play the effect: the world is full, or an option is invalid');
    const instance = new Instance(this.worldAddress, handle, effect);
    this.#instances.set(handle.join(), instance);
    if (this.#instances.size > this.#forgetAt) this.#forgetEnded();
    return instance;
  }

  #forgetEnded(): void {
    const ended = [...this.#instances].filter(([, instance]) => !instance.exists);
    for (const [key] of ended.slice(0, -REMEMBERED)) this.#instances.delete(key);
    this.#forgetAt = 2 * this.#instances.size;
  }

  /** Advances by any number of seconds. */
  step(dt: number): void {
    accepted(wasm().mote_world_step(this.worldAddress(), dt), 'step');
  }

  /** Takes the events that have happened since the last call, oldest first. */
  events(): WorldEvent[] {
    const raw = replies(() => wasm().web_events(this.worldAddress())) as RawEvent[];
    return raw.map(({ index, generation, ...event }) => ({
      ...event,
      instance: this.#instances.get([index, generation].join()),
    }));
  }

  /** For a renderer of your own; `Renderer.draw` needs no list. */
  draw(camera: Camera = {}): DrawList {
    return readList(this.listAddress(camera));
  }

  /** Instances of `old` go on as `next`, replayed to their time, with their params. */
  reload(old: Effect, next: Effect): void {
    const error = wasm().web_error_slot();
    checked(wasm().mote_world_reload(this.worldAddress(), old.address, next.address, error));
    for (const instance of this.#instances.values())
      if (instance.effect === old) instance.effect = next;
  }

  /** A snapshot, for rollback. */
  save(): Uint8Array {
    const size = wasm().mote_world_save(this.worldAddress(), 0, 0);
    return Arguments.for((args) => {
      const buffer = args.space(size);
      wasm().mote_world_save(this.worldAddress(), buffer, size);
      return bytesAt(buffer, size).slice();
    });
  }

  /** Takes a snapshot of this release, whose effects this world has played. */
  restore(snapshot: Uint8Array): void {
    Arguments.for((args) => {
      const error = wasm().web_error_slot();
      const bytes = args.bytes(snapshot);
      checked(wasm().mote_world_restore(this.worldAddress(), bytes, snapshot.length, error));
    });
  }

  free(): void {
    wasm().mote_world_destroy(this.#address);
    this.#address = 0;
  }

  /** @internal */
  listAddress(camera: Camera): Address {
    return Arguments.for((args) =>
      wasm().web_world_draw(
        this.worldAddress(),
        args.floats(camera.position, 3),
        args.floats(camera.direction, 3),
        args.floats(camera.up, 3),
        camera.fov ?? 0,
        camera.height ?? 0,
        camera.nearDistance ?? 0,
        camera.cullAspect ?? 0,
        camera.sortByDepth ?? false,
      ),
    );
  }
}
