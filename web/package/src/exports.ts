// The functions of mote.wasm; the build exports those that are declared here. Names that begin
// with mote_ are those of the C headers. A struct argument is passed by its address.

export type Address = number;
/** A C bool: 0 or 1 as a result. */
type Flag = number | boolean;

export interface Exports {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  malloc: (size: number) => Address;
  free: (block: Address) => void;
  web_error: () => void;
  web_error_slot: () => Address;

  web_effect_parse: (text: Address, size: number, path: Address) => Address;
  web_effect_info: (effect: Address) => void;
  web_effect_scene: (effect: Address) => void;
  web_effect_pointer: (effect: Address, time: number) => void;
  web_param_parse: (effect: Address, name: Address, text: Address) => Flag;
  mote_effect_free: (effect: Address) => void;

  web_world_create: (maxParticles: number, maxInstances: number, yDown: Flag) => Address;
  mote_world_destroy: (world: Address) => void;
  mote_world_step: (world: Address, dt: number) => Flag;
  mote_world_reload: (world: Address, old: Address, next: Address, error: Address) => Flag;
  mote_world_save: (world: Address, buffer: Address, capacity: number) => number;
  mote_world_restore: (world: Address, snapshot: Address, size: number, error: Address) => Flag;
  web_stats: (world: Address) => void;
  web_events: (world: Address) => void;

  web_play: (
    world: Address,
    effect: Address,
    position: Address,
    rotation: Address,
    scale: Address,
    seed: number,
    fixedSeed: Flag,
    params: Address,
    paramCount: number,
    layer: number,
    priority: number,
    keep: Flag,
    prewarm: number,
    period: number,
  ) => void;
  mote_exists: (world: Address, instance: Address) => Flag;
  mote_trigger: (world: Address, instance: Address, position: Address) => Flag;
  mote_stop: (world: Address, instance: Address) => Flag;
  mote_start: (world: Address, instance: Address) => Flag;
  mote_kill: (world: Address, instance: Address) => Flag;
  mote_pause: (world: Address, instance: Address, paused: Flag) => Flag;
  mote_set_time_scale: (world: Address, instance: Address, scale: number) => Flag;
  mote_seek: (world: Address, instance: Address, time: number) => Flag;
  mote_time: (world: Address, instance: Address) => number;
  mote_move: (world: Address, instance: Address, position: Address) => Flag;
  mote_rotate: (world: Address, instance: Address, rotation: Address) => Flag;
  mote_teleport: (world: Address, instance: Address, position: Address) => Flag;
  mote_set_scale: (world: Address, instance: Address, scale: Address) => Flag;
  mote_set_param: (
    world: Address,
    instance: Address,
    name: Address,
    to: Address,
    n: number,
  ) => Flag;
  mote_particle_count: (world: Address, instance: Address) => number;
  mote_hash: (world: Address, instance: Address) => bigint;
  web_bounds: (world: Address, instance: Address) => void;
  web_particles: (world: Address, instance: Address) => void;
  web_emitter_runs: (world: Address, instance: Address) => void;

  web_stage_create: (
    effect: Address,
    seed: number,
    params: Address,
    paramCount: number,
    width: number,
    height: number,
    period: number,
    repeat: Flag,
    duration: number,
    maxParticles: number,
  ) => Address;
  mote_stage_destroy: (stage: Address) => void;
  mote_stage_reload: (stage: Address, effect: Address, error: Address) => Flag;
  mote_stage_world: (stage: Address) => Address;
  web_stage_timing: (stage: Address) => void;
  mote_stage_time: (stage: Address) => number;
  mote_stage_finished: (stage: Address) => Flag;
  mote_stage_step: (stage: Address, dt: number) => Flag;
  mote_stage_restart: (stage: Address) => Flag;
  mote_stage_seek: (stage: Address, time: number) => Flag;
  mote_stage_set_seed: (stage: Address, seed: number) => Flag;
  mote_stage_set_param: (stage: Address, param: Address) => Flag;
  mote_stage_point: (stage: Address, x: number, y: number) => Flag;
  mote_stage_release: (stage: Address) => void;
  web_stage_pointer: (stage: Address) => void;
  mote_stage_trigger: (stage: Address) => Flag;
  mote_stage_trigger_at: (stage: Address, x: number, y: number) => Flag;
  mote_stage_resize: (stage: Address, width: number, height: number) => Flag;
  mote_stage_drag: (stage: Address, dx: number, dy: number) => Flag;
  mote_stage_ease: (stage: Address, dt: number) => Flag;
  mote_stage_zoom: (stage: Address, factor: number) => Flag;
  mote_stage_reframe: (stage: Address) => Flag;
  web_stage_view: (stage: Address) => Flag;
  mote_stage_draw: (stage: Address) => Address;

  web_world_draw: (
    world: Address,
    position: Address,
    direction: Address,
    up: Address,
    fov: number,
    height: number,
    nearDistance: number,
    cullAspect: number,
    sortByDepth: Flag,
  ) => Address;
  web_list: (list: Address) => void;

  web_gl_create: (exclusive: Flag, linear: Flag) => Address;
  mote_gl_destroy: (gl: Address) => void;
  mote_gl_prepare: (gl: Address, effect: Address, error: Address) => Flag;
  mote_gl_clear: (gl: Address) => void;
  web_gl_draw: (
    gl: Address,
    list: Address,
    viewProjection: Address,
    oneLayer: Flag,
    layer: number,
    pixelScale: number,
    depthTest: Flag,
    depthTexture: number,
  ) => Flag;
  web_gl_render: (
    gl: Address,
    list: Address,
    effect: Address,
    background: Address,
    dt: number,
    pixelScale: number,
    hidden: Flag,
  ) => Flag;
}
