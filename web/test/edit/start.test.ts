import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { EFFECT, makeRoot, mote, Server } from './server.js';

test('the first line is a loopback address with a fresh token, and serves the editor', async (t) => {
  const root = makeRoot(t);
  const [first, second] = await Promise.all([Server.start(t, root), Server.start(t, root)]);
  assert.match(first.address.href, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  assert.notEqual(first.address.pathname, second.address.pathname);
  const page = await first.ask('GET', '');
  assert.equal(page.headers['content-type'], 'text/html');
  assert.equal(page.headers['referrer-policy'], 'no-referrer');
  const script = /<script[^>]* src="\.\/([^"]+)"/.exec(page.text)?.[1] ?? 'none';
  assert.match((await first.ask('GET', script)).headers['content-type'] ?? '', /javascript/);
});

test('the browser gets a private page that leads to the address, unless --no-open is given', async (t) => {
  const root = makeRoot(t, { 'bin/xdg-open': '#!/bin/sh\necho "$1" >>"$OPENED"\n' });
  chmodSync(join(root, 'bin/xdg-open'), 0o755);
  const opened = join(root, 'opened');
  const env = { PATH: join(root, 'bin'), OPENED: opened };
  const quiet = await Server.run(t, root, ['--no-open'], env);
  assert.equal((await quiet.json('api/session')).ffmpeg, false);
  const server = await Server.run(t, root, [], env);
  const log = () => (existsSync(opened) ? readFileSync(opened, 'utf8') : '');
  for (let tries = 0; tries < 500 && !log(); tries++) await sleep(20);
  const page = log().trimEnd();
  assert.ok(!page.includes(server.address.pathname.slice(1, -1)));
  assert.equal(statSync(page).mode & 0o777, 0o600);
  assert.ok(readFileSync(page, 'utf8').includes(`url=${server.address.href}"`));
  server.child.kill('SIGINT');
  await once(server.child, 'exit');
  assert.ok(!existsSync(page));
});

test('the asset root is the working directory, or the folder of an effect outside it', async (t) => {
  const root = makeRoot(t, { 'fx/a.mote.json': EFFECT, 'other/plain.json': EFFECT });
  const cases = [
    [root, ['fx/a.mote.json'], root, 'fx/a.mote.json', null],
    [join(root, 'other'), ['../fx/a.mote.json'], join(root, 'fx'), 'a.mote.json', null],
    [join(root, 'fx'), ['a.mote.json', '--root', '..'], root, 'fx/a.mote.json', null],
    [root, ['fx/new.mote.json'], root, 'fx/new.mote.json', null],
    [root, ['other/plain.json'], root, 'other/plain.json', null],
    [root, ['fire'], root, null, 'fire'],
  ] as const;
  for (const [cwd, args, ...expected] of cases) {
    const server = await Server.start(t, cwd, ...args);
    const session = await server.json('api/session');
    assert.deepEqual([session.root, session.path, session.preset], expected);
    if (expected[1] && !expected[1].includes('new'))
      assert.equal((await server.read(expected[1])).text, EFFECT);
  }
});

test('what cannot be edited is refused with its cause', async (t) => {
  const root = makeRoot(t, { 'notes.txt': 'milk', 'fx/a.mote.json': EFFECT, 'b/c.txt': '' });
  const { port } = (await Server.start(t, root)).address;
  const cases = [
    [['fier'], /did you mean .fire./],
    [['notes.txt'], /not an effect/],
    [['./fx'], /not a plain file/],
    [['nowhere/a.mote.json'], /No such file/],
    [['fx/a.mote.json', '--root', 'b'], /outside the asset root/],
    [['--port', port], /cannot listen/],
  ] as const;
  for (const [args, message] of cases) {
    const { status, stdout, stderr } = mote(root, 'edit', '--no-open', '--port', '0', ...args);
    assert.deepEqual([status, stdout], [1, '']);
    assert.match(stderr, message);
  }
});

test('Ctrl-C ends it cleanly', async (t) => {
  const server = await Server.start(t, makeRoot(t));
  server.child.kill('SIGINT');
  assert.deepEqual(await once(server.child, 'exit'), [0, null]);
});
