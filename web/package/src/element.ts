// <mote-effect src="fire.mote.json">: importing this module defines the element.
import { Effect, Renderer, Stage, type Params } from './index.js';

const STYLE = `
  :host { display: inline-block; position: relative; width: var(--width, 300px); max-width: 100%;
          aspect-ratio: var(--aspect, 2); }
  :host([hidden]) { display: none; }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; }`;
const LONGEST_FRAME = 0.1; // seconds; a longer stall is not made up

// A page that is rendered on a server imports this module too, and has no DOM.
const Base = 'HTMLElement' in globalThis ? HTMLElement : (Object as unknown as typeof HTMLElement);

/** Plays an effect with its scene while it is in sight. Fires "load", or "error" with the cause. */
export class MoteEffectElement extends Base {
  static readonly observedAttributes = ['src', 'seed', 'params', 'once', 'paused', 'transparent'];

  readonly #shadow = this.attachShadow({ mode: 'open' });
  readonly #natural = new CSSStyleSheet();
  readonly #sight = new IntersectionObserver((entries) => {
    this.#inSight = entries.at(-1)?.isIntersecting ?? false;
    if (!this.#inSight) this.#dropCanvas();
    this.#wake();
  });
  readonly #size = new ResizeObserver(() => this.#wake());
  #renderer: Renderer | undefined;
  #stage: Stage | undefined;
  #loads = 0;
  #inSight = false;
  #awaitsFrame = false;
  #lastTime: number | undefined;

  constructor() {
    super();
    const style = new CSSStyleSheet();
    style.replaceSync(STYLE);
    this.#shadow.adoptedStyleSheets = [style, this.#natural];
    this.addEventListener('pointermove', (event) => this.#follow(event));
    this.addEventListener('pointerdown', (event) => this.#follow(event)?.trigger());
    this.addEventListener('pointerleave', () => {
      if (this.hasAttribute('follow')) this.#stage?.release();
    });
  }

  get src(): string {
    return this.getAttribute('src') ?? '';
  }

  set src(source: string) {
    this.setAttribute('src', source);
  }

  /** There from "load" until the element leaves the page or loads again. */
  get stage(): Stage | undefined {
    return this.#stage;
  }

  connectedCallback(): void {
    this.#sight.observe(this);
    this.#size.observe(this);
    void this.#load();
  }

  disconnectedCallback(): void {
    this.#sight.disconnect();
    this.#size.disconnect();
    this.#loads++;
    this.#show(undefined);
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after || !this.isConnected) return;
    if (name === 'params' && this.#stage) this.#report(() => this.#applyParams());
    else if (name !== 'paused' && name !== 'transparent') void this.#load();
    this.#wake();
  }

  #params(): Params {
    const pairs = (this.getAttribute('params') ?? '').split(';').filter((pair) => pair.trim());
    return Object.fromEntries(
      pairs.map((pair) => {
        const [name = '', ...value] = pair.split('=');
        return [name.trim(), value.join('=')];
      }),
    );
  }

  #applyParams(): void {
    const defaults = this.#stage?.effect.info.params.map(({ name, value }) => [name, value]) ?? [];
    const params = { ...(Object.fromEntries(defaults) as Params), ...this.#params() };
    for (const [name, value] of Object.entries(params)) this.#stage?.setParam(name, value);
  }

  async #load(): Promise<void> {
    const load = ++this.#loads;
    await Promise.resolve(); // attributes that are set together load once
    if (load !== this.#loads) return;
    let effect: Effect | undefined;
    try {
      effect = this.src ? await Effect.load(this.src) : undefined;
      if (load === this.#loads) this.#show(effect);
    } catch (error) {
      if (load !== this.#loads) return;
      this.#show(undefined);
      this.#fail(error as Error);
    } finally {
      if (effect !== this.#stage?.effect) effect?.free();
    }
  }

  #show(effect: Effect | undefined): void {
    this.#stage?.effect.free();
    this.#stage?.free();
    this.#stage = undefined;
    this.#dropCanvas();
    if (!effect) return;
    const { width, height } = effect.scene;
    this.#natural.replaceSync(`:host { --width: ${width}px; --aspect: ${width / height} }`);
    this.#stage = new Stage(effect, {
      seed: Number(this.getAttribute('seed') ?? 1),
      params: this.#params(),
      repeat: !this.hasAttribute('once'),
    });
    const { oneShot, warmUp, duration } = this.#stage.timing;
    if (this.#isStill()) this.#stage.seek(oneShot ? duration / 3 : warmUp);
    this.#wake();
    this.dispatchEvent(new Event('load'));
  }

  #addCanvas(): Renderer {
    const canvas = document.createElement('canvas');
    canvas.addEventListener('webglcontextrestored', () => this.#wake());
    this.#shadow.replaceChildren(canvas);
    return new Renderer(canvas);
  }

  // A page may have only a few contexts, so an element holds one only while it is in sight.
  #dropCanvas(): void {
    this.#renderer?.free();
    this.#renderer?.gl.getExtension('WEBGL_lose_context')?.loseContext();
    this.#renderer = undefined;
    this.#shadow.replaceChildren();
  }

  #isStill(): boolean {
    return this.hasAttribute('paused') || matchMedia('(prefers-reduced-motion: reduce)').matches;
  }

  #follow(event: PointerEvent): Stage | undefined {
    if (!this.hasAttribute('follow')) return undefined;
    this.#stage?.point(event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio);
    return this.#stage;
  }

  #wake(): void {
    if (this.#awaitsFrame) return;
    this.#awaitsFrame = true;
    requestAnimationFrame((now) => {
      this.#awaitsFrame = false;
      this.#report(() => this.#draw(now / 1000));
    });
  }

  #draw(now: number): void {
    const dt = Math.min(now - (this.#lastTime ?? now), LONGEST_FRAME);
    this.#lastTime = undefined;
    const width = Math.round(this.clientWidth * devicePixelRatio);
    const height = Math.round(this.clientHeight * devicePixelRatio);
    const stage = this.#stage;
    if (!stage || !this.#inSight || !width || !height) return;
    const renderer = (this.#renderer ??= this.#addCanvas());
    const { canvas } = renderer.gl;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    stage.resize(width, height);
    stage.step(dt);
    const background = this.hasAttribute('transparent') ? 'transparent' : undefined;
    renderer.render(stage, { dt, background, pixelScale: devicePixelRatio });
    if (this.#isStill()) return;
    this.#lastTime = now;
    this.#wake();
  }

  #report(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#fail(error as Error);
    }
  }

  #fail(error: Error): void {
    const event = new ErrorEvent('error', { error, message: error.message, cancelable: true });
    if (this.dispatchEvent(event)) console.error(`<mote-effect>: ${error.message}`);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'mote-effect': MoteEffectElement;
  }
}

if ('customElements' in globalThis && !customElements.get('mote-effect'))
  customElements.define('mote-effect', MoteEffectElement);
