import type { Effect } from './effect.js';
import type { Address } from './exports.js';
import { wasm } from './memory.js';
import { Population } from './population.js';
import type { ParamValue, Quaternion, Vector } from './types.js';

type Setter = (world: Address, instance: Address, value: Address) => number | boolean;

/** One number scales all three axes; a pair leaves z as it is. */
export const scaleFactors = (scale: number | Vector): Vector =>
  typeof scale === 'number' ? [scale, scale, scale] : [scale[0], scale[1], scale[2] ?? 1];

/** A playing effect. Once it has gone, or when given a bad number, its methods return false. */
export class Instance extends Population {
  /** @internal */
  constructor(
    worldAddress: () => Address,
    handle: [number, number],
    /** What it plays; `World.reload` changes it. */
    public effect: Effect,
  ) {
    super(worldAddress, handle);
  }

  #set(setter: Setter, values: ArrayLike<number | undefined>): boolean {
    return !!this.call((world, instance, args) => setter(world, instance, args.floats(values, 4)));
  }

  get exists(): boolean {
    return !!this.call(wasm().mote_exists);
  }

  get time(): number {
    return this.call(wasm().mote_time);
  }

  /** Spread over the next step, so that births lie evenly along the way. */
  move(position: Vector): boolean {
    return this.#set(wasm().mote_move, position);
  }

  /** A jump: no births on the way, no inherited speed, and ribbons break. */
  teleport(position: Vector): boolean {
    return this.#set(wasm().mote_teleport, position);
  }

  rotate(rotation: Quaternion): boolean {
    return this.#set(wasm().mote_rotate, rotation);
  }

  setScale(scale: number | Vector): boolean {
    return this.#set(wasm().mote_set_scale, scaleFactors(scale));
  }

  /** Throws if the effect has no such param, or the value does not suit it. */
  setParam(name: string, value: ParamValue): boolean {
    const values = this.effect.parseParam(name, value);
    return !!this.call((world, instance, args) =>
      wasm().mote_set_param(
        world,
        instance,
        args.text(name),
        args.floats(values, 4),
        values.length,
      ),
    );
  }

  /** Fires one more cycle there. Earlier ones play on. */
  trigger(position: Vector): boolean {
    return this.#set(wasm().mote_trigger, position);
  }

  /** No more births; the living play on. */
  stop(): boolean {
    return !!this.call(wasm().mote_stop);
  }

  start(): boolean {
    return !!this.call(wasm().mote_start);
  }

  /** Gone at once, with no event. */
  kill(): boolean {
    return !!this.call(wasm().mote_kill);
  }

  pause(paused = true): boolean {
    return !!this.call((world, instance) => wasm().mote_pause(world, instance, paused));
  }

  setTimeScale(scale: number): boolean {
    return !!this.call((world, instance) => wasm().mote_set_time_scale(world, instance, scale));
  }

  /** Clears the instance and replays it in place up to that time. */
  seek(time: number): boolean {
    return !!this.call((world, instance) => wasm().mote_seek(world, instance, time));
  }
}
