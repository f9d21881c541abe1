// Times limn2d's web build beside PixiJS in one browser, and prints a Markdown table. `run` starts it.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { LAUNCHERS, limn2d, newPage, ROOT, serve, start } from "../../web/tests/browser.js";
import { startPixi } from "./pixi.js";

/** @typedef {Awaited<ReturnType<typeof newPage>>["page"]} Page */

const [workloads, ...chosen] = process.argv.slice(2);
const all = readdirSync(workloads).flatMap((file) => file.match(/.*(?=\.json$)/) ?? []);
const cases = chosen.length ? chosen : all.sort(new Intl.Collator("en", { numeric: true }).compare);
const seconds = { warmUp: Number(process.env.WARM_UP_S ?? 0.5), measure: Number(process.env.MEASURE_S ?? 3) };
const out = join(ROOT, "target/web-bench");
const modules = join(ROOT, "web/node_modules");

limn2d("web", "--example", "web-bench", "--with", "benches/web", "-o", join(out, "site"));
const folders = [join(out, "site"), resolve(workloads)];

/** @param {Page} page @param {string} name */
async function openLimn2d(page, name) {
  await start(page, await serve(folders, { "scene.txt": (response) => response.end(`${name}.ron`) }));
}

/** @param {object} options @returns {(page: Page, name: string) => Promise<void>} */
const openPixi = (options) => async (page, name) => {
  const blank = '<!doctype html><link rel="icon" href="data:,"><body style="margin:0">';
  await page.goto(await serve(folders, { "index.html": (response) => response.end(blank) }));
  await page.addScriptTag({ path: join(modules, "pixi.js/dist/pixi.min.js") });
  await page.addScriptTag({ path: join(modules, "pixi-filters/dist/pixi-filters.js") });
  await page.evaluate(startPixi, { name, ...options });
};

/** `pixi` has a filter for each colour and `pixi-each` one for each sprite; `q1` is the filter's best quality. */
const PEERS = [
  { peer: "limn2d", takes: /./, open: openLimn2d },
  { peer: "pixi", takes: /./, open: openPixi({}) },
  { peer: "pixi-q1", takes: /-[1-9]\d*$/, open: openPixi({ filter: { quality: 1 } }) },
  { peer: "pixi-each", takes: /^few.*-[1-9]\d*$/, open: openPixi({ perSprite: true }) },
];

/**
 * Runs in the page. A frame ends when a pixel has been read back. It never yields, so the compositor cannot compete.
 * @param {{warmUp: number, measure: number}} seconds
 */
function timeFrames({ warmUp, measure }) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const gl = /** @type {WebGLRenderingContext} */ (canvas.getContext("webgl2") ?? canvas.getContext("webgl"));
  const pixel = new Uint8Array(4);
  /** @param {number} duration */
  const frames = (duration) => {
    const times = [];
    const stop = performance.now() + duration * 1000;
    do {
      const begun = performance.now();
      window.runFrame(1000 / 60);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      times.push(performance.now() - begun);
    } while (performance.now() < stop);
    return times.sort((a, b) => a - b);
  };
  frames(warmUp);
  const times = frames(measure);
  if (gl.isContextLost()) throw new Error("the WebGL context was lost");
  const device = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return { median: times[times.length >> 1], device, png: canvas.toDataURL().split(",")[1] };
}

const browser = await LAUNCHERS.Chromium();
const devices = new Set();
console.log(`| median ms a frame | ${PEERS.map(({ peer }) => peer).join(" | ")} |`);
console.log(`|---|${"--:|".repeat(PEERS.length)}`);
for (const name of cases.filter((name) => !name.startsWith("few-only"))) {
  const cells = [];
  for (const { peer, takes, open } of PEERS) {
    if (!takes.test(name)) {
      cells.push("");
      continue;
    }
    const { page, complaints } = await newPage(browser, { width: 1920, height: 1080 });
    await open(page, name);
    const { median, device, png } = await page.evaluate(timeFrames, seconds);
    await page.close();
    if (complaints.length) throw new Error(`${peer} on ${name}: ${complaints.join("\n")}`);
    mkdirSync(join(out, peer), { recursive: true });
    writeFileSync(join(out, peer, `${name}.png`), png, "base64");
    devices.add(device);
    cells.push(median.toFixed(1));
  }
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}
const pixi = JSON.parse(readFileSync(join(modules, "pixi.js/package.json"), "utf8")).version;
console.log(`\n${await browser.version()}, PixiJS ${pixi}, ${[...devices].join("; ")}. Pictures are in ${out}.`);
await browser.close();
