// Builds, serves and opens the contenders' pages.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build, transform } from "esbuild";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { launchOptions } from "../e2e/support/browser.js";

export const sites = join(process.env.WEBMCP_TARGET, "sites");
export const OURS = "webmcp-leptos";

export async function bundle(peer) {
  const entryPoints = [fileURLToPath(new URL(`peers/${peer}.js`, import.meta.url))];
  const define = { "process.env.NODE_ENV": '"production"' };
  return (await build({ entryPoints, define, bundle: true, minify: true, format: "esm", write: false })).outputFiles[0].text;
}

export const gzip = (bytes) => gzipSync(bytes, { level: 9 });

/** A file of one of the Leptos size variants, with its JavaScript minified. */
export async function shipped(variant, file) {
  const bytes = readFileSync(join(sites, `bench-${variant}`, "pkg", file));
  return file.endsWith(".js") ? (await transform(bytes, { minify: true, format: "esm" })).code : bytes;
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function printTable(header, rows) {
  const format = (cell) => (typeof cell === "number" ? Number(cell.toPrecision(cell < 1000 ? 3 : 9)).toLocaleString("en", { maximumFractionDigits: cell < 1000 ? 3 : 0 }) : cell);
  console.log(`\n${[header, header.map(() => "---"), ...rows].map((row) => `| ${row.map(format).join(" | ")} |`).join("\n")}`);
}

/** Runs in each page. */
function helpers() {
  /** Runs `change`, and resolves once the host has reported `count` changes. */
  window.changes = (count, change) =>
    new Promise((resolve) => {
      let result;
      const heard = () => --count === 0 && (document.modelContext.removeEventListener("toolchange", heard), resolve(result));
      document.modelContext.addEventListener("toolchange", heard);
      result = change();
    });

  /** The mean milliseconds of a call, and its last answer. `input` may be a function of the call's number. */
  window.timeCalls = async (name, input, times) => {
    const tool = (await document.modelContext.getTools()).find((entry) => entry.name === name);
    let answer;
    const start = performance.now();
    for (let n = 0; n < times; n++) answer = await document.modelContext.executeTool(tool, typeof input === "function" ? input(n) : input);
    const ms = (performance.now() - start) / times;
    if (answer.includes('"isError":true')) throw new Error(answer);
    return { ms, answer };
  };
}

/** Calls `work` with a function that opens a contender's page, where `window.app` is ready. */
export async function withBrowser(work) {
  const files = sirv(join(sites, "bench-workloads"));
  const leptos = 'import init, * as app from "/pkg/bench_app.js"; window.memory = (await init()).memory; window.app = app;';
  const server = createServer(async (request, response) => {
    // Isolation gives the page a fine timer.
    response.setHeader("cross-origin-opener-policy", "same-origin").setHeader("cross-origin-embedder-policy", "require-corp");
    const [, name, script] = request.url.match(/^\/page\/([\w-]+)(\.js)?$/) ?? [];
    if (!name) return files(request, response);
    if (script) return response.setHeader("content-type", "text/javascript").end(name === OURS ? leptos : await bundle(name));
    response.setHeader("content-type", "text/html").end(`<!doctype html><body><script type="module" src="/page/${name}.js"></script>`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch(launchOptions({ webmcp: true }));
  const open = async (name) => {
    const page = await browser.newPage();
    page.on("pageerror", (error) => console.error(name, error));
    await page.addInitScript(helpers);
    await page.goto(`http://127.0.0.1:${server.address().port}/page/${name}`);
    await page.waitForFunction(() => window.app);
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    page.metric = async (wanted) => (await session.send("Performance.getMetrics")).metrics.find((metric) => metric.name === wanted).value;
    /** The main thread's CPU milliseconds for `body`. */
    page.cpu = async (body, argument) => {
      const before = await page.metric("TaskDuration");
      await page.evaluate(body, argument);
      return ((await page.metric("TaskDuration")) - before) * 1000;
    };
    return page;
  };
  try {
    await work(open);
  } finally {
    await browser.close();
    server.close();
  }
}

/** Runs in a page. */
export async function mountAndUnmount(tools) {
  const mounted = await window.changes(tools, () => window.app.mount(tools));
  // The host answers in order, so this waits until it has answered every registration.
  const last = new AbortController();
  await document.modelContext.registerTool({ name: "last", description: "A marker", execute() {} }, { signal: last.signal });
  await window.changes(tools + 1, () => (last.abort(), mounted.free()));
}
