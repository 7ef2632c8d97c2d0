import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { EFFECT, makeRoot, Server, SOURCE } from './server.js';

const PNG = readFileSync(join(SOURCE, 'bench/effects/dot.png'));
const CREATE = { 'If-None-Match': '*' };
const REQUESTS = [
  ['GET', ''],
  ['GET', 'api/session'],
  ['GET', 'api/files'],
  ['GET', 'api/file?path=a.mote.json'],
  ['PUT', 'api/file?path=b.mote.json'],
  ['POST', 'api/export?path=a.mote.json&output=a.png&size=8x8'],
] as const;

test('every request needs the token, our Host, and no other Origin', async (t) => {
  const root = makeRoot(t, { 'a.mote.json': EFFECT });
  const server = await Server.start(t, root);
  const { pathname: prefix, port, origin } = server.address;
  const nearly = prefix.replace(/.\/$/, (last) => (last === '0/' ? '1/' : '0/'));
  const foreign: Record<string, string>[] = [
    { Host: `example.test:${port}` },
    { Host: `127.0.0.1.example.test:${port}` },
    { Host: `example.test:${port}`, Origin: `http://example.test:${port}` },
    { Origin: 'http://example.test' },
    { Origin: `${origin}0` },
    { Origin: 'null' },
  ];
  for (const [method, target] of REQUESTS) {
    for (const start of ['/', nearly, `${prefix.slice(0, 9)}/`]) {
      const answer = await server.ask(method, start + target, { headers: CREATE });
      assert.equal(answer.status, 403, start + target);
      assert.ok(!answer.text.includes(prefix));
    }
    for (const headers of foreign) {
      const answer = await server.ask(method, target, { headers: { ...CREATE, ...headers } });
      assert.equal(answer.status, 403, JSON.stringify(headers));
    }
  }
  assert.deepEqual(readdirSync(root), ['a.mote.json']);

  const ours = { ...CREATE, Host: `localhost:${port}`, Origin: `http://localhost:${port}` };
  for (const [method, target] of REQUESTS)
    assert.equal((await server.ask(method, target, { headers: ours })).status, 200, target);
});

test('nothing outside the root is read or written', async (t) => {
  const root = makeRoot(t, {
    'a.mote.json': EFFECT,
    '../out.mote.json': EFFECT,
    '../out.png': PNG,
  });
  symlinkSync('..', join(root, 'up'));
  symlinkSync('../out.mote.json', join(root, 'link.mote.json'));
  symlinkSync('../gone.mote.json', join(root, 'dangling.mote.json'));
  symlinkSync('../out.png', join(root, 'link.png'));
  execFileSync('mkfifo', [join(root, 'pipe.mote.json')]);
  const server = await Server.start(t, root);
  const { version } = await server.read('a.mote.json');
  const paths = ['../out', 'x/../../out', join(root, '../out'), '..\\out', 'up/out', 'up/new/new'];
  for (const path of [...paths, 'link', 'dangling', 'pipe', 'a.mote.json\0']) {
    const file = `${path}.mote.json`;
    assert.equal((await server.read(file)).status, 403, path);
    assert.equal((await server.save(file, '{}')).status, 403, path);
    assert.equal((await server.save(file, '{}', version)).status, 403, path);
  }
  for (const path of [...paths, 'link']) {
    const query = `path=a.mote.json&size=8x8&overwrite&output=${encodeURIComponent(path)}.png`;
    assert.equal((await server.ask('POST', `api/export?${query}`)).status, 403, path);
    const body = JSON.stringify({ mote: 1, emitters: [{ draw: { texture: `${path}.png` } }] });
    const answer = await server.ask('POST', 'api/export?path=a.mote.json&output=a.png', { body });
    assert.match(answer.text, /cannot read|outside the asset root|is absolute/, path);
  }
  assert.equal((await server.ask('GET', '../../out.mote.json')).status, 404);
  assert.deepEqual(await server.json('api/files'), {
    effects: ['a.mote.json'],
    foreign: [],
    textures: [],
  });
  assert.deepEqual(readdirSync(join(root, '..')), ['out.mote.json', 'out.png', 'root']);
  assert.equal(readFileSync(join(root, '../out.mote.json'), 'utf8'), EFFECT);
  assert.deepEqual(readFileSync(join(root, '../out.png')), PNG);
});

test('inside the root, only effects, textures and sheets are read or written', async (t) => {
  const others = { '.env': 'private', 'keys.json': '"private"', 'fake.png': 'private' };
  const root = makeRoot(t, { ...others, 'a.mote.json': EFFECT, 'colors.txt': '#123456' });
  symlinkSync('keys.json', join(root, 'alias.mote.json'));
  const server = await Server.start(t, root);
  for (const path of [...Object.keys(others), 'alias.mote.json']) {
    assert.equal((await server.read(path)).status, 403, path);
    assert.equal((await server.save(path, PNG, '"0"')).status, 403, path);
    assert.doesNotMatch((await server.ask('GET', `api/import?path=${path}`)).text, /private/);
    const rendered = await server.ask('POST', `api/export?path=${path}&output=a.png`);
    assert.doesNotMatch(rendered.text, /private|files/);
  }
  for (const path of ['run.sh', 'package.json', 'script.png'])
    assert.equal((await server.save(path, '{}')).status, 403, path);
  for (const query of ['output=a.sh', 'output=-', 'output=a.gif&palette=colors.txt', 'root=..'])
    assert.equal((await server.ask('POST', `api/export?path=a.mote.json&${query}`)).status, 400);
  assert.equal(readdirSync(root).length, 6);
});
