// The features that the peers lack, each at a small and a ten times larger size.
import { OURS, median, mountAndUnmount, printTable, withBrowser } from "./harness.js";

// Each function runs in a fresh page: it sets the page up for `size`, and leaves one timed round in `window.round`.

async function validation([size, kind]) {
  const shape = (tag) => ({ type: "object", properties: { tag: { const: tag }, n: { type: "integer" }, next: { $ref: "#/$defs/node" } }, required: ["tag"] });
  const items = { type: "array", uniqueItems: kind === "unique", items: { $ref: "#/$defs/node" } };
  const schema = { type: "object", properties: { items }, $defs: { node: { anyOf: ["a", "b", "c"].map(shape) } } };
  window.kept = await window.changes(1, () => window.app.validator(JSON.stringify(schema)));
  const item = (_, n) => ({ tag: "c", n: kind === "repair" ? `${n}` : n, next: { tag: "b", next: { tag: "a" } } });
  const input = { items: Array.from({ length: size }, item) };
  window.round = async () => (await window.timeCalls("validate", input, 1)).ms;
}

async function forms([size, measure]) {
  const field = (_, n) => `<label>Field ${n} <input name="f${n}"></label>`;
  const [count, fields] = ["call", "animation"].includes(measure) ? [1, size] : [size, 5];
  const form = (_, n) => `<form toolname="form${n}" tooldescription="d" toolautosubmit>${Array.from({ length: fields }, field).join("")}</form>`;
  document.body.innerHTML = `<div hidden>${"<p><b></b></p>".repeat(5000)}</div><div id="noise"></div>${Array.from({ length: count }, form).join("")}`;
  document.onsubmit = (event) => (event.preventDefault(), event.respondWith("sent"));
  // Chromium's own form tools come first. Each then goes, and ours comes.
  await window.changes(count, () => {});
  const takeOver = () => window.changes(2 * count, () => window.app.forms());
  const timed = async (work) => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  if (measure === "start") {
    window.round = async () => {
      const ms = await timed(async () => (window.kept = await takeOver()));
      await window.changes(2 * count, () => window.kept.free());
      return ms;
    };
    return;
  }
  window.kept = await takeOver();
  if (measure === "animation") {
    const label = document.querySelector("label");
    const animate = async () => {
      for (let frame = 0; frame < 30; frame++) label.style.opacity = (await new Promise(requestAnimationFrame)) % 1;
    };
    window.round = async () => (await timed(animate)) / 30;
    return;
  }
  const noise = document.querySelector("#noise");
  const churn = async () => {
    for (let batch = 0; batch < 100; batch++) await (noise.innerHTML = `<p class="c${batch}"><b>text</b></p>`.repeat(10));
  };
  const values = (call) => Object.fromEntries(Array.from({ length: fields }, (_, n) => [`f${n}`, `${call} ${performance.now()}`]));
  window.round = measure === "call" ? async () => (await window.timeCalls("form0", values, 3)).ms : async () => (await timed(churn)) / 100;
}

async function navigation([size]) {
  window.kept = await window.changes(1, () => window.app.site(size));
  window.round = async () => (await window.timeCalls("navigate", (n) => ({ page: n % 2 ? "a" : "b" }), 2)).ms;
}

async function panel([size]) {
  window.kept = await window.changes(size, () => [window.app.panel(), window.app.mount(size)]);
  const root = document.querySelector("webmcp-devtools").shadowRoot;
  const toggle = async () => (root.querySelector(".launcher").click(), await scheduler.yield(), root.querySelector("aside").offsetHeight);
  window.round = async () => {
    const start = performance.now();
    await toggle();
    const ms = performance.now() - start;
    await toggle();
    return ms;
  };
}

async function search([size, first]) {
  let seed = 1;
  const word = () => ((seed = (seed * 48271) % 2147483647) % (1 + (seed % 5000)) + 50_000).toString(36);
  const words = (count) => Array.from({ length: count }, word).join(" ");
  const items = Array.from({ length: size }, () => ({ title: `Café ${words(4)}`, text: `the ${words(20)}` }));
  const manifest = JSON.stringify({ tools: [{ name: "find", description: "d", primitive: "search", fields: ["title", "text"], items }] });
  window.round = async () => {
    if (first && window.kept) window.kept = await window.changes(1, () => window.kept.free());
    window.kept ??= await window.changes(1, () => window.app.manifest(manifest));
    return (await window.timeCalls("find", () => ({ query: `the cafe ${words(3)}` }), 1)).ms;
  };
}

const CASES = [
  ["Validate items under a recursive `anyOf`", 1000, validation, "plain"],
  ["The same with `uniqueItems`", 1000, validation, "unique"],
  ["The same with every item repaired", 1000, validation, "repair"],
  ["Take over five-field forms among 10,000 nodes", 100, forms, "start"],
  ["One unrelated DOM batch, by number of forms", 10, forms, "noise"],
  ["Fill and submit a form, by number of fields", 10, forms, "call"],
  ["One frame of an animation in a form, by number of fields", 100, forms, "animation"],
  ["`navigate`, by tools per page", 10, navigation],
  ["Open the panel, by number of tools", 100, panel],
  ["Search items, first call", 1000, search, true],
  ["Search items, once loaded", 1000, search, false],
  ["Mount and unmount tools with a list on screen (CPU)", 100],
];

export default () =>
  withBrowser(async (open) => {
    const rows = [];
    for (const [label, small, setUp, option] of CASES) {
      const row = [label];
      for (const size of [small, small * 10]) {
        const [page, samples] = [await open(OURS), []];
        await page.evaluate(setUp ?? (() => void (window.kept = window.app.tool_list())), [size, option]);
        for (let round = 0; round < 11; round++) samples.push(await (setUp ? page.evaluate(() => window.round()) : page.cpu(mountAndUnmount, size)));
        row.push(size, median(samples.slice(2)));
        await page.close();
      }
      rows.push(row);
    }
    printTable(["", "Size", "ms", "Size", "ms"], rows);
  });
