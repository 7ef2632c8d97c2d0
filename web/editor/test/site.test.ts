// The editor as a static site.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { unzipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { asList, asObject } from '../src/document/json';
import {
  button,
  control,
  dragMouse,
  drawn,
  dropFile,
  emitter,
  enter,
  eventually,
  launch,
  particles,
  pointIn,
  readAt,
  scrubTo,
  serveStatic,
  withPage,
} from './browser';
import { linkTo, STEADY, TEXTURE } from './fixtures';

const [browser, site] = await Promise.all([launch(), serveStatic()]);
after(() => Promise.all([browser.close(), site.close()]));

function editing(name: string, text: string, body: (page: Page) => Promise<void>): void {
  test(name, () =>
    withPage(browser, async (page) => {
      await page.goto(linkTo(site.url, text));
      await page.locator('.stage').waitFor();
      await body(page);
    }),
  );
}

async function downloaded(page: Page): Promise<Buffer> {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.keyboard.press('Control+s'),
  ]);
  return readFileSync(await file.path());
}
const textOf = async (page: Page) => (await downloaded(page)).toString();

/** Where a point of the test card's world is in the window. */
async function onScreen(page: Page, x: number, y: number): Promise<[number, number]> {
  const [[left, top], [, bottom]] = [
    await pointIn(page.locator('.stage'), 0.5, 0),
    await pointIn(page.locator('.stage'), 0.5, 1),
  ];
  const unit = (bottom - top) / 10;
  return [left + x * unit, top + (5 - y) * unit];
}

async function colorAt(page: Page, ...point: [number, number]): Promise<number[]> {
  await drawn(page);
  const [x, y] = await onScreen(page, ...point);
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context?.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...(context?.getImageData(0, 0, 1, 1).data ?? [])].slice(0, 3);
    },
    [...png],
  );
}

editing(
  'the preview follows edits, holds its place, and mutes without touching the file',
  STEADY,
  async (page) => {
    const left = () => colorAt(page, -2.5, -0.5);
    await scrubTo(page, 0.25); // 1.05 s: births at 0, 0.1, ... 1, and the burst
    assert.equal(await particles(page), 11 + 3);
    assert.deepEqual(await left(), [255, 0, 0]);
    await enter(page, 'Color', 'yellow');
    assert.deepEqual(await left(), [255, 255, 0]);
    await control(page, 'many slider').fill('7');
    assert.equal(await particles(page), 11 + 7);
    assert.equal(await page.getByLabel('Time', { exact: true }).innerText(), '1.05');

    await button(page, 'Solo right').click();
    assert.deepEqual(await left(), [0, 64, 0]);
    assert.deepEqual(await colorAt(page, 2.5, -0.5), [0, 0, 255]);
    await button(page, 'Solo right').click();
    await button(page, 'Mute left').click();
    await button(page, 'Light background').click();
    assert.ok((await left()).every((part) => part > 220));
    assert.equal(
      await textOf(page),
      STEADY.replace('#ff0000', 'yellow').replace('"default": 3', '"default": 7'),
    );

    await page.keyboard.press('Space');
    await eventually(async () => assert.ok((await particles(page)) > 11 + 7));
    await page.keyboard.press('Space');
    await page.keyboard.press('Home');
    assert.equal(await particles(page), 1 + 7);
  },
);

editing(
  'the handle moves the emitter, and a whole drag is one step of undo',
  STEADY,
  async (page) => {
    await page.locator('.handle').waitFor();
    await dragMouse(page, await onScreen(page, -2, 0), await onScreen(page, 1, 3));
    const [x, y] = asList(readAt(await textOf(page), 'emitters', 0, 'position')).map(Number);
    assert.ok(Math.hypot((x ?? 0) - 1, (y ?? 0) - 3) < 0.05, `${x ?? ''}, ${y ?? ''}`);
    await page.keyboard.press('Control+z');
    assert.equal(await textOf(page), STEADY);
    await page.keyboard.press('Control+Shift+z');

    await button(page, 'Emit').click();
    await control(page, 'Shape type').selectOption('circle');
    await enter(page, 'Radius', 'many / 4');
    await page.getByRole('button', { name: /^More: .*scale/ }).click();
    await enter(page, 'Scale', '2');
    const outline = page.locator('.overlay .shape');
    const [[edge], [expected]] = [
      await pointIn(outline, 1, 0.5),
      await onScreen(page, (x ?? 0) + 1.5, 0),
    ];
    assert.ok(Math.abs(edge - expected) < 4, `${edge}, not ${expected}`);
  },
);

editing('a value goes through every form, by keyboard too', STEADY, async (page) => {
  const size = async () => readAt(await textOf(page), 'emitters', 0, 'size');
  const become = (form: string) => control(page, 'Size form').selectOption(form);
  await become('random');
  await enter(page, 'Size to', '4');
  assert.deepEqual(await size(), { random: [2, 4] });
  await become('expression');
  assert.equal(await control(page, 'Size').inputValue(), 'random(2, 4)');
  await become('curve');
  await button(page, 'Add Size key').click();
  assert.deepEqual(await size(), {
    curve: [
      [0, 2],
      [0.5, 3],
      [1, 4],
    ],
  });
  await button(page, 'Size key 2').press('Shift+ArrowRight');
  await drawn(page);
  await button(page, 'Size key 1').press('Delete');
  assert.deepEqual(await size(), {
    curve: [
      [0.6, 3],
      [1, 4],
    ],
  });
  await become('choice');
  await enter(page, 'Size weight 2', '3');
  assert.deepEqual(await size(), { choice: [3, 4], weights: [1, 3] });
  await become('constant');
  assert.ok(Math.abs(Number(await size()) - 3.75) < 0.25);
  await enter(page, 'Size', '1,5');
  await control(page, 'Size').press('Shift+ArrowUp');
  assert.equal(await size(), 1.6);
});

editing(
  'emitters are added, duplicated and reordered with their comments',
  STEADY,
  async (page) => {
    await dragMouse(
      page,
      await pointIn(emitter(page, 'right')),
      await pointIn(emitter(page, 'left')),
    );
    for (const keys of ['ArrowDown', 'Control+d', 'a', 'Alt+ArrowUp'])
      await page.keyboard.press(keys);
    const text = await textOf(page);
    assert.deepEqual(
      asList(readAt(text, 'emitters')).map((item) => asObject(item).name),
      ['right', 'left', 'emitter', 'left-2'],
    );
    assert.match(text, /\[\s+\/\/ The blue one\.\s+{\s+"name": "right"/);
    assert.match(text, /"left-2", \/\/ the red one/);
  },
);

editing(
  'every force, collider, shape and trigger that the forms offer compiles',
  STEADY,
  async (page) => {
    const tryEach = async (label: string) => {
      const names = await control(page, label)
        .locator('option:enabled')
        .evaluateAll((all) => all.map((option) => option.getAttribute('value') ?? ''));
      assert.ok(names.length >= 4);
      // An image shape has to wait for its picture.
      for (const name of names.filter((other) => other !== 'image')) {
        await control(page, label).selectOption(name);
        assert.deepEqual(await page.locator('.banner.fault').allInnerTexts(), [], name);
      }
    };
    await button(page, 'Emit').click();
    await tryEach('Shape type');
    await button(page, 'Move').click();
    await control(page, 'Add force').selectOption('drag');
    await control(page, 'Add collider').selectOption('plane');
    await tryEach('Force 1 type');
    await tryEach('Collider 1 type');
    await button(page, 'Events').click();
    await button(page, 'Add event').click();
    await tryEach('On');
  },
);

editing(
  'the JSON and the forms follow each other, and faults show at their place',
  STEADY,
  async (page) => {
    await page.keyboard.press('j');
    await enter(page, 'Size', 'mny * 2');
    await page.locator('.row .fault-note', { hasText: "did you mean 'many'" }).waitFor();
    assert.equal(await page.locator('.cm-lintRange-error').innerText(), 'mny');
    await button(page, 'Line 10').click();
    await page.keyboard.press('ArrowRight');
    await page.keyboard.type('a');
    await page.locator('.banner.fault').waitFor({ state: 'detached' });
    assert.equal(await control(page, 'Size').inputValue(), 'many * 2');

    for (const key of ['End', 'End', 'Enter']) await page.keyboard.press(key);
    await page.keyboard.type('"alp');
    await page.locator('.forms[inert]').waitFor();
    await page.getByRole('option', { name: 'alpha', exact: true }).and(page.locator('li')).click();
    await page.keyboard.press('End');
    await page.keyboard.type(': 0.5,');
    assert.equal(await control(page, 'Alpha').inputValue(), '0.5');
  },
);

const MARKUP = '<img src=x class=injected>';
editing(
  'names and text are never read as HTML',
  STEADY.replace('"left"', `"${MARKUP}"`)
    .replace('"max": 10', `"help": "${MARKUP}"`)
    .replace('"flat"', `"${MARKUP}"`),
  async (page) => {
    await page.keyboard.press('j');
    await page.locator('.banner.fault', { hasText: MARKUP }).waitFor();
    await page.locator('.cm-lintRange-error').first().hover();
    await page.locator('.cm-diagnostic', { hasText: MARKUP }).waitFor();
    assert.equal(await emitter(page, MARKUP).innerText(), MARKUP);
    assert.equal(await page.locator('.injected').count(), 0);
  },
);

editing(
  'work survives a reload, a crash, another effect, a link and a download',
  STEADY,
  async (page) => {
    const hasTheWork = async (other: Page) => {
      await other.locator('.thumbnail').waitFor();
      assert.equal(await control(other, 'Size').inputValue(), '3.5');
      assert.equal(await other.locator('.banner.fault').count(), 0);
    };
    await dropFile(page, 'dot.png', 'image/png', TEXTURE);
    await page.locator('.thumbnail').waitFor();
    await enter(page, 'Size', '3.5');
    await drawn(page);
    await page.reload();
    await hasTheWork(page);

    await Promise.all([
      page.waitForEvent('crash'),
      page.goto('chrome://crash').catch(() => undefined),
    ]);
    const next = await page.context().newPage();
    await next.goto(site.url);
    await hasTheWork(next);

    await dropFile(next, 'other.mote.json', '', Buffer.from(STEADY));
    await next.getByText('other.mote.json').waitFor();
    await button(next, 'Presets').click();
    await control(next, 'Search presets').fill('none of them');
    await next.getByRole('button', { name: /^Unsaved card/ }).click();
    await hasTheWork(next);

    const zip = await downloaded(next);
    assert.deepEqual(Buffer.from(unzipSync(zip)['dot.png'] ?? []), TEXTURE);
    await button(next, 'Share').click();
    const link = await control(next, 'Link').inputValue();
    await withPage(browser, async (friend) => {
      await friend.goto(link);
      await hasTheWork(friend);
      await friend.goto(link.slice(0, -40));
      await friend.getByText('This link is damaged').waitFor();
    });
  },
);
