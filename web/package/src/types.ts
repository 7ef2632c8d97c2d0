// Plain data of the API. Units are seconds, degrees and any length; x is right and y up.

export type Vec3 = [x: number, y: number, z: number];
/** A point or direction; z defaults to 0. */
export type Vector = readonly [x: number, y: number, z?: number];
export type Quaternion = readonly [x: number, y: number, z: number, w: number];
/** sRGB values from 0 to 1, with straight alpha. */
export type Color = readonly [r: number, g: number, b: number, a: number];
/** A string is read as by `--set`: "gold", "1, 2" or any constant expression. */
export type ParamValue = number | readonly number[] | string;
export type Params = Readonly<Record<string, ParamValue>>;

export interface Box {
  min: Vec3;
  max: Vec3;
}

export interface ParamInfo {
  name: string;
  help: string;
  type: 'number' | 'vector' | 'color';
  /** The default: 1, 3 or 4 numbers. */
  value: number[];
  /** For sliders; infinite when the file gives none. */
  min: number;
  max: number;
}

export interface EmitterInfo {
  name: string;
  /** Live particles per instance: the file's "max" when `capped`, else an estimate. */
  capacity: number;
  capped: boolean;
  /** Stored per particle. */
  bytes: number;
  /** Names of the stored attributes, with spaces between. */
  stored: string;
  drawn: boolean;
}

/** Times are upper bounds at default params, and infinite when there is none. */
export interface EffectInfo {
  description: string;
  emitters: EmitterInfo[];
  params: ParamInfo[];
  emissionTime: number;
  longestLife: number;
  cycle: number;
  prewarm: number;
}

/** How an effect asks to be shown by itself. */
export interface Scene {
  width: number;
  height: number;
  /** 0 when the file gives none. */
  duration: number;
  perspective: boolean;
  hasBackground: boolean;
  /** The canvas is not cleared between frames. */
  persist: boolean;
}

export interface Stats {
  instances: number;
  particles: number;
  born: number;
  /** Births refused by an emitter's "max" or the budget. */
  dropped: number;
  overBudget: number;
  substeps: number;
  bytesInUse: number;
  bytesReserved: number;
}

export interface Particle {
  /** An index into `EffectInfo.emitters`. */
  emitter: number;
  id: number;
  age: number;
  life: number;
  position: Vec3;
  velocity: Vec3;
  width: number;
  height: number;
  rotation: number;
  color: Color;
}

export interface Camera {
  /** The eye, or the centre of an orthographic view. */
  position?: Vector;
  /** Default: along -z. */
  direction?: Vector;
  up?: Vector;
  /** Vertical; without it the camera is orthographic. */
  fov?: number;
  /** Of an orthographic view; default 2. */
  height?: number;
  nearDistance?: number;
  /** Width / height; when set, sprites outside the view are left out. */
  cullAspect?: number;
  sortByDepth?: boolean;
}

/** A camera with its defaults filled in. The axes are unit vectors. */
export interface View {
  eye: Vec3;
  right: Vec3;
  up: Vec3;
  forward: Vec3;
  perspective: boolean;
  /** Of the view; in perspective, at distance 1. */
  halfHeight: number;
  nearDistance: number;
}

export interface Timing {
  /** The effect ends by itself. */
  oneShot: boolean;
  /** When a one-shot's last particle dies; else infinite. */
  length: number;
  /** Until an endless effect has filled up. */
  warmUp: number;
  /** Worth showing; above 0. */
  duration: number;
}
