import { MoteError } from './error.js';
import type { Address } from './exports.js';
import { files, readFrom } from './files.js';
import { Arguments, encode, floatsAt, Owned, unlessFreed, wasm, wordsAt } from './memory.js';
import { init, parsing, type ReadFile } from './module.js';
import { checked, reply } from './reply.js';
import type { EffectInfo, Params, ParamValue, Scene, Vec3 } from './types.js';

export interface ParseOptions {
  /** Names the text in errors and anchors its texture paths. */
  path?: string;
  /** Gets normalised paths, which never lead above the folder that `path` starts from. */
  read?: ReadFile;
}

const PARAM_BYTES = 20; // a mote_param_value

/** A compiled effect file. It never changes, so worlds and stages can share it. */
export class Effect {
  readonly info: EffectInfo;
  readonly scene: Scene;
  #owned: Owned | undefined;

  private constructor(address: Address) {
    this.#owned = new Owned(address, () => wasm().mote_effect_free(address));
    this.info = reply(() => wasm().web_effect_info(address)) as EffectInfo;
    this.scene = reply(() => wasm().web_effect_scene(address)) as Scene;
  }

  /** Compiles an effect's text, after `init`. Throws a `MoteError` with the place of a fault. */
  static parse(text: string | Uint8Array, { path, read }: ParseOptions = {}): Effect {
    const bytes = typeof text === 'string' ? encode(text) : text;
    const address = Arguments.for((args) => {
      parsing.read = read;
      return wasm().web_effect_parse(args.bytes(bytes), bytes.length, path ? args.text(path) : 0);
    });
    const { thrown } = parsing;
    parsing.read = parsing.thrown = undefined;
    if (thrown && !address) throw thrown;
    return new Effect(checked(address));
  }

  /** Reads an effect and its textures from a URL or, in Node, a path. */
  static async load(source: string | URL): Promise<Effect> {
    const place = files.place(source);
    const [text] = await Promise.all([readFrom(place, place.path), init()]);
    const fetched = new Map<string, Uint8Array>();
    // Parsing cannot wait, so it starts again after each file that it finds it needs.
    for (;;) {
      const wanted: string[] = [];
      const read = (path: string) => fetched.get(path) ?? void wanted.push(path);
      try {
        return Effect.parse(text, { path: place.path, read });
      } catch (error) {
        if (wanted.length === 0) throw error;
      }
      for (const path of wanted) fetched.set(path, await readFrom(place, path));
    }
  }

  /** The numbers that a value stands for in that param. Throws if it does not suit it. */
  parseParam(name: string, value: ParamValue): number[] {
    if (typeof value !== 'string') {
      const numbers = typeof value === 'number' ? [value] : [...value];
      if (!numbers.every(Number.isFinite)) throw new MoteError(`param "${name}" must be finite`);
      const param = this.info.params.find((known) => known.name === name);
      if (param?.value.length === numbers.length) return numbers;
      value = numbers.join(); // the engine fills in what is left out, or words the error
    }
    return Arguments.for((args) =>
      reply(() => checked(wasm().web_param_parse(this.address, args.text(name), args.text(value)))),
    ) as number[];
  }

  /** Where the scene's "pointer" path puts the effect at that time. */
  pointer(time: number): Vec3 {
    return reply(() => wasm().web_effect_pointer(this.address, time)) as Vec3;
  }

  /** Safe while it plays: worlds and stages keep it for as long as they need it. */
  free(): void {
    this.#owned?.release();
    this.#owned = undefined;
  }

  /** @internal */
  get owned(): Owned {
    return unlessFreed(this.#owned, 'effect');
  }

  /** @internal */
  get address(): Address {
    return this.owned.address;
  }

  /** @internal An array of mote_param_value, and its length. */
  packParams(args: Arguments, params: Params = {}): [Address, number] {
    const entries = Object.entries(params);
    const array = args.space(entries.length * PARAM_BYTES);
    entries.forEach(([name, value], i) => {
      const numbers = this.parseParam(name, value);
      const label = args.text(name);
      const at = array + i * PARAM_BYTES;
      wordsAt(at, 1)[0] = label;
      floatsAt(at + 4, 4)
        .fill(0)
        .set(numbers);
    });
    return [array, entries.length];
  }
}
