// What a renderer of your own draws. Use a list before the next call to the engine:
// its arrays are views of the engine's memory.
import type { Address } from './exports.js';
import { bytesAt, floatsAt, wasm, wordsAt } from './memory.js';
import { replies } from './reply.js';
import type { Vector, View } from './types.js';

const SPRITE_FLOATS = 8;
const AXES_FLOATS = 8;
const VERTEX_FLOATS = 6;

export interface Texture {
  /** Equal for equal pixels: a key for your texture cache. */
  id: number;
  width: number;
  height: number;
  /** Premultiplied RGBA, in rows from the top. */
  readonly pixels: Uint8Array;
}

export interface Mesh {
  /** 24 bytes each: x, y, z, u, v, then RGBA as four bytes. */
  vertices: Float32Array;
  indices: Uint32Array;
}

export interface Batch {
  layer: number;
  blend: 'alpha' | 'add' | 'premultiplied' | 'multiply' | 'screen';
  nearest: boolean;
  texture: Texture;
  /** u0, v0, u1 and v1 of each frame of the texture. */
  frames: number[];
  /** 32 bytes each: x, y, z, rotation, width, height, frame, then RGBA as four bytes. */
  readonly sprites: Float32Array;
  /** For sprites that are planes in 3D, 32 bytes each: right, unused, up, unused. Else empty. */
  readonly axes: Float32Array;
  /** Triangles, when there are no sprites. */
  readonly ribbons: Mesh;
}

export interface DrawList {
  view: View;
  /** In drawing order. */
  batches: Batch[];
}

type RawBatch = Pick<Batch, 'layer' | 'blend' | 'nearest' | 'frames'> &
  Record<'pixels' | 'sprites' | 'axes' | 'vertices' | 'indices', Address> &
  Record<'textureId' | 'width' | 'height' | 'spriteCount' | 'vertexCount' | 'indexCount', number>;

function readBatch(raw: RawBatch): Batch {
  const { layer, blend, nearest, frames, width, height } = raw;
  return {
    layer,
    blend,
    nearest,
    frames,
    texture: {
      id: raw.textureId,
      width,
      height,
      get pixels() {
        return bytesAt(raw.pixels, width * height * 4);
      },
    },
    get sprites() {
      return floatsAt(raw.sprites, raw.spriteCount * SPRITE_FLOATS);
    },
    get axes() {
      return floatsAt(raw.axes, raw.axes && raw.spriteCount * AXES_FLOATS);
    },
    get ribbons() {
      return {
        vertices: floatsAt(raw.vertices, raw.vertexCount * VERTEX_FLOATS),
        indices: wordsAt(raw.indices, raw.indexCount),
      };
    },
  };
}

export function readList(list: Address): DrawList {
  const [view, ...batches] = replies(() => wasm().web_list(list)) as [View, ...RawBatch[]];
  return { view, batches: batches.map(readBatch) };
}

/** Where a point shows, in pixels from a picture's top left corner; undefined behind the eye. */
export function project(
  view: View,
  [x, y, z = 0]: Vector,
  width: number,
  height: number,
): [x: number, y: number] | undefined {
  const along = (axis: View['up']) =>
    (x - view.eye[0]) * axis[0] + (y - view.eye[1]) * axis[1] + (z - view.eye[2]) * axis[2];
  const depth = view.perspective ? along(view.forward) : 1;
  if (view.perspective && depth < view.nearDistance) return undefined;
  const scale = height / 2 / (view.halfHeight * depth);
  return [width / 2 + along(view.right) * scale, height / 2 - along(view.up) * scale];
}
