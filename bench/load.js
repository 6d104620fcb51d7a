// The time from navigation to the first listed tool, on Lighthouse's slow 4G network.
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import { launchOptions } from "../e2e/support/browser.js";
import { bundle, gzip, median, printTable, shipped } from "./harness.js";

const NETWORK = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };
const ROUNDS = 5;

// The hints that Leptos's server and Trunk write.
const LEPTOS_PAGE = `<link rel="modulepreload" href="bench_app.js"><link rel="preload" href="bench_app_bg.wasm" as="fetch" crossorigin>
  <body><script type="module">import init, { main } from "./bench_app.js"; await init(); main(); window.interactive = performance.now();</script>`;
const REACT_PAGE = '<body><script type="module">import "./peer.js"; app.mount(1); window.interactive = performance.now();</script>';

const CONTENDERS = [
  ["One typed tool, unsplit", "leptos/typed"],
  ["The same, split", "leptos/split-typed"],
  ["With confirm and forms too, in `use_lazy_tools`", "leptos/split-tools"],
  ["React and webmcp-tools, `import { z }`", "react/wt-zod"],
  ["React and webmcp-tools, `import * as z`", "react/wt-zod-lean"],
  ["React and use-webmcp-tool", "react/use-webmcp-tool"],
];

async function respond(url) {
  const [, kind, name, file] = url.split("/");
  if (!file) return ["text/html", `<!doctype html><link rel="icon" href="data:,">${kind === "react" ? REACT_PAGE : LEPTOS_PAGE}`];
  return [file.endsWith(".wasm") ? "application/wasm" : "text/javascript", await (kind === "react" ? bundle(name) : shipped(name, file))];
}

async function measure(browser, url) {
  const page = await browser.newPage();
  await page.addInitScript(() => document.modelContext.addEventListener("toolchange", () => (window.listed ??= performance.now())));
  await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", NETWORK);
  await page.goto(url);
  const times = await (await page.waitForFunction(() => window.listed && [window.interactive, window.listed])).jsonValue();
  await page.close();
  return times;
}

export default async function load() {
  // Compressed once, in the first round, which is not counted.
  const ready = new Map();
  const server = createServer(async ({ url }, response) => {
    if (!ready.has(url)) ready.set(url, await respond(url).then(([type, body]) => [type, gzip(body)]));
    const [type, body] = ready.get(url);
    response.writeHead(200, { "content-type": type, "content-encoding": "gzip" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch(launchOptions({ webmcp: true }));
  const rows = [];
  for (const [label, path] of CONTENDERS) {
    const samples = [];
    for (let round = 0; round <= ROUNDS; round++) samples.push(await measure(browser, `http://127.0.0.1:${server.address().port}/${path}/`));
    rows.push([label, ...[0, 1].map((at) => median(samples.slice(1).map((times) => times[at])))]);
  }
  await browser.close();
  server.close();
  printTable(["Milliseconds from navigation", "App running", "First tool listed"], rows);
}
