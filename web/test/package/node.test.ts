import { Effect, init, MoteError, project, Stage, World } from 'mote-particles';
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { hashPresets } from './golden.js';
import { EFFECTS, GOLDEN, native, PRESETS, SOURCE } from './support.js';

const DIST = 'node_modules/mote-particles/dist';
const DOT = join(SOURCE, 'bench/effects/dot.png');
const text = (emitter: object, rest = {}) =>
  JSON.stringify({ mote: 1, emitters: [emitter], ...rest });
const one = (emitter: object, rest = {}) =>
  Effect.parse(text({ bursts: [{ count: 1 }], life: 5, ...emitter }, rest));

function near(actual: ArrayLike<number> | undefined, expected: number[]): void {
  const misses = expected.map((value, i) => Math.abs((actual?.[i] ?? NaN) - value));
  assert.ok(Math.max(...misses) < 1e-3, `${JSON.stringify(actual)} is not ${String(expected)}`);
}

assert.throws(() => new World(), /init\(\)/);
await init();

test('every preset gives the native golden hash', async () => {
  assert.deepEqual(await hashPresets(EFFECTS, PRESETS), GOLDEN);
});

test('what a page downloads is under 150 KB gzipped', (t) => {
  const sizes = ['element.js', 'index.js', 'mote.wasm'].map(
    (name) => gzipSync(readFileSync(join(DIST, name)), { level: 9 }).length,
  );
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(total < 150 * 1024, `${total} bytes`);
});

test('schema.json is what "mote schema" prints', () => {
  assert.equal(readFileSync(join(DIST, 'schema.json'), 'utf8'), String(native('schema').stdout));
});

test('a thrown particle follows its parabola, from where and how it was played', () => {
  const forces = [{ type: 'gravity', acceleration: '[0, -g]' }];
  const effect = one({ velocity: [1, 0], forces }, { params: { g: 1 } });
  const world = new World();
  const quarterTurn = [0, 0, Math.SQRT1_2, Math.SQRT1_2] as const;
  world.play(effect, { position: [5, 0, 1], rotation: quarterTurn, params: { g: '2 * 5' } });
  world.step(2);
  near(world.particles()[0]?.position, [5, 1 * 2 - (10 * 2 ** 2) / 2, 1]);
  assert.deepEqual([world.count, world.stats.born, world.emitterCounts()], [1, 1, [1]]);
});

test('errors read as the native ones do, with line and column', () => {
  const faults = [
    '{"mote": 1,\n  "emiters": []}',
    `{"mote": 1, "emitters": [{"é${'ü'.repeat(20)}%s": 1}]}`,
    text({ life: 'sin(' }),
    text({ spread: -0.125 }),
    text({ rate: 1 }).replace('1,', '7,'),
  ];
  for (const fault of faults) {
    writeFileSync('bad.mote.json', fault);
    const [, line, column] =
      /:(\d+):(\d+):/.exec(String(native('check', 'bad.mote.json').stderr)) ?? [];
    assert.throws(() => Effect.parse(fault, { path: 'bad.mote.json' }), {
      message: String(native('check', 'bad.mote.json').stderr).trim(),
      line: Number(line),
      column: Number(column),
    });
  }
});

test('the deepest nesting is refused, and the engine goes on', () => {
  for (const life of ['('.repeat(20_000), '-'.repeat(20_000), 'sin('.repeat(10_000)])
    assert.throws(() => one({ life }), MoteError);
  assert.throws(() => Effect.parse('['.repeat(100_000)), MoteError);
  assert.equal(one({ name: 'fine' }).info.emitters[0]?.name, 'fine');
});

test('textures come from memory or the disk, and stay under the asset root', async () => {
  const textured = (texture: string) => text({ rate: 1, draw: { texture } });
  const asked: string[] = [];
  const read = (path: string) => (asked.push(path), readFileSync(DOT));
  Effect.parse(textured('../art/dot.png'), { path: 'fx/a.mote.json', read });
  assert.throws(() => Effect.parse(textured('../dot.png'), { read }), /outside the asset root/);
  assert.deepEqual(asked, ['art/dot.png']);
  const broken = () => assert.fail('from the reader');
  assert.throws(() => Effect.parse(textured('a.png'), { read: broken }), /from the reader/);

  mkdirSync('fx');
  copyFileSync(DOT, 'a dot.png');
  symlinkSync(DOT, 'fx/link.png');
  const load = (texture: string) => {
    writeFileSync('fx/a.mote.json', `\ufeff${textured(texture)}`);
    return Effect.load('fx/a.mote.json');
  };
  await load('../a dot.png');
  await assert.rejects(load('link.png'), /outside the asset root/);
  await assert.rejects(load('none.png'), { status: 'io', message: /fx\/none\.png/ });
});

test('params are checked, in each of their forms', () => {
  const effect = one({ color: 'tint' }, { params: { tint: '#fff', wind: [0, 0, 0] } });
  const world = new World();
  const instance = world.play(effect);
  assert.deepEqual(effect.parseParam('wind', [1, 2]), [1, 2, 0]);
  assert.deepEqual(effect.parseParam('tint', [1, 0, 1]), [1, 0, 1, 1]);
  assert.throws(() => instance.setParam('tnit', 1), /did you mean 'tint'/);
  assert.throws(() => world.play(effect, { params: { wind: [NaN, 0, 0] } }), /finite/);
  instance.setParam('tint', 'lime');
  world.step(0.1);
  near(instance.particles()[0]?.color, [0, 1, 0, 1]);
  assert.throws(() => world.step(-1), MoteError);
});

test('events name their instance, and a snapshot rolls the world back', () => {
  const world = new World();
  const effect = one({ life: 1, velocity: [3, 0], events: [{ on: 'death', report: 'pop' }] });
  const instance = world.play(effect);
  world.step(0.5);
  const [snapshot, hash] = [world.save(), world.hash()];
  for (let round = 0; round < 2; round++) {
    world.step(1);
    const events = world.events();
    assert.deepEqual(
      events.map((event) => event.name),
      ['pop', 'finished'],
    );
    assert.ok(events.every((event) => event.instance === instance));
    near(events[0]?.position, [3, 0, 0]);
    world.step(0.1);
    assert.equal(instance.move([0, 0]), false);
    world.play(one({}));
    world.restore(snapshot);
    assert.equal(world.hash(), hash);
  }
  assert.throws(() => world.restore(snapshot.slice(0, 20)), MoteError);
});

test('events of an instance are not lost when another takes its slot', () => {
  const world = new World();
  const effect = one({ life: 0.1 });
  const first = world.play(effect);
  world.step(1);
  world.step(1);
  world.play(effect);
  assert.equal(world.events()[0]?.instance, first);
});

test('a draw list gives sprites', () => {
  const world = new World();
  world.play(one({ position: [1, 2, 3], size: [4, 2], color: 'red', draw: { blend: 'add' } }));
  world.step(0.1);
  const { view, batches } = world.draw({ position: [0, 0, 13], fov: 90 });
  const [batch] = batches;
  assert.equal(batch?.blend, 'add');
  near(batch.sprites, [1, 2, 3, 0, 4, 2, 0]);
  assert.deepEqual([...new Uint8Array(batch.sprites.slice(7).buffer)], [255, 0, 0, 255]);
  assert.deepEqual([batch.frames, batch.axes.length], [[0, 0, 1, 1], 0]);
  near(project(view, [1, 2, 3], 200, 100), [105, 40]);
  assert.equal(project(view, [0, 0, 20], 200, 100), undefined);
});

test('a draw list gives a ribbon as triangles', () => {
  const world = new World();
  world.play(one({ bursts: [], rate: 10, velocity: [1, 0], size: 2, draw: { type: 'ribbon' } }));
  world.step(1);
  const { vertices, indices } = world.draw().batches[0]?.ribbons ?? assert.fail('no batch');
  const heights = Array.from(indices, (index) => vertices[index * 6 + 1] ?? NaN);
  near([Math.min(...heights), Math.max(...heights)], [-1, 1]);
});

test('a stage seeks both ways to what stepping gives, and follows the pointer', async () => {
  const effect = await Effect.load(join(EFFECTS, 'campfire.mote.json'));
  const stage = new Stage(effect, { width: 400, height: 200 });
  effect.free();
  for (let frame = 0; frame < 90; frame++) stage.step(1 / 60);
  const stepped = stage.world.hash();
  stage.seek(4);
  assert.notEqual(stage.world.hash(), stepped);
  stage.seek(1.5);
  assert.equal(stage.world.hash(), stepped);
  stage.setParam('heat', 2);
  stage.point(30, 170);
  near(project(stage.view, stage.pointer, 400, 200), [30, 170]);
  stage.reload(one({}));
  near([stage.time, stage.world.count], [1.5, 1]);
});

test('what was freed is refused, and its memory is used again', async () => {
  const source = readFileSync(join(EFFECTS, 'campfire.mote.json'));
  const read = (path: string) => readFileSync(join(EFFECTS, path));
  const probe = new World();
  probe.play(await Effect.load(join(EFFECTS, 'smoke.mote.json')), { prewarm: 1 });
  const memorySize = () => probe.draw().batches[0]?.sprites.buffer.byteLength ?? NaN;
  const sizes = [5, 60].map((rounds) => {
    for (let round = 0; round < rounds; round++) {
      const effect = Effect.parse(source, { read });
      const world = new World();
      const instance = world.play(effect, { params: { heat: 2 } });
      for (const owner of [effect, world, effect, world]) owner.free();
      assert.throws(() => instance.count, /freed/);
      assert.throws(() => new Stage(effect), /freed/);
    }
    return memorySize();
  });
  assert.equal(sizes[1], sizes[0]);
});
