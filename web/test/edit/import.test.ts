import assert from 'node:assert/strict';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeRoot, mote, Server, SOURCE } from './server.js';

interface Imported {
  text: string;
  path: string;
  textures: { path: string; base64: string }[];
}

const FOREIGN = ['behaviors.json', 'fire.binary.plist', 'flares.p', 'orbit.pex', 'whirl.json'];

test('a foreign effect, converted and saved, draws what the original draws', async (t) => {
  const root = makeRoot(t);
  cpSync(join(SOURCE, 'tests/import/files'), join(root, 'old'), { recursive: true });
  const server = await Server.start(t, root, 'old/orbit.pex');
  assert.equal((await server.json('api/session')).foreign, true);
  assert.equal((await server.save('old/orbit.pex', '{}', '"0"')).status, 403);
  const listed = (await server.json('api/files')).foreign as string[];
  const picture = (path: string) =>
    mote(root, 'render', path, '--at=0.5', '--size=32x32', '-o', '-').stdout;

  for (const source of FOREIGN.map((name) => `old/${name}`)) {
    assert.ok(listed.includes(source), source);
    const before = readdirSync(join(root, 'old'));
    const imported = (await server.json(`api/import?path=${source}`)) as unknown as Imported;
    assert.deepEqual(readdirSync(join(root, 'old')), before);
    for (const { path, base64 } of imported.textures) {
      const bytes = Buffer.from(base64, 'base64');
      await server.save(path, bytes);
      assert.deepEqual((await server.read(path)).bytes, bytes, path);
    }
    assert.equal((await server.save(imported.path, imported.text)).status, 200);
    assert.ok(new Set(picture(source)).size > 2, source);
    assert.equal(picture(imported.path), picture(source), source);
  }
});

test('--texture gives the opened effect its image', async (t) => {
  const root = makeRoot(t);
  cpSync(join(SOURCE, 'tests/import/files'), join(root, 'old'), { recursive: true });
  const args = ['orbit.pex', '--root', '..', '--texture', 'red.png'];
  const server = await Server.start(t, join(root, 'old'), ...args);
  assert.match(String((await server.json('api/import?path=old/orbit.pex')).text), /red\.png/);
});
