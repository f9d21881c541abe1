// The page round a game: the pointer, the keyboard, the canvas's size, and files that do not arrive.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { PNG } from "pngjs";
import { launch, limn2d, newPage, ROOT, serve, start } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const WORK = join(ROOT, "target/page-tests");
const SITE = join(WORK, "site");
const SIZE = { width: 400, height: 300 };
const [RED, HOVER] = ["255,0,0", "115,230,255"];

rmSync(WORK, { recursive: true, force: true });
mkdirSync(WORK, { recursive: true });
// A red square, 40 wide, in the middle of the window, at the end of as long a chain of prefabs as may be.
const chain = Array.from({ length: 250 }, (_, i) => `"p${i}": (prefab: "p${i + 1}")`);
const square = `"p250": (position: (200, 150), shape: (rect: (40, 40), color: "red"))`;
writeFileSync(join(WORK, "square.ron"), `(size: (400, 300), prefabs: {${chain}, ${square}}, nodes: [(prefab: "p0")])`);
writeFileSync(join(WORK, "frame.html"), `<iframe src="index.html" width="400" height="300"></iframe><input id="next">`);
limn2d("web", join(WORK, "square.ron"), "-o", SITE);
const url = await serve(SITE, WORK);
const browser = await launch();
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => browser.close());

async function open() {
  const { page } = await newPage(browser, SIZE);
  await start(page, url);
  return page;
}

/** The game in a frame whose top left is at (10, 10). */
async function openInFrame() {
  const { page } = await newPage(browser, { width: 800, height: 500 });
  await page.goto(`${url}frame.html`);
  const frame = page.frames()[1];
  await frame.waitForFunction(() => window.runFrame(0) ?? document.getElementById("loading")?.hidden, null, {
    polling: 20,
  });
  return { page, frame };
}

/** Runs a frame. Gives the columns that have this colour. @param {Page | import("playwright-core").Frame} page */
async function columns(page, color = RED) {
  const picture = await page.evaluate(() => window.runFrame(0) ?? document.querySelector("canvas")?.toDataURL());
  const { data, width } = PNG.sync.read(Buffer.from(picture?.split(",")[1] ?? "", "base64"));
  const wanted = color.split(",").map(Number);
  const found = new Set();
  for (let i = 0; i < data.length; i += 4) {
    if (wanted.every((value, channel) => Math.abs(data[i + channel] - value) < 3)) found.add((i / 4) % width);
  }
  return { left: Math.min(...found), count: found.size };
}

/** @param {Page} page */
async function touchScreen(page) {
  const session = await page.context().newCDPSession(page);
  /** @param {"touchStart" | "touchMove" | "touchCancel"} type @param {number[]} xs */
  return async (type, ...xs) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 150, id })) });
    await columns(page);
  };
}

test("a long chain of prefabs loads", async () => {
  assert.deepEqual(await columns(await open()), { left: 180, count: 40 });
});

test("a button that is let go outside the frame is up", async () => {
  const { page, frame } = await openInFrame();
  await page.mouse.move(50, 50);
  await page.mouse.down();
  await page.mouse.move(600, 50);
  await page.mouse.up();
  await columns(frame);
  await page.mouse.move(50, 50);
  const before = await columns(frame);
  await page.mouse.move(90, 50);
  assert.deepEqual([before.count, await columns(frame)], [40, before]);
});

test("the hover outline goes when the pointer leaves", async () => {
  const { page, frame } = await openInFrame();
  await page.mouse.move(210, 160);
  assert.ok((await columns(frame, HOVER)).count > 40);
  await page.mouse.move(600, 160);
  assert.equal((await columns(frame, HOVER)).count, 0);
});

test("Tab leaves a frame", async () => {
  const { page } = await openInFrame();
  await page.mouse.click(50, 50);
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement?.id), "next");
});

test("the right button opens no menu", async () => {
  const page = await open();
  await page.evaluate(() => addEventListener("contextmenu", (event) => (document.title = `${event.defaultPrevented}`)));
  await page.mouse.click(50, 50, { button: "right" });
  assert.equal(await page.title(), "true");
});

test("a cancelled touch is up", async () => {
  const page = await open();
  const touch = await touchScreen(page);
  await touch("touchStart", 50);
  await touch("touchCancel");
  await page.mouse.move(90, 150);
  assert.equal((await columns(page)).left, 180);
});

test("a pinch zooms about its middle", async () => {
  const page = await open();
  const touch = await touchScreen(page);
  await touch("touchStart", 150);
  await touch("touchStart", 150, 250);
  await touch("touchMove", 100, 300);
  assert.deepEqual(await columns(page), { left: 160, count: 80 });
});

test("every wheel notch of a frame counts", async () => {
  const page = await open();
  await page.mouse.move(200, 150);
  await page.evaluate(() => {
    for (let notch = 0; notch < 5; notch++) canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -100 }));
  });
  assert.ok(Math.abs((await columns(page)).count - 40 * 1.15 ** 5) < 2);
});

test("at a fractional pixel ratio the canvas has the screen's pixels", async () => {
  const { page } = await newPage(browser, { width: 333, height: 201 }, 1.75);
  await start(page, url);
  const screen = PNG.sync.read(await page.screenshot());
  assert.deepEqual(await page.evaluate(() => [canvas.width, canvas.height]), [screen.width, screen.height]);
});

test("a stray error in the console leaves nothing over the game", async () => {
  const page = await open();
  await page.evaluate(() => console.error("an extension's"));
  assert.ok(await page.isHidden("#errors"));
  await page.evaluate(() => reportError(new Error("a script's")));
  assert.equal(await page.evaluate(() => document.elementFromPoint(20, 20)?.id), "glcanvas");
  await page.mouse.click(20, 20);
  assert.ok(await page.isHidden("#errors"));
});

/** @type {Record<string, (route: import("playwright-core").Route, name: string) => unknown>} */
const FAULTS = {
  lost: (route) => route.fulfill({ status: 404 }),
  cut: (route, name) => route.fulfill({ body: readFileSync(join(SITE, name)).subarray(0, 999) }),
  replaced: (route) => route.fulfill({ body: "<!doctype html>Sign in" }),
  hanging: () => {},
};
const CASES = {
  "miniquad.js": ["lost", "replaced", "hanging"],
  "limn2d.js": ["lost", "cut"],
  "game.wasm": ["cut", "replaced", "hanging"],
  "scene.txt": ["lost"],
  "square.ron": ["hanging"],
};

for (const [name, faults] of Object.entries(CASES)) {
  for (const fault of faults) {
    test(`a ${fault} ${name} is named on the page`, async () => {
      const { page } = await newPage(browser, SIZE);
      await page.route(`**/${name}`, (route) => FAULTS[fault](route, name));
      await page.goto(url, { waitUntil: "commit" });
      // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count.
      const isNamed = (/** @type {string} */ name) => window.runFrame(0) ?? document.body?.innerText.includes(name);
      await page.waitForFunction(isNamed, name, { polling: 50, timeout: 60_000 });
      assert.doesNotMatch(await page.innerText("body"), /FileError|\{/);
    });
  }
}
