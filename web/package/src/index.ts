export { project, type Batch, type DrawList, type Mesh, type Texture } from './draw-list.js';
export { Effect, type ParseOptions } from './effect.js';
export { MoteError, type ErrorStatus } from './error.js';
/** @internal For node.ts. */
export { files } from './files.js';
export type { Instance } from './instance.js';
export { init, type ReadFile } from './module.js';
export type { Population, ReadonlyWorld } from './population.js';
export { Renderer } from './renderer.js';
export type { DrawOptions, RendererOptions, RenderOptions } from './renderer.js';
export { Stage, type StageOptions } from './stage.js';
export type * from './types.js';
export { World, type PlayOptions, type WorldEvent, type WorldOptions } from './world.js';
