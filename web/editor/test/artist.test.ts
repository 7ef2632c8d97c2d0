// An artist's work under `mote edit`, checked on disk and with the command line.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';
import { FORMATS } from '../src/dialogs/exportOptions';
import { asList, asObject } from '../src/document/json';
import {
  button,
  choosePreset,
  control,
  dragMouse,
  dropFile,
  emitter,
  enter,
  eventually,
  fromTop,
  launch,
  MOTE,
  moteEdit,
  particles,
  pointIn,
  readAt,
  scrubTo,
  withPage,
} from './browser';
import { STEADY, TEXTURE } from './fixtures';

const browser = await launch();
after(() => browser.close());

function project(files: Record<string, string | Uint8Array>) {
  const folder = mkdtempSync(join(tmpdir(), 'mote-editor-'));
  const write = (path: string, content: string | Uint8Array) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  };
  for (const [path, content] of Object.entries(files)) write(path, content);
  return {
    folder,
    write,
    bytes: (path: string) => readFileSync(join(folder, path)),
    read: (path: string) => readFileSync(join(folder, path), 'utf8'),
    mote: (line: string) =>
      execFileSync(MOTE, line.split(' '), { cwd: folder, encoding: 'utf8', stdio: 'pipe' }),
  };
}
type Project = ReturnType<typeof project>;

async function editing(disk: Project, args: string[], body: (page: Page) => Promise<void>) {
  const server = await moteEdit(disk.folder, '--port', '0', ...args);
  try {
    await withPage(browser, async (page) => {
      await page.goto(server.url);
      await body(page);
    });
  } finally {
    await server.close();
    rmSync(disk.folder, { recursive: true });
  }
}

async function saveAs(page: Page, path: string): Promise<void> {
  await enter(page, 'File', path);
  await page.getByText(/^Saved /).waitFor();
}

test('from a preset to a sprite sheet, and on to the command line', async () => {
  const disk = project({});
  const preset = readFileSync(fromTop('effects/explosion.mote.json'), 'utf8');
  const original = asList(readAt(preset, 'emitters')).map(asObject);
  const smoke = original.findIndex(({ name }) => name === 'smoke');
  await editing(disk, [], async (page) => {
    await choosePreset(page, 'explosion');
    await emitter(page, 'smoke').click();

    const plot = page.locator('[aria-label="Size curve"] .plot');
    const top = Number(await page.locator('[aria-label="Size curve"] .axis.top').innerText());
    await dragMouse(page, await pointIn(plot, 0.3, 0.9), await pointIn(plot, 0.5, 0.5));
    await button(page, 'Color key 2').click();
    await enter(page, 'Color key value', '#20c0ff');

    await emitter(page, 'sparks').click();
    await button(page, 'Add child emitter').click();
    await button(page, 'Delete emitter').click();
    assert.equal(await emitter(page, 'sparks-child').count(), 0);
    await page.keyboard.press('Control+z');
    await emitter(page, 'sparks-child').waitFor();

    await scrubTo(page, 0.25);
    const [time, shown] = [
      Number(await page.getByLabel('Time', { exact: true }).innerText()),
      await particles(page),
    ];
    await scrubTo(page, 0.6);
    assert.notEqual(await particles(page), shown);
    await scrubTo(page, 0.25);
    assert.equal(await particles(page), shown);

    await page.keyboard.press('Control+s');
    await saveAs(page, 'fx/blast');
    const saved = disk.read('fx/blast.mote.json');
    assert.deepEqual(readAt(saved, 'emitters', smoke, 'size', 'curve', 1), [0.5, top / 2]);
    assert.equal(readAt(saved, 'emitters', smoke, 'color', 'curve', 1, 1), '#20c0ff');
    // The curve, the gradient and the line before the new event are all that was touched.
    assert.equal(preset.split('\n').filter((line) => !saved.includes(line)).length, 2);

    await button(page, 'Export').click();
    await page.getByLabel('Frame size').fill('48x32');
    await page.getByLabel('Frames a second').fill('4');
    await page.getByLabel('Duration').fill('2');
    await page.getByLabel('Duration').press('Enter');
    await page.getByText('Wrote 8 frames').waitFor();
    await page.getByLabel('Duration').press('Enter');
    await button(page, 'Replace').waitFor();

    disk.mote(
      'render fx/blast.mote.json -o cli.png --sheet --size 48x32 --fps 4 --duration 2 --background transparent',
    );
    assert.deepEqual(disk.bytes('fx/blast-sheet.png'), disk.bytes('cli.png'));
    assert.equal(
      Object.keys(asObject(readAt(disk.read('fx/blast-sheet.json'), 'frames'))).length,
      8,
    );
    const rows = disk
      .mote(`dump fx/blast.mote.json --at ${Math.round(time * 60)}/60`)
      .trim()
      .split('\n')
      .slice(1);
    assert.equal(rows.length, shown);
    assert.ok(rows.some((row) => row.includes(',sparks-child,')));
  });
});

test('a file is saved as it was written, and changes on disk are never overwritten unseen', async () => {
  const windows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const withRate = (rate: number) => windows(STEADY.replace('"rate": 10', `"rate": ${rate}`));
  const disk = project({ 'a.mote.json': withRate(10) });
  await editing(disk, ['a.mote.json'], async (page) => {
    const rateIs = (rate: string) =>
      eventually(async () => assert.equal(await control(page, 'Rate').inputValue(), rate));
    await button(page, 'Emit').click();
    await control(page, 'Rate').fill('20');
    await page.keyboard.press('Control+s');
    await eventually(() => assert.equal(disk.read('a.mote.json'), withRate(20)));
    await page.getByText('edited').waitFor({ state: 'detached' });

    disk.write('a.mote.json', withRate(30));
    await rateIs('30');

    await enter(page, 'Rate', '40');
    disk.write('a.mote.json', withRate(50));
    await page.keyboard.press('Control+s');
    await button(page, 'Load from disk').click();
    await rateIs('50');
    assert.equal(disk.read('a.mote.json'), withRate(50));
    await button(page, 'Undo').click();
    await rateIs('40');

    disk.write('a.mote.json', withRate(60));
    await page.reload();
    await button(page, 'Overwrite').click();
    await eventually(() => assert.equal(disk.read('a.mote.json'), withRate(40)));
  });
});

test('every format in the export dialog is written, and an export can be cancelled', async () => {
  const disk = project({
    'a.mote.json': STEADY.replace('4.2', '0.1').replace(
      '"scene": {',
      '"scene": { "size": [16, 16],',
    ),
  });
  await editing(disk, ['a.mote.json'], async (page) => {
    await button(page, 'Export').click();
    const file = page.getByLabel('File', { exact: true });
    for (const [index, { label, ending }] of FORMATS.entries()) {
      await control(page, 'Format').selectOption(label);
      await file.fill(`out${index}${ending}`);
      await file.press('Enter');
      await page.getByText(/^Wrote \d+ frame/).waitFor();
      assert.ok(disk.bytes((await file.inputValue()).replace('%04d', '0000')).length > 0, label);
    }
    await control(page, 'Format').selectOption('Animated PNG');
    await file.fill('long.apng');
    await page.getByLabel('Frame size').fill('1000x1000');
    await page.getByLabel('Duration').fill('600');
    await file.press('Enter');
    await page.locator('progress[value]').waitFor();
    await button(page, 'Cancel').click();
    await eventually(() =>
      assert.deepEqual(
        readdirSync(disk.folder).filter((name) => name.includes('long')),
        [],
      ),
    );
  });
});

test("another engine's file is converted, and saved beside the original", async () => {
  const pex = `<particleEmitterConfig><texture name="dot.png"/><emitterType value="0"/>
    <maxParticles value="50"/><particleLifeSpan value="2"/><duration value="-1"/><speed value="40"/>
    <startParticleSize value="16"/><finishParticleSize value="16"/></particleEmitterConfig>`;
  const disk = project({ 'old/puff.pex': pex, 'old/dot.png': TEXTURE });
  await editing(disk, ['old/puff.pex'], async (page) => {
    await page.locator('.thumbnail').waitFor();
    await eventually(async () => assert.ok((await particles(page)) > 0));
    await button(page, 'Save').click();
    await saveAs(page, await control(page, 'File').inputValue());
    assert.equal(
      disk.mote('dump old/puff.mote.json --at 1'),
      disk.mote('dump old/puff.pex --at 1'),
    );
    assert.equal(disk.read('old/puff.pex'), pex);
  });
});

test('a dropped texture is saved beside the effect, and replaces no other file', async () => {
  const other = readFileSync(fromTop('effects/textures/leaf.png'));
  const disk = project({
    'fx/a.mote.json': STEADY,
    'fx/dot.png': other,
    'b.mote.json': 'in the way',
  });
  await editing(disk, ['fx/a.mote.json'], async (page) => {
    await emitter(page, 'left').click();
    await dropFile(page, 'dot.png', 'image/png', TEXTURE);
    await page.locator('.thumbnail').waitFor();
    await button(page, 'Save').click();
    await page.getByText(/^Saved /).waitFor();
    assert.equal(
      readAt(disk.read('fx/a.mote.json'), 'emitters', 0, 'draw', 'texture'),
      'dot-2.png',
    );
    assert.deepEqual(disk.bytes('fx/dot-2.png'), TEXTURE);
    assert.deepEqual(disk.bytes('fx/dot.png'), other);

    await button(page, 'Save as').click();
    await enter(page, 'File', 'b');
    await page.getByText('b.mote.json exists already').waitFor();
    assert.equal(disk.read('b.mote.json'), 'in the way');
    assert.ok(!existsSync(join(disk.folder, 'dot-2.png')));
    await button(page, 'Replace').click();
    await eventually(() => disk.mote('check b.mote.json'));
  });
});
