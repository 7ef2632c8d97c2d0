// The OpenGL ES 3.0 functions that the C renderer imports, on top of WebGL 2.
import type { Address } from './exports.js';
import { Arguments, bytesAt, encode, floatsAt, textAt, wordsAt } from './memory.js';

type GL = WebGL2RenderingContext;

const GL_EXTENSIONS = 0x1f03;
const FLOAT_EXTENSIONS = [
  'EXT_color_buffer_float',
  'EXT_color_buffer_half_float',
  'EXT_float_blend',
];

/** A context, with numbers for its objects as OpenGL has. */
export class Context {
  readonly objects = new Map<number, object>();
  readonly extensions: string;
  /** Numbers of the host's own objects, which last for one call. */
  readonly #borrowed: number[] = [];
  #last = 0;

  constructor(readonly gl: GL) {
    this.extensions = FLOAT_EXTENSIONS.filter((name) => gl.getExtension(name)).join(' ');
  }

  add(object: object | null): number {
    if (!object) return 0;
    this.objects.set(++this.#last, object);
    return this.#last;
  }

  borrow(object: object | null): number {
    const name = this.add(object);
    this.#borrowed.push(name);
    return name;
  }

  /** Makes this context current for one call into the renderer. */
  use<T>(call: (args: Arguments) => T): T {
    return Arguments.for((args) => {
      current = { context: this, args };
      gl = this.gl;
      try {
        return call(args);
      } finally {
        for (const name of this.#borrowed.splice(0)) this.objects.delete(name);
      }
    });
  }
}

let current: { context: Context; args: Arguments };
let gl: GL;

// WebGL's object types are all empty interfaces, and it takes null for OpenGL's 0.
const object = (name: number) => (current.context.objects.get(name) ?? null) as object;
const add = (created: object | null) => current.context.add(created);

function take(name: number): object {
  const taken = object(name);
  current.context.objects.delete(name);
  return taken;
}

const generator = (create: () => object | null) => (count: number, names: Address) => {
  for (let i = 0; i < count; i++) wordsAt(names, count)[i] = add(create());
};

const deleter = (destroy: (doomed: object) => void) => (count: number, names: Address) => {
  for (const name of wordsAt(names, count)) destroy(take(name));
};

function numbersOf(parameter: number): number[] {
  const value = gl.getParameter(parameter) as number | boolean | object | null;
  if (typeof value !== 'object') return [Number(value)];
  if (value && Symbol.iterator in value) return Array.from(value as Iterable<unknown>, Number);
  return [current.context.borrow(value)];
}

function writeLog(log: string | null, capacity: number, target: Address): void {
  const bytes = encode(log ?? '').subarray(0, capacity - 1);
  bytesAt(target, capacity).fill(0).set(bytes);
}

function pixelsAt(pixels: Address, type: number): ArrayBufferView | null {
  if (!pixels) return null;
  return (type === gl.FLOAT ? floatsAt : type === gl.UNSIGNED_BYTE ? bytesAt : wordsAt)(pixels);
}

type Image = [
  target: number,
  level: number,
  internal: number,
  w: number,
  h: number,
  border: number,
];

// These two settings are WebGL's own, so the C renderer knows nothing of them.
function texImage2D(...args: [...Image, format: number, type: number, pixels: Address]): void {
  const [target, level, internal, width, height, border, format, type, pixels] = args;
  const set = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL].filter((setting) =>
    gl.getParameter(setting),
  );
  for (const setting of set) gl.pixelStorei(setting, false);
  const source = pixelsAt(pixels, type);
  gl.texImage2D(target, level, internal, width, height, border, format, type, source);
  for (const setting of set) gl.pixelStorei(setting, true);
}

/** Those that take numbers only, and have the same name in WebGL. */
const DIRECT = [
  'activeTexture',
  'blendColor',
  'blendEquationSeparate',
  'blendFuncSeparate',
  'checkFramebufferStatus',
  'colorMask',
  'depthMask',
  'disable',
  'drawArrays',
  'drawArraysInstanced',
  'drawElements',
  'enable',
  'enableVertexAttribArray',
  'isEnabled',
  'pixelStorei',
  'vertexAttribDivisor',
  'vertexAttribPointer',
  'viewport',
] as const;

type Import = (...args: number[]) => unknown;

const direct = DIRECT.map((name): [string, Import] => [
  `gl${name.charAt(0).toUpperCase()}${name.slice(1)}`,
  (...args) => (gl[name] as Import)(...args),
]);

export const glImports: Record<string, Import> = {
  ...Object.fromEntries(direct),

  glGenBuffers: generator(() => gl.createBuffer()),
  glGenFramebuffers: generator(() => gl.createFramebuffer()),
  glGenSamplers: generator(() => gl.createSampler()),
  glGenTextures: generator(() => gl.createTexture()),
  glGenVertexArrays: generator(() => gl.createVertexArray()),
  glDeleteBuffers: deleter((buffer) => gl.deleteBuffer(buffer)),
  glDeleteFramebuffers: deleter((framebuffer) => gl.deleteFramebuffer(framebuffer)),
  glDeleteSamplers: deleter((sampler) => gl.deleteSampler(sampler)),
  glDeleteTextures: deleter((texture) => gl.deleteTexture(texture)),
  glDeleteVertexArrays: deleter((array) => gl.deleteVertexArray(array)),
  glBindBuffer: (target, name) => gl.bindBuffer(target, object(name)),
  glBindFramebuffer: (target, name) => gl.bindFramebuffer(target, object(name)),
  glBindSampler: (unit, name) => gl.bindSampler(unit, object(name)),
  glBindTexture: (target, name) => gl.bindTexture(target, object(name)),
  glBindVertexArray: (name) => gl.bindVertexArray(object(name)),

  glBufferData(target, size, data, usage) {
    if (data) gl.bufferData(target, bytesAt(data, size), usage);
    else gl.bufferData(target, size, usage);
  },
  glBufferSubData: (target, at, size, data) => gl.bufferSubData(target, at, bytesAt(data, size)),
  glTexImage2D: texImage2D,
  glSamplerParameteri: (name, key, value) => gl.samplerParameteri(object(name), key, value),
  glFramebufferTexture2D: (target, attachment, kind, name, level) =>
    gl.framebufferTexture2D(target, attachment, kind, object(name), level),
  glReadPixels: (x, y, width, height, format, type, pixels) =>
    gl.readPixels(x, y, width, height, format, type, pixelsAt(pixels, type)),

  glCreateShader: (stage) => add(gl.createShader(stage)),
  glShaderSource: (name, count, parts) =>
    gl.shaderSource(object(name), Array.from(wordsAt(parts, count), (at) => textAt(at)).join('')),
  glCompileShader: (name) => gl.compileShader(object(name)),
  glDeleteShader: (name) => gl.deleteShader(take(name)),
  glCreateProgram: () => add(gl.createProgram()),
  glAttachShader: (program, shader) => gl.attachShader(object(program), object(shader)),
  glLinkProgram: (name) => gl.linkProgram(object(name)),
  glUseProgram: (name) => gl.useProgram(object(name)),
  glDeleteProgram: (name) => gl.deleteProgram(take(name)),
  glGetUniformLocation: (name, uniform) =>
    add(gl.getUniformLocation(object(name), textAt(uniform))) || -1,
  glUniform1i: (location, value) => gl.uniform1i(object(location), value),
  glUniform4fv: (location, count, at) => gl.uniform4fv(object(location), floatsAt(at, count * 4)),

  glGetIntegerv: (parameter, target) => wordsAt(target).set(numbersOf(parameter)),
  glGetFloatv: (parameter, target) => floatsAt(target).set(numbersOf(parameter)),
  glGetProgramiv: (name, parameter, target) =>
    wordsAt(target).set([Number(gl.getProgramParameter(object(name), parameter))]),
  glGetShaderInfoLog: (name, capacity, _length, target) =>
    writeLog(gl.getShaderInfoLog(object(name)), capacity, target),
  glGetProgramInfoLog: (name, capacity, _length, target) =>
    writeLog(gl.getProgramInfoLog(object(name)), capacity, target),
  glGetString: (name) =>
    current.args.text(
      name === GL_EXTENSIONS ? current.context.extensions : String(gl.getParameter(name)),
    ),
};
