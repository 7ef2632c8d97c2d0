// How long an edit in a form takes to reach the preview, as rows for bench/run.
// Usage: npm run latency -w editor [-- PRESET...]
import { readdirSync, readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { control, drawn, fromTop, launch, newPage, scrubTo, serveStatic } from '../test/browser';
import { linkTo } from '../test/fixtures';

const EDITS = 3;
// Longer than the editor waits before it counts particles for the timeline.
const PAUSE_MS = 300;

/** Runs in the page. The editor asks for its frame during the edit, so ours comes after it. */
async function timeEdit(input: HTMLInputElement, value: number) {
  const start = performance.now();
  input.value = String(value);
  input.dispatchEvent(new Event('input'));
  input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
  await new Promise(requestAnimationFrame);
  document.body.getBoundingClientRect();
  const submitted = performance.now() - start;
  const gl = document.querySelector('canvas')?.getContext('webgl2');
  gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return { submitted, painted: performance.now() - start };
}

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1] ?? NaN;

async function measure(page: Page, link: string) {
  await page.goto(link);
  await page.waitForFunction('!location.hash');
  await page.locator('.handle').waitFor({ state: 'attached' });
  await control(page, 'Spin form').selectOption('constant');
  // An edit replays the effect up to the playhead, so late is dear.
  await scrubTo(page, 0.9);
  const times = [];
  for (let edit = 1; edit <= EDITS; edit++) {
    await page.waitForTimeout(PAUSE_MS);
    await drawn(page);
    times.push(await control(page, 'Spin').evaluate(timeEdit, 1000 + edit));
    await page.locator('.cm-line', { hasText: `"spin": ${1000 + edit}` }).waitFor();
    if (await page.locator('.banner.fault').count()) throw new Error('the edit did not compile');
  }
  return {
    submitted: median(times.map((time) => time.submitted)),
    painted: median(times.map((time) => time.painted)),
  };
}

function print(workload: string, times: { submitted: number; painted: number } | undefined): void {
  console.log(`${workload}\tmote\t${times?.submitted.toFixed(1) ?? ''}\tms`);
  console.log(`${workload}\tmote, with software WebGL\t${times?.painted.toFixed(1) ?? ''}\tms`);
}

const asked = process.argv.slice(2);
const all = readdirSync(fromTop('effects')).flatMap(
  (file) => /^(.+)\.mote\.json$/.exec(file)?.[1] ?? [],
);
const [browser, site] = await Promise.all([launch(), serveStatic()]);
try {
  const { page } = await newPage(browser, 1366, 768);
  page.setDefaultTimeout(0);
  const timeFile = (path: string) =>
    measure(page, linkTo(site.url, readFileSync(fromTop(path), 'utf8')));
  await page.goto(linkTo(site.url, '{}'));
  await page.getByRole('button', { name: 'JSON' }).click();
  const results = [];
  for (const name of asked.length ? asked : all) {
    const times = await timeFile(`effects/${name}.mote.json`);
    console.error(
      `${name}: ${times.submitted.toFixed(1)} ms, painted ${times.painted.toFixed(1)} ms`,
    );
    results.push({ name, ...times });
  }
  results.sort((a, b) => a.submitted - b.submitted);
  print('An edit, median preset', results[results.length >> 1]);
  print('An edit, slowest preset', results.at(-1));
} finally {
  await Promise.all([browser.close(), site.close()]);
}
