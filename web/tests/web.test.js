// The web build, used in a browser as people use it.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { limn2d, newPage, ROOT, serve, start } from "./browser.js";
import { goldPixels, hold, picture, play, shownText, testInBrowsers, workFolder } from "./testing.js";

/** @import { Browser, Page } from "puppeteer-core" */

const WORK = workFolder("web");
const SIZE = { width: 960, height: 540 };

/** @param {string} name @param {string[]} words */
function build(name, ...words) {
  const site = join(WORK, name);
  if (!existsSync(site)) limn2d("web", ...words, "-o", site);
  return site;
}

/** @param {Browser} browser @param {string} site */
async function open(browser, site, size = SIZE, scale = 1) {
  const opened = await newPage(browser, size, scale);
  await start(opened.page, await serve([site]));
  return opened;
}

/**
 * The share of pixels in which some channel differs by more than 8 of 255.
 * @param {import("pngjs").PNGWithMetadata} a
 * @param {import("pngjs").PNGWithMetadata} b
 */
function unlike(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let count = 0;
  for (let i = 0; i < a.data.length; i += 4) {
    if ([i, i + 1, i + 2].some((at) => Math.abs(a.data[at] - b.data[at]) > 8)) count++;
  }
  return count / (a.width * a.height);
}

/** A scene that is the gold square of an image whose name means something else in a URL. @param {string} name */
function oddScene(name) {
  const folder = join(WORK, `${name}-source`);
  mkdirSync(join(folder, "levels"), { recursive: true });
  const gold = new PNG({ width: 4, height: 4 });
  gold.data.fill(Buffer.from([255, 215, 0, 255]));
  writeFileSync(join(folder, "<b>é #1 50%?.png"), PNG.sync.write(gold));
  const scene = join(folder, "levels/a:b.ron");
  writeFileSync(scene, `(nodes: [(position: (9, 9), sprite: (image: "../<b>é #1 50%?.png"))])`);
  return scene;
}

for (const file of readdirSync(join(ROOT, "scenes")).filter((name) => name.endsWith(".ron"))) {
  testInBrowsers(`scenes/${file} looks as it does natively, at two pixel densities`, async (browser, name) => {
    const site = build(file, `scenes/${file}`);
    for (const scale of [1, 2]) {
      const native = join(WORK, `${file}-${scale}x-native.png`);
      const size = `${SIZE.width * scale}x${SIZE.height * scale}`;
      if (!existsSync(native)) limn2d("render", `scenes/${file}`, "-o", native, "--size", size);
      const { page, complaints } = await open(browser, site, SIZE, scale);
      const drawn = await picture(page, join(WORK, `${file}-${scale}x-${name}.png`));
      const share = unlike(drawn, PNG.sync.read(readFileSync(native)));
      console.log(`${file} at ${scale}x: ${(share * 100).toFixed(3)}% of the pixels differ`);
      assert.deepEqual(complaints, []);
      assert.ok(share < 0.001);
    }
  });
}

testInBrowsers("a crowd with an outline, planned for a GPU, looks as it does natively", async (browser) => {
  const scene = oddScene("crowd");
  const dot = (/** @type {number} */ i) => {
    const [x, y, tint] = [(i * 37) % SIZE.width, (i * i) % 523, ["white", "red", "lime"][i % 3]];
    const outline = i < 20 ? `, outline: (color: "blue", width: 9)` : "";
    return `(position: (${x}, ${y}), sprite: (image: "../<b>é #1 50%?.png", tint: "${tint}")${outline})`;
  };
  writeFileSync(scene, `(nodes: [${Array.from({ length: 10_000 }, (_, i) => dot(i))}])`);
  const native = join(WORK, "crowd-native.png");
  limn2d("render", scene, "-o", native);

  const { page, complaints } = await newPage(browser, SIZE);
  await page.evaluateOnNewDocument(() => {
    const [UNMASKED_RENDERER, MAX] = [0x9246, 0x8008];
    const context = WebGLRenderingContext.prototype;
    const { getParameter, blendEquationSeparate } = context;
    context.getParameter = function (name) {
      return name === UNMASKED_RENDERER ? "A graphics card" : getParameter.call(this, name);
    };
    context.blendEquationSeparate = function (rgb, alpha) {
      if (rgb === MAX) document.body.dataset.blendedByMax = "yes";
      blendEquationSeparate.call(this, rgb, alpha);
    };
    const { getExtension } = context;
    /** @this {WebGLRenderingContext} @param {string} name */
    const watchingInstances = function (name) {
      const extension = Reflect.apply(getExtension, this, [name]);
      if (name !== "ANGLE_instanced_arrays") return extension;
      const draw = Object.getPrototypeOf(extension).drawElementsInstancedANGLE;
      extension.drawElementsInstancedANGLE = (/** @type {number[]} */ ...parameters) => {
        if (parameters[4] > 1) document.body.dataset.instanced = "yes";
        draw.apply(extension, parameters);
      };
      return extension;
    };
    context.getExtension = watchingInstances;
  });
  await start(page, await serve([build("crowd", scene)]));
  assert.equal(unlike(await picture(page, join(WORK, "crowd-web.png")), PNG.sync.read(readFileSync(native))), 0);
  assert.deepEqual(await page.evaluate(() => ({ ...document.body.dataset })), {
    blendedByMax: "yes",
    instanced: "yes",
  });
  assert.deepEqual(complaints, []);
});

test("the forest's program is under 1 MB gzipped", () => {
  const bytes = gzipSync(readFileSync(join(build("size", "scenes/forest.ron"), "game.wasm"))).length;
  console.log(`game.wasm is ${bytes} bytes gzipped`);
  assert.ok(bytes < 1_000_000);
});

test("the dungeon's program is under 2 MB gzipped", () => {
  const site = build("dungeon", "--example", "dungeon", "--with", "scenes/dungeon");
  const bytes = gzipSync(readFileSync(join(site, "game.wasm"))).length;
  console.log(`game.wasm is ${bytes} bytes gzipped`);
  assert.ok(bytes < 2_000_000);
});

testInBrowsers("a scene's images are fetched side by side, and counted on the page", async (browser) => {
  const site = build("progress", "scenes/forest.ron");
  const images = readdirSync(join(site, "assets/forest"));
  const hanging = Object.fromEntries(images.map((image) => [`assets/forest/${image}`, () => {}]));
  const { page } = await newPage(browser, SIZE);
  await page.goto(await serve([site], hanging));
  const shows = (/** @type {string} */ text) => {
    window.runFrame(0);
    return document.querySelector("#loading:not([hidden])")?.textContent === text;
  };
  await page.waitForFunction(shows, { polling: 20, timeout: 60_000 }, `Loading files: 2 of ${2 + images.length}`);
});

testInBrowsers("odd file names load, and a title stays text", async (browser) => {
  const title = "</title><script>alert(1)</script> &amp; {bytes}";
  const { page, complaints } = await open(browser, build("odd", oddScene("odd"), "--title", title));
  assert.equal(goldPixels(await picture(page)), 16);
  assert.equal(await page.title(), title);
  assert.deepEqual(complaints, []);
});

testInBrowsers("a file that the server lacks is named on the page, as text", async (browser) => {
  const site = build("lacking", oddScene("lacking"));
  const shownWithout = async (/** @type {string} */ name) => {
    const { page } = await newPage(browser, SIZE);
    await start(page, await serve([site], { [name]: (response) => response.writeHead(404).end() }));
    return shownText(page);
  };
  assert.match(
    await shownWithout("<b>é #1 50%?.png"),
    /levels\/a:b\.ron:1:\d+: error: .*<b>é #1 50%\?\.png.*did not send/,
  );
  assert.match(await shownWithout("game.wasm"), /game\.wasm: the server answered 404/);
});

/** @type {Record<string, (page: Page) => Promise<unknown>>} Each takes two seconds. */
const MOVES = {
  attic: (page) => page.mouse.click(480, 135).then(() => play(page, 2)),
  duel: (page) => hold(page, "d", 2),
  dungeon: async (page) => {
    await hold(page, "ArrowDown", 0.1);
    await hold(page, "Enter", 0.1);
    await play(page, 1.8);
  },
  woodland: async (page) => {
    // Two presses finish and turn each of the owl's two pages.
    for (let press = 0; press < 4; press++) await hold(page, "Space", 0.2);
    await hold(page, "ArrowRight", 1.2);
  },
};

for (const [game, move] of Object.entries(MOVES)) {
  testInBrowsers(`${game} answers its player`, async (browser, name) => {
    const site = build(game, "--example", game, "--with", `scenes/${game}`);
    const [idle, played] = [await open(browser, site), await open(browser, site)];
    // A game hears presses from its first step on, and macroquad gives each frame the length of the one before.
    for (const { page } of [idle, played]) await play(page, 0.2);
    await play(idle.page, 2);
    await move(played.page);
    const before = await picture(idle.page, join(WORK, `${game}-idle-${name}.png`));
    const after = await picture(played.page, join(WORK, `${game}-played-${name}.png`));
    assert.ok(unlike(before, after) > 0.001);
    assert.deepEqual([...idle.complaints, ...played.complaints], []);
  });
}

testInBrowsers("the screens example is used by touch on a phone", async (browser, name) => {
  const site = build("screens", "--example", "screens", "--with", "scenes/screens");
  const { page, complaints } = await open(browser, site, { width: 390, height: 844 });
  /** Moves a finger through these heights, and gives the picture once all has settled. */
  const touch = async (/** @type {number} */ x, /** @type {number[]} */ heights, /** @type {string} */ step) => {
    const finger = await page.touchscreen.touchStart(x, heights[0]);
    for (const y of heights) {
      await finger.move(x, y);
      await setTimeout(200);
      await play(page, 0.1);
    }
    await finger.end();
    // The next scene is fetched behind its wipe, in real time.
    for (let part = 0; part < 6; part++) await play(page, 0.3).then(() => setTimeout(200));
    return picture(page, join(WORK, `screens-${step}-${name}.png`));
  };
  await play(page, 0.2);
  await touch(195, [402], "wipe");
  // A touch on the sky does nothing, and gives a slow machine time to load.
  await touch(195, [150], "camp");
  const bag = await touch(345, [28], "bag");
  // The world is paused behind the bag, so only a touch changes the picture.
  await play(page, 0.5);
  assert.equal(unlike(bag, await picture(page)), 0);
  const scrolled = await touch(160, [450, 420, 380, 380], "scrolled");
  assert.ok(unlike(bag, scrolled) > 0.005);
  const eaten = await touch(160, [420], "eaten");
  const health = (/** @type {{data: Buffer}} */ { data }) => data[4 * (28 * 390 + 106)];
  assert.ok(health(eaten) > health(scrolled) + 60);
  assert.deepEqual(complaints, []);
});
