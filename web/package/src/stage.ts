import { readList, type DrawList } from './draw-list.js';
import type { Effect } from './effect.js';
import type { Address } from './exports.js';
import { Arguments, unlessFreed, wasm, type Owned } from './memory.js';
import { ReadonlyWorld } from './population.js';
import { accepted, checked, reply } from './reply.js';
import type { Params, ParamValue, Timing, Vec3, View } from './types.js';

export interface StageOptions {
  /** Default 1. */
  seed?: number;
  params?: Params;
  /** Of the picture; default: the scene's size. */
  width?: number;
  height?: number;
  /** A one-shot starts again when it has finished. */
  repeat?: boolean;
  /** The effect, the pointer path and the orbit repeat after this long. */
  period?: number;
  /** Seconds that will be shown, if more than the effect's own timing says. */
  duration?: number;
  maxParticles?: number;
}

/**
 * Plays one effect as its "scene" says, as `mote play` and `mote render` do. Points of the picture
 * are in pixels from its top left corner.
 */
export class Stage {
  /** For counts and particles. */
  readonly world = new ReadonlyWorld(() => wasm().mote_stage_world(this.address));
  #address: Address;
  #effect: Effect;
  #owned: Owned;

  constructor(effect: Effect, options: StageOptions = {}) {
    const { seed = 1, width = 0, height = 0, period = 0, repeat = false, duration = 0 } = options;
    this.#address = Arguments.for((args) =>
      checked(
        wasm().web_stage_create(
          effect.address,
          seed,
          ...effect.packParams(args, options.params),
          width,
          height,
          period,
          repeat,
          duration,
          options.maxParticles ?? 0,
        ),
      ),
    );
    this.#effect = effect;
    this.#owned = effect.owned.share();
  }

  get effect(): Effect {
    return this.#effect;
  }

  /** Goes on with another effect, at the same time, with the params that still apply. */
  reload(effect: Effect): void {
    checked(wasm().mote_stage_reload(this.address, effect.address, wasm().web_error_slot()));
    const before = this.#owned;
    this.#effect = effect;
    this.#owned = effect.owned.share();
    before.release();
  }

  get timing(): Timing {
    return reply(() => wasm().web_stage_timing(this.address)) as Timing;
  }

  get time(): number {
    return wasm().mote_stage_time(this.address);
  }

  /** Nothing is alive or pending. */
  get finished(): boolean {
    return !!wasm().mote_stage_finished(this.address);
  }

  step(dt: number): void {
    accepted(wasm().mote_stage_step(this.address, dt), 'step');
  }

  restart(): void {
    accepted(wasm().mote_stage_restart(this.address), 'restart');
  }

  /** Either way. Gives what a restart and steps of 1/60 s give, resuming from checkpoints. */
  seek(time: number): void {
    accepted(wasm().mote_stage_seek(this.address, time), `seek to ${time}`);
  }

  /** Restarts. */
  setSeed(seed: number): void {
    accepted(wasm().mote_stage_set_seed(this.address, seed), 'set the seed');
  }

  /** Takes effect at once, and lasts through restarts and reloads. */
  setParam(name: string, value: ParamValue): void {
    Arguments.for((args) => {
      const [param] = this.#effect.packParams(args, { [name]: value });
      accepted(wasm().mote_stage_set_param(this.address, param), `set "${name}"`);
    });
  }

  /** The effect leaves the scene's pointer path and follows this point, until `release`. */
  point(x: number, y: number): void {
    accepted(wasm().mote_stage_point(this.address, x, y), 'point there');
  }

  release(): void {
    wasm().mote_stage_release(this.address);
  }

  /** Where the effect is, in the world. */
  get pointer(): Vec3 {
    return reply(() => wasm().web_stage_pointer(this.address)) as Vec3;
  }

  /** Fires one more cycle at the pointer. */
  trigger(): void {
    accepted(wasm().mote_stage_trigger(this.address), 'trigger');
  }

  triggerAt(x: number, y: number): void {
    accepted(wasm().mote_stage_trigger_at(this.address, x, y), 'trigger there');
  }

  resize(width: number, height: number): void {
    accepted(wasm().mote_stage_resize(this.address, width, height), `resize to ${width}x${height}`);
  }

  /** Orbits by half a degree a pixel. The camera gets there through `ease`. */
  drag(dx: number, dy: number): void {
    accepted(wasm().mote_stage_drag(this.address, dx, dy), 'drag');
  }

  /** Call once a frame with the real time passed, also while paused. True while it moves. */
  ease(dt: number): boolean {
    return !!wasm().mote_stage_ease(this.address, dt);
  }

  /** Above 1 magnifies. */
  zoom(factor: number): void {
    accepted(wasm().mote_stage_zoom(this.address, factor), `zoom by ${factor}`);
  }

  /** Undoes dragging and zooming, and frames the effect anew. */
  reframe(): void {
    accepted(wasm().mote_stage_reframe(this.address), 'reframe');
  }

  get view(): View {
    return reply(() => checked(wasm().web_stage_view(this.address))) as View;
  }

  /** For a renderer of your own; `Renderer.render` needs no list. */
  draw(): DrawList {
    return readList(wasm().mote_stage_draw(this.address));
  }

  free(): void {
    if (!this.#address) return;
    wasm().mote_stage_destroy(this.#address);
    this.#address = 0;
    this.#owned.release();
  }

  /** @internal */
  get address(): Address {
    return unlessFreed(this.#address, 'stage');
  }

  /** @internal Valid also after the effect's own `free`. */
  get effectAddress(): Address {
    return this.#owned.address;
  }
}
