// The game that `limn2d new` makes and, through it, gamepads, touch, sound and storage in a browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { limn2d, newPage, serve, start } from "./browser.js";
import { goldPixels, hold, picture, play, testInBrowsers, workFolder } from "./testing.js";

/** @import { Browser, Page } from "puppeteer-core" */

const WORK = workFolder("starter");
const SIZE = { width: 960, height: 540 };
const [GAME, SITE] = [join(WORK, "game"), join(WORK, "site")];

limn2d("new", GAME);
limn2d("web", GAME, "-o", SITE);
// One mushroom is left, to the right of the hero, and its sound has one pitch.
const scene = readFileSync(join(SITE, "scenes/main.ron"), "utf8")
  .replace(/\(prefab: "mushroom", position: \((?!600).*/g, "")
  .replace("pitch: (0.9, 1.1)", "pitch: 1");
const url = await serve([SITE], { "scenes/main.ron": (response) => response.end(scene) });

/** @param {Browser} browser @param {() => void} prepare Runs in the page before its scripts. */
async function open(browser, prepare = () => {}) {
  const opened = await newPage(browser, SIZE);
  await opened.page.evaluateOnNewDocument(prepare);
  await start(opened.page, url);
  return opened;
}

/** @param {Page} page */
function wins(page) {
  return page.evaluate(() => localStorage.getItem("game/wins.ron"));
}

testInBrowsers("it is won by keys and clicks", async (browser) => {
  const { page, complaints } = await newPage(browser, SIZE);
  await start(page, await serve([SITE]));
  const ring = goldPixels(await picture(page)) / 5;
  assert.ok(ring > 100);
  // The key is down before the game's first step.
  await hold(page, "ArrowRight", 1);
  assert.equal(goldPixels(await picture(page)), 4 * ring);
  for (const mushroom of ["340,200", "110,400", "680,460", "880,190"]) {
    const [x, y] = mushroom.split(",").map(Number);
    await page.mouse.click(x, y);
    await play(page, 4);
  }
  assert.equal(goldPixels(await picture(page, join(WORK, "won.png"))), 0);
  assert.deepEqual(complaints, []);
});

testInBrowsers("a gamepad that is plugged in late wins, and wins are kept, even a damaged count", async (browser) => {
  const { page, complaints } = await open(browser);
  const win = async () => {
    await play(page, 1);
    await page.evaluate(() => {
      const pad = { connected: true, buttons: Array(17).fill({ value: 0 }), axes: [1, 0.05, 0, 0] };
      Object.assign(navigator, { getGamepads: () => [null, pad] });
    });
    await play(page, 1);
    const count = await wins(page);
    await start(page, url);
    return count;
  };
  assert.deepEqual([await win(), await win()], ["1", "2"]);
  assert.deepEqual(complaints, []);
  await page.evaluate(() => localStorage.setItem("game/wins.ron", "twö"));
  assert.equal(await win(), "1");
  assert.equal(await page.evaluate(() => localStorage.getItem("game/wins.damaged-1.ron")), "twö");
});

testInBrowsers("the stick shows at the first touch, and walks", async (browser) => {
  const { page, complaints } = await open(browser);
  await play(page, 0.2);
  const before = await picture(page);
  const finger = await page.touchscreen.touchStart(115, 425);
  await finger.move(220, 425);
  await setTimeout(500);
  await play(page, 1);
  const green = (/** @type {{data: Buffer}} */ { data }) => data[4 * (460 * 960 + 90) + 1];
  assert.ok(green(await picture(page)) < green(before) - 20);
  assert.equal(await wins(page), "1");
  assert.deepEqual(complaints, []);
});

testInBrowsers("a sound reaches the browser whole, with no gap, and on its node's side", async (browser) => {
  const { page, complaints } = await open(browser, () => {
    // The sound's clock keeps step with the page's, and each buffer is noted as it is queued.
    const opened = Date.now();
    Object.defineProperty(BaseAudioContext.prototype, "currentTime", { get: () => (Date.now() - opened) / 1000 });
    Object.defineProperty(BaseAudioContext.prototype, "state", { get: () => "running" });
    window.queued = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (time = 0) {
      const buffer = /** @type {AudioBuffer} */ (this.buffer);
      const energy = [0, 1].map((side) => buffer.getChannelData(side).reduce((sum, one) => sum + one * one, 0));
      window.queued.push({ time, seconds: buffer.duration, energy: energy.map((sum) => sum / buffer.sampleRate) });
      start.call(this, time);
    };
  });
  await play(page, 1);
  await page.evaluate(() => window.queued.splice(0));
  await page.keyboard.down("ArrowRight");
  await play(page, 2);
  const queued = await page.evaluate(() => window.queued);
  assert.ok(
    queued.slice(1).every(({ time }, index) => Math.abs(queued[index].time + queued[index].seconds - time) < 1e-6),
  );

  const file = readFileSync(join(GAME, "assets/pick.wav"));
  const samples = Array.from(
    { length: (file.length - 44) / 2 },
    (_, index) => file.readInt16LE(44 + 2 * index) / 32768,
  );
  const recorded = samples.reduce((sum, one) => sum + one * one, 0) / file.readUInt32LE(24);
  // The mushroom is a quarter of the way to the right edge, where the panning is 0.8.
  for (const [side, share] of [0.8, 1.2].entries()) {
    const heard = queued.reduce((sum, { energy }) => sum + energy[side], 0);
    assert.ok(Math.abs(heard / recorded - share) < 0.03, `${heard / recorded} is not ${share}`);
  }
  assert.deepEqual(complaints, []);
});
