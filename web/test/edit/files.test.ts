import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { EFFECT, makeRoot, Server, SOURCE } from './server.js';

const PNG = readFileSync(join(SOURCE, 'bench/effects/dot.png'));

test('saving replaces the file all at once, and keeps its permissions', async (t) => {
  const root = makeRoot(t, { 'a.mote.json': EFFECT });
  const file = join(root, 'a.mote.json');
  chmodSync(file, 0o640);
  const before = statSync(file);
  const server = await Server.start(t, root, 'a.mote.json');
  const text = `\ufeff// Ünïcode\r\n${EFFECT}`;
  const saved = await server.save('a.mote.json', text, (await server.read('a.mote.json')).version);
  assert.equal(saved.status, 200);
  assert.equal(readFileSync(file, 'utf8'), text);
  assert.notEqual(statSync(file).ino, before.ino);
  assert.equal(statSync(file).mode, before.mode);
  assert.equal((await server.ask('HEAD', 'api/file?path=a.mote.json')).version, saved.version);
  assert.deepEqual(readdirSync(root), ['a.mote.json']);
});

test('a change on disk is never overwritten unseen', async (t) => {
  const root = makeRoot(t, { 'a.mote.json': EFFECT });
  const file = join(root, 'a.mote.json');
  const server = await Server.start(t, root);
  const { version } = await server.read('a.mote.json');
  const theirs = EFFECT.replace('60', '70');
  writeFileSync(file, theirs);
  const conflict = await server.save('a.mote.json', 'mine', version);
  assert.equal(conflict.status, 409);
  assert.equal((await server.save('a.mote.json', 'mine')).status, 409);
  assert.equal((await server.save('a.mote.json', 'mine', '*')).status, 409);
  assert.equal((await server.ask('PUT', 'api/file?path=a.mote.json', { body: 'x' })).status, 428);
  assert.equal(readFileSync(file, 'utf8'), theirs);

  const racers = ['1', '2', '3', '4'].map((n) => server.save('a.mote.json', n, conflict.version));
  const statuses = (await Promise.all(racers)).map((answer) => answer.status);
  assert.equal(readFileSync(file, 'utf8'), String(statuses.indexOf(200) + 1));
  assert.deepEqual(statuses.sort(), [200, 409, 409, 409]);

  rmSync(file);
  assert.match((await server.save('a.mote.json', 'mine', version)).text, /removed/);
  assert.equal((await server.read('a.mote.json')).status, 404);
});

test('a body that is cut short or too large saves nothing', async (t) => {
  const root = makeRoot(t);
  const { address } = await Server.start(t, root);
  for (const [length, status] of [
    [100, 400],
    [2 ** 30, 413],
  ] as const) {
    const socket = connect(Number(address.port), address.hostname);
    socket.end(
      `PUT ${address.pathname}api/file?path=a.mote.json HTTP/1.1\r\nHost: ${address.host}\r\n` +
        `If-None-Match: *\r\nContent-Length: ${length}\r\n\r\n{`,
    );
    assert.match(String(await once(socket, 'data')), new RegExp(`^HTTP/1.1 ${status}`));
    socket.destroy();
  }
  assert.deepEqual(readdirSync(root), []);
});

test('new files get their folders, and are listed', async (t) => {
  const root = makeRoot(t, { '.git/x.mote.json': '', 'node_modules/y.png': PNG, 'z.json': '{}' });
  const server = await Server.start(t, root);
  const effect = 'fx/<b> "ü" 100%+&.mote.json';
  assert.equal((await server.save(effect, EFFECT)).status, 200);
  assert.equal((await server.save('art/new/Dot.PNG', PNG)).status, 200);
  assert.equal(readFileSync(join(root, effect), 'utf8'), EFFECT);
  assert.deepEqual((await server.read('art/new/Dot.PNG')).bytes, PNG);
  assert.deepEqual(await server.json('api/files'), {
    effects: [effect],
    foreign: [],
    textures: ['art/new/Dot.PNG'],
  });
});
