// Whatever PixiJS draws from a sheet, or Chromium decodes from an animation, must match the frames.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";

const FRAMES = 12;
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
const page = await browser.newPage();
await page.route("**/*", (route) => {
  const path = new URL(route.request().url()).pathname;
  return route.fulfill(path === "/" ? { contentType: "text/html", body: "" } : { path: `.${path}` });
});
await page.goto("http://localhost/");
await page.addScriptTag({ url: "/node_modules/pixi.js/dist/pixi.js" });

const found = await page.evaluate(async () => {
  const { Assets, AnimatedSprite, Container, autoDetectRenderer } = globalThis.PIXI;
  const [width, height] = [48, 40];
  const renderer = await autoDetectRenderer({ width, height, background: "#468" });
  Assets.setPreferences({ preferWorkers: false });

  function pixelsOf(picture) {
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.fillStyle = "#468";
    context.fillRect(0, 0, width, height);
    context.drawImage(picture, 0, 0);
    return context.getImageData(0, 0, width, height).data;
  }

  async function distanceToFrame(pixels, index) {
    const file = await (await fetch(`baked/f${index}.png`)).blob();
    const frame = pixelsOf(await createImageBitmap(file));
    return Math.max(...frame.map((value, at) => Math.abs(value - pixels[at])));
  }

  async function play(name, animation) {
    const sheet = await Assets.load(`baked/${name}.json`);
    const pages = [sheet, ...sheet.linkedSheets];
    const sprite = new AnimatedSprite(pages.flatMap((part) => part.animations[animation] ?? []));
    const stage = new Container({ children: [sprite] });
    sprite.position.set(sprite.anchor.x * width, sprite.anchor.y * height);
    const distances = [];
    for (let index = 0; index < sprite.totalFrames; index++) {
      sprite.gotoAndStop(index);
      renderer.render(stage);
      distances.push(await distanceToFrame(pixelsOf(renderer.canvas), index));
    }
    return { distances, pages: pages.length, anchor: [sprite.anchor.x, sprite.anchor.y] };
  }

  async function decode(name, type) {
    const data = await (await fetch(`baked/${name}`)).arrayBuffer();
    const decoder = new ImageDecoder({ data, type });
    await decoder.tracks.ready;
    const distances = [];
    let microseconds = 0;
    for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      microseconds += image.duration;
      distances.push(await distanceToFrame(pixelsOf(image), frameIndex));
      image.close();
    }
    return { distances, microseconds };
  }

  return {
    same: {
      grid: await play("grid", "grid"),
      packed: await play("packed", "packed_v0"),
      paged: await play("paged", "paged"),
      apng: await decode("a.apng", "image/png"),
      webp: await decode("a.webp", "image/webp"),
    },
    otherSeed: await play("packed", "packed_v1"),
  };
});
await browser.close();

for (const [name, { distances }] of Object.entries(found.same)) {
  assert.equal(distances.length, FRAMES, name);
  assert.ok(Math.max(...distances) <= 2, `${name} is off by ${distances}`);
}
assert.ok(Math.min(...found.otherSeed.distances) > 20);
assert.ok(found.same.paged.pages > 1);
assert.equal(found.same.webp.microseconds, 400000);
assert.deepEqual(found.same.grid.anchor, [0.25, 1]);
// The sparks rise from the origin, which is the default pivot.
assert.deepEqual(found.same.packed.anchor.map((share) => Math.round(share * 1000)), [500, 900]);
