// What the tests share: running each in every browser, and playing and looking at a page.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { LAUNCHERS, ROOT } from "./browser.js";

/** @import { Browser, Frame, KeyInput, Page } from "puppeteer-core" */

/** @type {Map<string, Browser>} */
const running = new Map();
after(() => Promise.all([...running.values()].map((browser) => browser.close())));

/** @param {string} title @param {(browser: Browser, name: string) => Promise<unknown>} run */
export function testInBrowsers(title, run) {
  for (const [name, launch] of Object.entries(LAUNCHERS)) {
    test(`${name}: ${title}`, async (context) => {
      const browser = running.get(name) ?? (await launch());
      running.set(name, browser);
      const opened = () => browser.browserContexts().filter((one) => one !== browser.defaultBrowserContext());
      context.after(() => Promise.all(opened().map((one) => one.close())));
      await run(browser, name);
    });
  }
}

/** An empty folder, in which sites and pictures stay to be looked at after a failure. @param {string} name */
export function workFolder(name) {
  const folder = join(ROOT, "target/web-tests", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Lets the game run, at ten frames a second. @param {Page} page @param {number} seconds */
export function play(page, seconds) {
  return page.evaluate((frames) => Array.from({ length: frames }, () => window.runFrame(100)), seconds * 10);
}

/** @param {Page} page @param {KeyInput} key @param {number} seconds */
export async function hold(page, key, seconds) {
  await page.keyboard.down(key);
  await play(page, seconds);
  await page.keyboard.up(key);
}

/** Runs a frame, and gives what it drew. @param {Page | Frame} page @param {string} [saveAs] */
export async function picture(page, saveAs) {
  const url = await page.evaluate(() => window.runFrame(0) ?? canvas.toDataURL());
  const bytes = Buffer.from(url.split(",")[1], "base64");
  if (saveAs) writeFileSync(saveAs, bytes);
  return PNG.sync.read(bytes);
}

/** @param {import("pngjs").PNGWithMetadata} picture */
export function goldPixels({ data }) {
  return data.filter((red, i) => i % 4 === 0 && red === 255 && data[i + 1] === 215 && data[i + 2] === 0).length;
}

/** What the page says, less what is hidden. @param {Page} page */
export function shownText(page) {
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count.
  return page.evaluate(() => document.body.innerText);
}
