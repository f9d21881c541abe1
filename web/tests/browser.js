// Builds sites with `limn2d web`, serves them from this machine, and runs them in Chromium a frame at a time.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Runs the `limn2d` command in the repository. @param {string[]} words */
export function limn2d(...words) {
  const program = process.env.LIMN2D ?? join(ROOT, "target/debug/limn2d");
  execFileSync(program, words, { cwd: ROOT, stdio: ["ignore", 2, 2] });
}

/**
 * Chromium on the machine's own GL, which needs a display, so that its pictures can be held to the native ones.
 * `ANGLE=swiftshader` needs none, but rounds corners of quads more coarsely, which moves some edges by a pixel.
 */
export function launch() {
  const angle = process.env.ANGLE ?? "gl";
  const onPath = process.env.PATH?.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath?.find(existsSync),
    headless: angle === "swiftshader",
    args: [
      `--use-angle=${angle}`,
      "--ignore-gpu-blocklist",
      "--disable-gpu-watchdog",
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

/** Serves the files of `folders` below a path, as itch.io does, and knows no type but HTML. @param {string[]} folders */
export async function serve(...folders) {
  const BASE = "/games/7/";
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const name = decodeURIComponent(pathname.slice(BASE.length)) || "index.html";
    const file = pathname.startsWith(BASE) && folders.map((folder) => join(folder, name)).find(existsSync);
    response.writeHead(file ? 200 : 404, {
      "Content-Type": name.endsWith(".html") ? "text/html" : "application/octet-stream",
      // Isolation gives the page a precise clock.
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    });
    response.end(file ? readFileSync(file) : "");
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
 * @param {import("playwright-core").Browser} browser
 * @param {{width: number, height: number}} viewport
 */
export async function newPage(browser, viewport, deviceScaleFactor = 1) {
  const page = await browser.newPage({ viewport, deviceScaleFactor });
  page.setDefaultTimeout(300_000);
  /** @type {string[]} */
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(String(error)));
  // miniquad's script only warns of a missing import, and Chromium of a GL error. Reading a picture draws the stall.
  page.on("console", (message) => {
    const serious = ["error", "warning"].includes(message.type()) && !message.text().includes("GPU stall");
    if (serious) complaints.push(message.text());
  });
  await page.addInitScript(takeOverTime);
  return { page, complaints };
}

/** Opens a site, and runs frames that take no time until it has loaded or failed. @param {import("playwright-core").Page} page @param {string} url */
export async function start(page, url) {
  await page.goto(url);
  const hasLoaded = () => {
    window.runFrame(0);
    return document.getElementById("loading")?.hidden;
  };
  await page.waitForFunction(hasLoaded, null, { polling: 20 });
}
