import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { EFFECT, makeRoot, mote, Server, SOURCE } from './server.js';

const SMALL = 'size=32x32&duration=0.1&seed=3&set=pace%3D2';
const ENDLESS = 'api/export?path=a.mote.json&output=long.gif&size=64x64&duration=20000';

interface Line {
  done?: number;
  total?: number;
  files?: string[];
}

const linesOf = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Line);

test('every format has the bytes that "mote render" gives', async (t) => {
  const root = makeRoot(t, { 'a.mote.json': EFFECT });
  const server = await Server.start(t, root);
  const formats = ['apng', 'gif', 'webp', 'mp4', 'mov', 'webm'];
  const cases: [string, string, string[]][] = [
    ...formats.map((type): [string, string, string[]] => [`a.${type}`, SMALL, [`a.${type}`]]),
    ['still.png', 'size=32x32&at=1&palette=red,%2300f', ['still.png']],
    ['still.exr', 'size=32x32&at=1', ['still.exr']],
    ['f%02d.png', SMALL, ['f00.png', 'f01.png', 'f02.png']],
    ['sheet.png', `${SMALL}&pack&background=transparent`, ['sheet.png', 'sheet.json']],
  ];
  mkdirSync(join(root, 'cli'));
  for (const [output, options, files] of cases) {
    const query = `path=unsaved.mote.json&output=new/out/${encodeURIComponent(output)}&${options}`;
    const lines = linesOf((await server.ask('POST', `api/export?${query}`, { body: EFFECT })).text);
    const paths = files.map((file) => `new/out/${file}`);
    assert.deepEqual(lines.pop()?.files, paths);
    assert.ok(lines.length > 0 && lines.every((line) => line.total), 'progress');

    const flags = [...new URLSearchParams(options)].map(([k, v]) => (v ? `--${k}=${v}` : `--${k}`));
    assert.equal(mote(root, 'render', 'a.mote.json', '-o', `cli/${output}`, ...flags).status, 0);
    for (const file of files) {
      const { bytes } = await server.read(`new/out/${file}`);
      assert.ok(bytes.equals(readFileSync(join(root, 'cli', file))), file);
    }
  }
});

test('an export replaces a file only when told to', async (t) => {
  const root = makeRoot(t, { 'a.mote.json': EFFECT, 'a.gif': 'old', 'f2.png': 'old' });
  const server = await Server.start(t, root);
  const render = (query: string) =>
    server.ask('POST', `api/export?path=a.mote.json&${SMALL}&${query}`);
  assert.equal((await render('output=a.gif')).status, 409);
  assert.match((await render('output=f%25d.png')).text, /f2.png already exists/);
  assert.match((await render('output=a.mote.png&sheet&overwrite')).text, /"error"/);
  assert.deepEqual(readdirSync(root), ['a.gif', 'a.mote.json', 'f2.png']);
  assert.equal(readFileSync(join(root, 'a.gif'), 'utf8'), 'old');
  await render('output=a.gif&overwrite');
  assert.match(readFileSync(join(root, 'a.gif'), 'latin1'), /^GIF89a/);
});

test('textures are found from the effect, and faults come with their place', async (t) => {
  const dot = readFileSync(join(SOURCE, 'bench/effects/dot.png'));
  const server = await Server.start(t, makeRoot(t, { 'art/dot.png': dot }));
  const render = (body: string, options = '') =>
    server.ask('POST', `api/export?path=fx/a.mote.json&output=a.png&size=8x8${options}`, { body });
  const fault = JSON.parse((await render('{"mote": 1,\n  "emiters": []}')).text) as object;
  assert.deepEqual({ ...fault, error: '' }, { error: '', line: 2, column: 3 });
  assert.match((await render(EFFECT, '&fps=fast')).text, /--fps needs a number/);
  assert.match((await render(EFFECT, '&loop=no')).text, /--loop takes no value/);
  assert.match((await render(EFFECT, '&set=peace%3D1')).text, /did you mean .pace./);
  const textured = EFFECT.replace('"size"', '"draw": { "texture": "../art/dot.png" }, "size"');
  assert.deepEqual(linesOf((await render(textured)).text).pop()?.files, ['a.png']);
});

test('hanging up or stopping cancels an export, and leaves nothing', async (t) => {
  const root = makeRoot(t, { 'a.mote.json': EFFECT });
  const server = await Server.start(t, root);
  const first = await server.open('POST', ENDLESS);
  assert.equal(linesOf(String(await once(first, 'data')))[0]?.total, 600_000);
  assert.equal((await server.read('a.mote.json')).status, 200);
  first.destroy();

  const second = await server.open('POST', ENDLESS); // starts when the first has ended
  assert.equal(second.statusCode, 200);
  second.on('error', () => undefined).resume();
  server.child.kill('SIGTERM');
  await once(server.child, 'exit');
  assert.deepEqual(readdirSync(root), ['a.mote.json']);
});
