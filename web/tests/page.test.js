// The page round a game: the pointer, the keyboard, the canvas's size, and files that do not arrive.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { limn2d, newPage, serve, start, untilLoaded } from "./browser.js";
import { picture, shownText, testInBrowsers, workFolder } from "./testing.js";

/** @import { Browser, Frame, Page } from "puppeteer-core" */

const WORK = workFolder("page");
const SITE = join(WORK, "site");
const SIZE = { width: 400, height: 300 };
const [RED, HOVER] = ["255,0,0", "115,230,255"];

// A red square, 40 wide, in the middle of the window, at the end of as long a chain of prefabs as may be.
const chain = Array.from({ length: 250 }, (_, i) => `"p${i}": (prefab: "p${i + 1}")`);
const square = `"p250": (position: (200, 150), shape: (rect: (40, 40), color: "red"))`;
writeFileSync(join(WORK, "square.ron"), `(size: (400, 300), prefabs: {${chain}, ${square}}, nodes: [(prefab: "p0")])`);
writeFileSync(join(WORK, "frame.html"), `<iframe src="index.html" width="400" height="300"></iframe><input id="next">`);
limn2d("web", join(WORK, "square.ron"), "-o", SITE);
const url = await serve([SITE, WORK]);

/** @param {Browser} browser */
async function open(browser) {
  const { page } = await newPage(browser, SIZE);
  await start(page, url);
  return page;
}

/** The game in a frame whose top left is at (10, 10). @param {Browser} browser */
async function openInFrame(browser) {
  const { page } = await newPage(browser, { width: 800, height: 500 });
  await page.goto(`${url}frame.html`);
  const frame = page.frames()[1];
  await untilLoaded(frame);
  return { page, frame };
}

/** Runs a frame. Gives the columns that have this colour. @param {Page | Frame} page */
async function columns(page, color = RED) {
  const { data, width } = await picture(page);
  const wanted = color.split(",").map(Number);
  const found = new Set();
  for (let i = 0; i < data.length; i += 4) {
    if (wanted.every((value, channel) => Math.abs(data[i + channel] - value) < 3)) found.add((i / 4) % width);
  }
  return { left: Math.min(...found), count: found.size };
}

testInBrowsers("a long chain of prefabs loads", async (browser) => {
  assert.deepEqual(await columns(await open(browser)), { left: 180, count: 40 });
});

testInBrowsers("a button that is let go outside the frame is up", async (browser) => {
  const { page, frame } = await openInFrame(browser);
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

testInBrowsers("the hover outline goes when the pointer leaves", async (browser) => {
  const { page, frame } = await openInFrame(browser);
  await page.mouse.move(210, 160);
  assert.ok((await columns(frame, HOVER)).count > 40);
  await page.mouse.move(600, 160);
  assert.equal((await columns(frame, HOVER)).count, 0);
});

testInBrowsers("Tab leaves a frame", async (browser) => {
  const { page } = await openInFrame(browser);
  await page.mouse.click(50, 50);
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement?.id), "next");
});

testInBrowsers("the right button opens no menu", async (browser) => {
  const page = await open(browser);
  await page.evaluate(() => addEventListener("contextmenu", (event) => (document.title = `${event.defaultPrevented}`)));
  await page.mouse.click(50, 50, { button: "right" });
  assert.equal(await page.title(), "true");
});

testInBrowsers("a cancelled touch is up", async (browser) => {
  const page = await open(browser);
  // WebDriver has no way to cancel a touch.
  const touch = async (/** @type {string} */ type, /** @type {number} */ clientX) => {
    await page.evaluate(
      (type, clientX) => {
        const changedTouches = [new Touch({ identifier: 0, target: canvas, clientX, clientY: 150 })];
        canvas.dispatchEvent(new TouchEvent(type, { changedTouches }));
      },
      type,
      clientX,
    );
    return columns(page);
  };
  await touch("touchstart", 50);
  assert.equal((await touch("touchmove", 60)).left, 190);
  await touch("touchcancel", 60);
  await page.mouse.move(90, 150);
  assert.equal((await columns(page)).left, 190);
});

testInBrowsers("a pinch zooms about its middle", async (browser) => {
  const page = await open(browser);
  const left = await page.touchscreen.touchStart(150, 150);
  await columns(page);
  const right = await page.touchscreen.touchStart(250, 150);
  await columns(page);
  await left.move(100, 150);
  await right.move(300, 150);
  await columns(page);
  assert.deepEqual(await columns(page), { left: 160, count: 80 });
});

testInBrowsers("every wheel notch of a frame counts", async (browser) => {
  const page = await open(browser);
  await page.mouse.move(200, 150);
  await page.evaluate(() => {
    for (let notch = 0; notch < 5; notch++) canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -100 }));
  });
  assert.ok(Math.abs((await columns(page)).count - 40 * 1.15 ** 5) < 2);
});

testInBrowsers("at a fractional pixel ratio the canvas has the screen's pixels", async (browser, name) => {
  const { page } = await newPage(browser, { width: 333, height: 201 }, 1.75);
  await start(page, url);
  // 582.75 by 351.75 pixels cover 583 by 352.
  assert.deepEqual(await page.evaluate(() => [canvas.width, canvas.height]), [583, 352]);
  // Firefox cuts the last, partial pixel off a screenshot.
  if (name === "Chromium") {
    const screen = PNG.sync.read(Buffer.from(await page.screenshot()));
    assert.deepEqual([screen.width, screen.height], [583, 352]);
  }
});

testInBrowsers("a stray error in the console leaves nothing over the game", async (browser) => {
  const page = await open(browser);
  await page.evaluate(() => console.error("an extension's"));
  assert.ok(await page.$eval("#errors", (panel) => !panel.checkVisibility()));
  await page.evaluate(() => reportError(new Error("a script's")));
  assert.equal(await page.evaluate(() => document.elementFromPoint(20, 20)?.id), "glcanvas");
  await page.mouse.click(20, 20);
  assert.ok(await page.$eval("#errors", (panel) => !panel.checkVisibility()));
});

/** @type {Record<string, (response: import("node:http").ServerResponse, name: string) => unknown>} */
const FAULTS = {
  lost: (response) => response.writeHead(404).end(),
  cut: (response, name) => response.end(readFileSync(join(SITE, name)).subarray(0, 999)),
  replaced: (response) => response.end("<!doctype html>Sign in"),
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
    testInBrowsers(`a ${fault} ${name} is named on the page`, async (browser) => {
      const { page } = await newPage(browser, SIZE);
      const faulty = await serve([SITE], { [name]: (response) => FAULTS[fault](response, name) });
      // `goto` would wait for a script that hangs.
      await page.evaluate((url) => void setTimeout(() => location.assign(url)), faulty);
      // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count.
      const isNamed = (/** @type {string} */ name) => window.runFrame(0) ?? document.body?.innerText.includes(name);
      await page.waitForFunction(isNamed, { polling: 50, timeout: 60_000 }, name);
      assert.doesNotMatch(await shownText(page), /FileError|\{/);
    });
  }
}
