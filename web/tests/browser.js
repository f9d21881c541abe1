// Builds sites with `limn2d web`, serves them from this machine, and runs them in a browser a frame at a time.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

/** @import { Browser, Frame, Page } from "puppeteer-core" */
/** @import { ServerResponse } from "node:http" */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** In milliseconds. A software renderer on a busy machine can take minutes over a few seconds of play. */
const PATIENCE = 300_000;

/** Runs the `limn2d` command in the repository. @param {string[]} words */
export function limn2d(...words) {
  const program = process.env.LIMN2D ?? join(ROOT, "target/debug/limn2d");
  execFileSync(program, words, { cwd: ROOT, stdio: ["ignore", 2, 2] });
}

/** @param {string[]} names */
function findProgram(...names) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * Each uses the machine's own GL, which needs a display, so that its pictures can be held to the native ones.
 * `CHROMIUM` and `FIREFOX` name their programs, if those are not on the path. `ANGLE` picks another back end for Chromium.
 */
export const LAUNCHERS = {
  Chromium: () =>
    puppeteer.launch({
      executablePath: process.env.CHROMIUM ?? findProgram("chromium"),
      headless: false,
      protocolTimeout: PATIENCE,
      args: [
        `--use-angle=${process.env.ANGLE ?? "gl"}`,
        "--ignore-gpu-blocklist",
        "--disable-gpu-watchdog",
        "--disable-quic",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        // As root, Chromium starts only without its sandbox.
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ],
    }),
  Firefox: () =>
    puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? findProgram("firefox-esr", "firefox"),
      headless: false,
      protocolTimeout: PATIENCE,
      extraPrefsFirefox: {
        "webgl.force-enabled": true,
        "dom.w3c_touch_events.enabled": 1,
        "network.dns.disabled": true,
      },
    }),
};

/**
 * Serves the files of `folders` below a path, as itch.io does, and knows no type but HTML.
 * @param {string[]} folders
 * @param {Record<string, (response: ServerResponse) => unknown>} answers Stand in for the files of these names.
 */
export async function serve(folders, answers = {}) {
  const BASE = "/games/7/";
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const name = decodeURIComponent(pathname.slice(BASE.length)) || "index.html";
    response.setHeader("Content-Type", name.endsWith(".html") ? "text/html" : "application/octet-stream");
    // Isolation gives the page a precise clock.
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    if (name in answers) return answers[name](response);
    const file = pathname.startsWith(BASE) && folders.map((folder) => join(folder, name)).find(existsSync);
    response.writeHead(file ? 200 : 404).end(file ? readFileSync(file) : "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)).unref());
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${BASE}`;
}

/** Runs in the page before its scripts. Time then stands still, and frames happen only through `runFrame`. */
function takeOverTime() {
  let now = Date.now();
  let lastId = 0;
  const waiting = new Map();
  Date.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.set(++lastId, callback) && lastId;
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.runFrame = (milliseconds) => {
    now += milliseconds;
    const due = [...waiting.values()];
    waiting.clear();
    for (const callback of due) callback(now);
  };
}

/**
 * A blank page whose time stands still, and a list that gathers its errors and warnings.
 * @param {Browser} browser
 * @param {{width: number, height: number}} viewport
 */
export async function newPage(browser, viewport, deviceScaleFactor = 1) {
  const page = await (await browser.createBrowserContext()).newPage();
  await page.setViewport({ ...viewport, deviceScaleFactor });
  page.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(String(error)));
  // miniquad's script only warns of a missing import, and Chromium of a GL error. Reading a picture draws the stall.
  page.on("console", (message) => {
    const serious = ["error", "warn"].includes(message.type()) && !message.text().includes("GPU stall");
    if (serious) complaints.push(message.text());
  });
  await page.evaluateOnNewDocument(takeOverTime);
  return { page, complaints };
}

/** Runs frames that take no time until the game has loaded or failed. @param {Page | Frame} page */
export async function untilLoaded(page) {
  await page.waitForFunction(() => window.runFrame(0) ?? document.getElementById("loading")?.hidden, { polling: 20 });
}

/** @param {Page} page @param {string} url */
export async function start(page, url) {
  await page.goto(url);
  await untilLoaded(page);
}
