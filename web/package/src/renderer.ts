import type { Effect } from './effect.js';
import { MoteError } from './error.js';
import type { Address } from './exports.js';
import { wasm, type Arguments } from './memory.js';
import { checked } from './reply.js';
import type { Stage } from './stage.js';
import type { Camera, Color } from './types.js';
import { Context } from './webgl.js';
import type { World } from './world.js';

export interface RendererOptions {
  /** `draw` blends in linear light: your target is float or sRGB. */
  linear?: boolean;
}

export interface RenderOptions {
  /** Seconds since the last picture, for a canvas that fades. */
  dt?: number;
  /** In place of the scene's. */
  background?: Color | 'transparent' | undefined;
  /** Multiplies lengths that the effect gives in pixels: pass `devicePixelRatio`. */
  pixelScale?: number;
  /** Paint a persistent canvas only. */
  hidden?: boolean;
}

export interface DrawOptions {
  /** Yours, column-major, for the same camera. Default: the camera's own view. */
  viewProjection?: ArrayLike<number>;
  /** Only the instances of this layer. */
  layer?: number;
  pixelScale?: number;
  /** Against the bound depth buffer. Needs `viewProjection`. */
  depthTest?: boolean;
  /** Your scene's depth, for soft particles. Needs `viewProjection`. */
  depthTexture?: WebGLTexture;
}

function contextOf(canvas: HTMLCanvasElement | OffscreenCanvas): WebGL2RenderingContext {
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  if (!gl) throw new MoteError('this canvas cannot give a WebGL 2 context', 'unsupported');
  return gl;
}

/**
 * The native OpenGL renderer on WebGL 2. Given a canvas, it owns and fills it. Given your context,
 * it draws into the bound framebuffer's viewport and leaves the state as it found it.
 * It draws nothing while the context is lost, and goes on when that is restored.
 */
export class Renderer {
  readonly gl: WebGL2RenderingContext;
  readonly #ownsCanvas: boolean;
  readonly #linear: boolean;
  readonly #listening = new AbortController();
  #native: { address: Address; context: Context } | undefined;

  constructor(
    target: HTMLCanvasElement | OffscreenCanvas | WebGL2RenderingContext,
    { linear = false }: RendererOptions = {},
  ) {
    this.#ownsCanvas = 'getContext' in target;
    this.gl = 'getContext' in target ? contextOf(target) : target;
    this.#linear = linear;
    const lose = (event: Event) => {
      if (this.#ownsCanvas) event.preventDefault(); // asks for the context back
      this.#destroy();
    };
    this.gl.canvas.addEventListener('webglcontextlost', lose, { signal: this.#listening.signal });
  }

  /** A whole picture: the scene's background, the particles and the post effects. */
  render(stage: Stage, options: RenderOptions = {}): void {
    const { background, dt = 0, pixelScale = 1, hidden = false } = options;
    if (!hidden) this.#wipe();
    this.#call((renderer, args) =>
      wasm().web_gl_render(
        renderer,
        wasm().mote_stage_draw(stage.address),
        stage.effectAddress,
        background ? args.floats(background === 'transparent' ? [] : background, 4) : 0,
        dt,
        pixelScale,
        hidden,
      ),
    );
  }

  /** Blends a world's particles over what is there. */
  draw(world: World, camera: Camera = {}, options: DrawOptions = {}): void {
    const { viewProjection, layer, pixelScale = 1, depthTest = false, depthTexture } = options;
    this.#call((renderer, args, context) =>
      wasm().web_gl_draw(
        renderer,
        world.listAddress(camera),
        viewProjection ? args.floats(viewProjection, 16) : 0,
        layer !== undefined,
        layer ?? 0,
        pixelScale,
        depthTest,
        context.borrow(depthTexture ?? null),
      ),
    );
  }

  /** Compiles an effect's shaders and uploads its textures now, not when it is first drawn. */
  prepare(effect: Effect): void {
    this.#call((renderer) =>
      wasm().mote_gl_prepare(renderer, effect.address, wasm().web_error_slot()),
    );
  }

  /** Wipes a persistent canvas, as a change of size does. */
  clear(): void {
    if (this.#native) wasm().mote_gl_clear(this.#native.address);
  }

  free(): void {
    this.#listening.abort();
    this.#destroy();
  }

  #wipe(): void {
    if (this.#ownsCanvas) this.gl.clear(this.gl.COLOR_BUFFER_BIT);
  }

  #call(call: (renderer: Address, args: Arguments, context: Context) => number | boolean): void {
    const { gl } = this;
    if (this.#listening.signal.aborted) throw new MoteError('this renderer has been freed');
    if (gl.isContextLost()) return;
    if (this.#ownsCanvas) gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    const { address, context } = (this.#native ??= this.#create());
    const succeeded = context.use((args) => call(address, args, context));
    checked(succeeded || gl.isContextLost());
  }

  #create(): { address: Address; context: Context } {
    const context = new Context(this.gl);
    const address = context.use(() => wasm().web_gl_create(this.#ownsCanvas, this.#linear));
    return { address: checked(address), context };
  }

  #destroy(): void {
    const native = this.#native;
    this.#native = undefined;
    native?.context.use(() => wasm().mote_gl_destroy(native.address));
  }
}
