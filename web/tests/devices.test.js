// Gamepads, touch, sound and storage in a browser, through the game that `limn2d new` makes.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { PNG } from "pngjs";
import { launch, limn2d, newPage, ROOT, serve, start } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const WORK = join(ROOT, "target/devices-tests");
const [GAME, SITE] = [join(WORK, "game"), join(WORK, "site")];

rmSync(WORK, { recursive: true, force: true });
mkdirSync(WORK, { recursive: true });
limn2d("new", GAME);
limn2d("web", GAME, "-o", SITE);
// One mushroom is left, to the right of the hero, and its sound has one pitch.
const scene = readFileSync(join(SITE, "scenes/main.ron"), "utf8")
  .replace(/\(prefab: "mushroom", position: \((?!600).*/g, "")
  .replace("pitch: (0.9, 1.1)", "pitch: 1");
writeFileSync(join(SITE, "scenes/main.ron"), scene);
const url = await serve(SITE);
const browser = await launch();
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => browser.close());

/** @param {() => void} prepare Runs in the page before its scripts. */
async function open(prepare = () => {}) {
  const opened = await newPage(browser, { width: 960, height: 540 });
  await opened.page.addInitScript(prepare);
  await start(opened.page, url);
  return opened;
}

/** @param {Page} page @param {number} seconds */
function play(page, seconds) {
  return page.evaluate((frames) => Array.from({ length: frames }, () => window.runFrame(100)), seconds * 10);
}

/** @param {Page} page */
function wins(page) {
  return page.evaluate(() => localStorage.getItem("game/wins.ron"));
}

/** @param {Page} page @param {string} name */
async function picture(page, name) {
  const data = await page.evaluate(() => window.runFrame(0) ?? document.querySelector("canvas")?.toDataURL() ?? "");
  writeFileSync(join(WORK, `${name}.png`), Buffer.from(data.split(",")[1], "base64"));
  return PNG.sync.read(readFileSync(join(WORK, `${name}.png`)));
}

test("a gamepad that is plugged in late wins, and wins are kept, even a damaged count", async () => {
  const { page, complaints } = await open();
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

test("the stick shows at the first touch, and walks", async () => {
  const { page, complaints } = await open();
  await play(page, 0.2);
  const before = await picture(page, "untouched");
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 115, y: 425 }] });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 220, y: 425 }] });
  await page.waitForTimeout(500);
  await play(page, 1);
  const green = (/** @type {PNG} */ { data }) => data[4 * (460 * 960 + 90) + 1];
  assert.ok(green(await picture(page, "touched")) < green(before) - 20);
  assert.equal(await wins(page), "1");
  assert.deepEqual(complaints, []);
});

test("a sound reaches the browser whole, with no gap, and on its node's side", async () => {
  const { page, complaints } = await open(() => {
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
