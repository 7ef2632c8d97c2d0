import type {} from 'mote-particles/element';
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { chromium, type Page } from 'playwright-core';
import { EFFECTS, GOLDEN, native, PRESETS } from './support.js';

const IMPORTS = {
  'mote-particles': '/node_modules/mote-particles/dist/index.js',
  three: '/node_modules/three/build/three.module.js',
};
const HEAD = `<!doctype html><link rel="icon" href="data:,">
  <script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
  <script type="module" src="/node_modules/mote-particles/dist/element.js"></script>`;
const SQUARE = JSON.stringify({
  mote: 1,
  params: { tint: '#f00' },
  emitters: [{ rate: 20, color: 'tint', draw: { shape: 'square' } }],
  scene: { size: [80, 40], background: '#00f', camera: { height: 2 } },
});

const server = createServer((request, response) => {
  const path = decodeURIComponent(new URL(request.url ?? '', 'http://localhost').pathname);
  const type = path === '/' ? 'text/html' : path.endsWith('.js') ? 'text/javascript' : 'text/plain';
  const file = path.startsWith('/effects/') ? join(EFFECTS, '..', path) : join('.', path);
  const made = { '/': HEAD, '/square.mote.json': SQUARE }[path];
  (made ? Promise.resolve(made) : readFile(file)).then(
    (body) => response.writeHead(200, { 'Content-Type': type }).end(body),
    () => response.writeHead(404).end(),
  );
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
});
after(async () => {
  await browser.close();
  server.close();
});

/** Also fails on any exception in the page, and on any error of WebGL. */
function pageTest(name: string, run: (page: Page) => Promise<void>): void {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 200, height: 200 } });
    page.setDefaultTimeout(120_000);
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (line) => /INVALID_/.test(line.text()) && faults.push(line.text()));
    try {
      await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
      await run(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}

/** The colour that the user sees at a point of the page. */
async function colorAt(page: Page, x: number, y: number): Promise<number[]> {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return page.evaluate(async (bytes) => {
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context?.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    return [...(context?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
  }, Array.from(png));
}

pageTest('every preset gives the native golden hash in a page', async (page) => {
  const lines = await page.evaluate(
    async (names) => (await import('./golden.js')).hashPresets('effects', names),
    PRESETS,
  );
  assert.deepEqual(lines, GOLDEN);
});

pageTest('pictures match those of the native CPU renderer', async (page) => {
  for (const name of ['campfire', 'confetti', 'coin-burst', 'lightning', 'snow', 'portal']) {
    const drawn = await page.evaluate(async (source) => {
      const { Effect, Renderer, Stage } = await import('mote-particles');
      const stage = new Stage(await Effect.load(source), { width: 128, height: 96 });
      stage.seek(0.4);
      const renderer = new Renderer(new OffscreenCanvas(128, 96));
      renderer.render(stage, {
        background: [0, 0, 0, 1],
        pixelScale: 96 / stage.effect.scene.height,
      });
      const pixels = new Uint8Array(128 * 96 * 4);
      renderer.gl.readPixels(0, 0, 128, 96, renderer.gl.RGBA, renderer.gl.UNSIGNED_BYTE, pixels);
      return Array.from(pixels);
    }, `effects/${name}.mote.json`);
    const options = ['--at=0.4', '--size=128x96', '--background=black', '-o', '-'];
    const expected = native('render', name, ...options).stdout;
    let [light, difference] = [0, 0];
    expected.forEach((value, i) => {
      const flipped = (95 - Math.floor(i / 512)) * 512 + (i % 512);
      light += i % 4 === 3 ? 0 : value;
      difference += Math.abs(value - (drawn[flipped] ?? 0));
    });
    assert.ok(difference < 0.1 * light, `${name}: ${difference} of ${light}`);
  }
});

pageTest(
  'it draws into a three.js frame, behind its meshes, and disturbs nothing',
  async (page) => {
    const frames = await page.evaluate(async () => {
      const { Effect, Renderer, World } = await import('mote-particles');
      const three = await import('three');
      const host = new three.WebGLRenderer({ canvas: new OffscreenCanvas(4, 4) });
      const gl = host.getContext() as WebGL2RenderingContext;
      const camera = new three.OrthographicCamera(-0.4, 0.4, 0.4, -0.4, 0.1, 10);
      camera.position.z = 5;
      const map = new three.DataTexture(new Uint8Array([0, 255, 0, 255]), 1, 1);
      map.needsUpdate = map.flipY = map.premultiplyAlpha = true;
      const wall = new three.Mesh(new three.PlaneGeometry(), new three.MeshBasicMaterial({ map }));
      wall.position.set(0.5, 0, 1);
      const scene = new three.Scene().add(wall);
      const effect = await Effect.load('square.mote.json');
      const world = new World();
      world.play(effect, { prewarm: 1 });
      const renderer = new Renderer(gl);
      return [0, 1].map(() => {
        host.render(scene, camera);
        const { elements } = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
        renderer.draw(
          world,
          { position: [0, 0, 5] },
          { viewProjection: elements, depthTest: true },
        );
        const pixels = new Uint8Array(8);
        gl.readPixels(1, 2, 2, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        return [...pixels, gl.getParameter(gl.UNPACK_FLIP_Y_WEBGL) as boolean];
      });
    });
    const redThenGreen = [255, 0, 0, 255, 0, 255, 0, 255, true];
    assert.deepEqual(frames, [redThenGreen, redThenGreen]);
  },
);

pageTest('<mote-effect> plays, obeys its attributes, and survives a lost context', async (page) => {
  await page.evaluate(() => {
    document.body.style.cssText = 'margin: 0; background: #0f0';
    const element = document.createElement('mote-effect');
    element.src = 'square.mote.json';
    document.body.append(element);
  });
  const element = page.locator('mote-effect');
  const set = (name: string, value = '') =>
    element.evaluate((node, pair) => node.setAttribute(...pair), [name, value] as const);
  const playOn = async () => {
    const now = await page.evaluate(() => document.querySelector('mote-effect')?.stage?.time ?? 0);
    await page.waitForFunction(
      (then) => (document.querySelector('mote-effect')?.stage?.time ?? 0) > then + 0.2,
      now,
    );
  };
  await playOn();
  assert.deepEqual(await element.boundingBox(), { x: 0, y: 0, width: 80, height: 40 });
  assert.deepEqual(await colorAt(page, 40, 20), [255, 0, 0]);
  assert.deepEqual(await colorAt(page, 5, 20), [0, 0, 255]);

  await set('params', 'tint=yellow');
  await set('transparent');
  await element.evaluate(async (node) => {
    const canvas = node.shadowRoot?.querySelector('canvas');
    const loser = canvas?.getContext('webgl2')?.getExtension('WEBGL_lose_context');
    canvas?.addEventListener('webglcontextlost', () => setTimeout(() => loser?.restoreContext()));
    loser?.loseContext();
    await new Promise((restored) => canvas?.addEventListener('webglcontextrestored', restored));
  });
  await playOn();
  assert.deepEqual(await colorAt(page, 40, 20), [255, 255, 0]);
  assert.deepEqual(await colorAt(page, 5, 20), [0, 255, 0]);

  await set('follow');
  await page.mouse.move(5, 20);
  await playOn();
  assert.deepEqual(await colorAt(page, 5, 20), [255, 255, 0]);

  await set('paused');
  await colorAt(page, 0, 0);
  const time = () => page.evaluate(() => document.querySelector('mote-effect')?.stage?.time);
  const pausedAt = await time();
  await page.waitForTimeout(200);
  assert.equal(await time(), pausedAt);
});

pageTest('<mote-effect> reports a file that it cannot load', async (page) => {
  const message = await page.evaluate(() => {
    const element = document.body.appendChild(document.createElement('mote-effect'));
    element.src = 'nowhere.mote.json';
    return new Promise((heard) => element.addEventListener('error', (e) => heard(e.message)));
  });
  assert.equal(message, 'cannot read nowhere.mote.json: HTTP status 404');
});

pageTest('a page may hold more effects than it may have contexts', async (page) => {
  const line = '<mote-effect paused src="square.mote.json" style="display:block; height:200px">';
  await page.setContent(`<body style="margin: 0">${`${line}</mote-effect>`.repeat(24)}`);
  for (const index of [0, 23, 0]) {
    const element = page.locator('mote-effect').nth(index);
    await element.scrollIntoViewIfNeeded();
    await element.locator('canvas').waitFor();
    assert.deepEqual(await colorAt(page, 40, 100), [255, 0, 0]);
  }
  assert.ok((await page.locator('canvas').count()) <= 2);
});
