// The web build, used in a browser as people use it.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { launch, limn2d, newPage, ROOT, serve, start } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

/** Sites and pictures stay here, to be looked at after a failure. */
const WORK = join(ROOT, "target/web-tests");
const SIZE = { width: 960, height: 540 };

rmSync(WORK, { recursive: true, force: true });
mkdirSync(WORK, { recursive: true });
const browser = await launch();
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => browser.close());

/** @param {string} name @param {string[]} words */
function build(name, ...words) {
  limn2d("web", ...words, "-o", join(WORK, name));
  return join(WORK, name);
}

/** @param {string} site */
async function open(site, size = SIZE, scale = 1) {
  const opened = await newPage(browser, size, scale);
  await start(opened.page, await serve(site));
  return opened;
}

/** Lets the game run, at ten frames a second. @param {Page} page @param {number} seconds */
function play(page, seconds) {
  return page.evaluate((frames) => Array.from({ length: frames }, () => window.runFrame(100)), seconds * 10);
}

/** @param {Page} page @param {string} key @param {number} seconds */
async function hold(page, key, seconds) {
  await page.keyboard.down(key);
  await play(page, seconds);
  await page.keyboard.up(key);
}

/** @param {Page} page @param {string} name */
async function picture(page, name) {
  const url = await page.evaluate(() => {
    window.runFrame(0);
    return document.querySelector("canvas")?.toDataURL() ?? "";
  });
  const bytes = Buffer.from(url.split(",")[1], "base64");
  writeFileSync(join(WORK, `${name}.png`), bytes);
  return PNG.sync.read(bytes);
}

/** The share of pixels in which some channel differs by more than 8 of 255. @param {PNG} a @param {PNG} b */
function unlike(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let count = 0;
  for (let i = 0; i < a.data.length; i += 4) {
    if ([i, i + 1, i + 2].some((at) => Math.abs(a.data[at] - b.data[at]) > 8)) count++;
  }
  return count / (a.width * a.height);
}

/** @param {PNG} picture */
function goldPixels({ data }) {
  return data.filter((red, i) => i % 4 === 0 && red === 255 && data[i + 1] === 215 && data[i + 2] === 0).length;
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
  test(`scenes/${file} looks as it does natively, at two pixel densities`, async () => {
    const site = build(file, `scenes/${file}`);
    for (const scale of [1, 2]) {
      const native = join(WORK, `${file}-${scale}x-native.png`);
      limn2d("render", `scenes/${file}`, "-o", native, "--size", `${SIZE.width * scale}x${SIZE.height * scale}`);
      const { page, complaints } = await open(site, SIZE, scale);
      const share = unlike(await picture(page, `${file}-${scale}x-web`), PNG.sync.read(readFileSync(native)));
      console.log(`${file} at ${scale}x: ${(share * 100).toFixed(3)}% of the pixels differ`);
      assert.deepEqual(complaints, []);
      assert.ok(share < 0.001);
    }
  });
}

test("a crowd with an outline, planned for a GPU, looks as it does natively", async () => {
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
  await page.addInitScript(() => {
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
  await start(page, await serve(build("crowd", scene)));
  assert.equal(unlike(await picture(page, "crowd-web"), PNG.sync.read(readFileSync(native))), 0);
  assert.equal(await page.getAttribute("body", "data-blended-by-max"), "yes");
  assert.equal(await page.getAttribute("body", "data-instanced"), "yes");
  assert.deepEqual(complaints, []);
});

test("the forest's program is under 1 MB gzipped", () => {
  const bytes = gzipSync(readFileSync(join(build("size", "scenes/forest.ron"), "game.wasm"))).length;
  console.log(`game.wasm is ${bytes} bytes gzipped`);
  assert.ok(bytes < 1_000_000);
});

test("a scene's images are fetched side by side, and counted on the page", async () => {
  const site = build("progress", "scenes/forest.ron");
  const images = readdirSync(join(site, "assets/forest")).length;
  const { page } = await newPage(browser, SIZE);
  await page.route("**/*.png", () => {});
  await page.goto(await serve(site));
  const shows = (/** @type {string} */ text) => {
    window.runFrame(0);
    return document.querySelector("#loading:not([hidden])")?.textContent === text;
  };
  await page.waitForFunction(shows, `Loading files: 2 of ${2 + images}`, { polling: 20, timeout: 60_000 });
});

test("odd file names load, and a title stays text", async () => {
  const title = "</title><script>alert(1)</script> &amp; {bytes}";
  const { page, complaints } = await open(build("odd", oddScene("odd"), "--title", title));
  assert.equal(goldPixels(await picture(page, "odd")), 16);
  assert.equal(await page.title(), title);
  assert.deepEqual(complaints, []);
});

test("a file that the server lacks is named on the page, as text", async () => {
  const site = build("lacking", oddScene("lacking"));
  cpSync(site, `${site}-program`, { recursive: true });
  rmSync(join(site, "<b>é #1 50%?.png"));
  rmSync(join(`${site}-program`, "game.wasm"));
  const shown = async (/** @type {string} */ site) => (await open(site)).page.innerText("body");
  assert.match(await shown(site), /levels\/a:b\.ron:1:\d+: error: .*<b>é #1 50%\?\.png.*did not send/);
  assert.match(await shown(`${site}-program`), /game\.wasm: the server answered 404/);
});

test("a new game is won by keys and clicks", async () => {
  limn2d("new", join(WORK, "game"));
  const { page, complaints } = await open(build("new", join(WORK, "game")));
  const ring = goldPixels(await picture(page, "new-start")) / 5;
  assert.ok(ring > 100);
  // The key is down before the game's first step.
  await hold(page, "ArrowRight", 1);
  assert.equal(goldPixels(await picture(page, "new-keys")), 4 * ring);
  for (const mushroom of ["340,200", "110,400", "680,460", "880,190"]) {
    const [x, y] = mushroom.split(",").map(Number);
    await page.mouse.click(x, y);
    await play(page, 4);
  }
  assert.equal(goldPixels(await picture(page, "new-won")), 0);
  assert.deepEqual(complaints, []);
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
  test(`${game} answers its player`, async () => {
    const site = build(game, "--example", game, "--with", `scenes/${game}`);
    const [idle, played] = [await open(site), await open(site)];
    // A game hears presses from its first step on, and macroquad gives each frame the length of the one before.
    for (const { page } of [idle, played]) await play(page, 0.2);
    await play(idle.page, 2);
    await move(played.page);
    assert.ok(unlike(await picture(idle.page, `${game}-idle`), await picture(played.page, `${game}-played`)) > 0.001);
    assert.deepEqual([...idle.complaints, ...played.complaints], []);
  });
}
