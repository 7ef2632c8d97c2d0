// Chromium on the built editor: as a static site, or as `mote edit` serves it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parse } from 'jsonc-parser';
import { chromium, type Browser, type Locator, type Page } from 'playwright-core';
import { preview } from 'vite';
import { valueAt, type Json, type Path } from '../src/document/json';

export const fromTop = (path: string): string =>
  fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const MOTE = process.env.MOTE ?? fromTop('build/mote');

const PATIENCE_MS = 60_000;

export const launch = (): Promise<Browser> =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });

/** In a folder, as on most hosts of static sites. */
export async function serveStatic() {
  const server = await preview({
    root: fromTop('web/editor'),
    base: '/site/',
    appType: 'mpa',
    logLevel: 'silent',
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { url: server.resolvedUrls?.local[0] ?? '', close: () => server.close() };
}

export async function moteEdit(folder: string, ...args: string[]) {
  const child = spawn(MOTE, ['edit', '--no-open', ...args], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [url] = (await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited,
  ])) as unknown[];
  assert.ok(typeof url === 'string', 'mote edit printed no address');
  const close = async () => {
    child.kill();
    await exited;
  };
  return { url, close };
}

/** With reduced motion the editor starts paused, which spares a renderer that has no GPU. */
export async function newPage(browser: Browser, width = 1100, height = 640) {
  const context = await browser.newContext({
    viewport: { width, height },
    reducedMotion: 'reduce',
  });
  const errors: Error[] = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on('weberror', (event) => errors.push(event.error()));
  return { page: await context.newPage(), errors };
}

/** Runs a test in a fresh profile, and fails it for any uncaught error in the page. */
export async function withPage(
  browser: Browser,
  body: (page: Page) => Promise<void>,
): Promise<void> {
  const { page, errors } = await newPage(browser);
  try {
    await body(page);
    assert.deepEqual(errors, []);
  } finally {
    await page.context().close();
  }
}

export async function eventually(check: () => unknown): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS / 3;
  while (Date.now() < deadline)
    try {
      await check();
      return;
    } catch {
      await sleep(50);
    }
  await check();
}

export const button = (page: Page | Locator, name: string): Locator =>
  page.locator(`button[aria-label="${name}"], button:text-is("${name}")`).last();
export const control = (page: Page | Locator, label: string): Locator =>
  page.locator(`:is(input, select, textarea)[aria-label="${label}"]`);
export const emitter = (page: Page, name: string): Locator =>
  page.locator(`.emitters .choose[title="${name}"]`);

export async function enter(page: Page | Locator, label: string, text: string): Promise<void> {
  await control(page, label).fill(text);
  await control(page, label).press('Enter');
}

export const readAt = (text: string, ...path: Path): Json | undefined =>
  valueAt(parse(text, [], { allowTrailingComma: true }) as Json, path);

/** A point of an element, in shares of its width and height from the top left. */
export async function pointIn(element: Locator, x = 0.5, y = 0.5): Promise<[number, number]> {
  await element.scrollIntoViewIfNeeded();
  const box = await element.boundingBox();
  assert.ok(box);
  return [box.x + box.width * x, box.y + box.height * y];
}

export async function dragMouse(
  page: Page,
  from: [number, number],
  to: [number, number],
): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

export const drawn = (page: Page): Promise<unknown> =>
  page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');

export async function scrubTo(page: Page, share: number): Promise<void> {
  await page.mouse.click(...(await pointIn(page.locator('.lanes .ruler'), share)));
  await drawn(page);
}

export async function particles(page: Page): Promise<number> {
  await drawn(page);
  return Number((await page.getByTestId('particles').innerText()).replaceAll(',', ''));
}

export async function choosePreset(page: Page, name: string): Promise<void> {
  await control(page, 'Search presets').fill(name);
  await button(page, name).click();
}

export async function dropFile(
  page: Page,
  name: string,
  type: string,
  bytes: Uint8Array,
): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, fileType, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(content)], fileName, { type: fileType }));
      return transfer;
    },
    [name, type, [...bytes]] as const,
  );
  await page.dispatchEvent('.stage', 'drop', { dataTransfer });
}
