// Fails if memory grows, after a first round has let it settle.
import { OURS, printTable, withBrowser } from "./harness.js";

async function mountCycles() {
  for (let cycle = 0; cycle < 10_000; cycle++) {
    const mounted = await window.changes(1, () => window.app.mount(1));
    await window.changes(1, () => mounted.free());
  }
}

async function calls() {
  window.kept ??= await window.changes(1, () => window.app.mount(1));
  await window.timeCalls("t0", { sku: "sku-1", qty: 1 }, 100_000);
}

async function hugeInput() {
  window.kept ??= await window.changes(1, () => window.app.mount(1));
  const [tool] = await document.modelContext.getTools();
  const input = { sku: "x".repeat(10e6), qty: 1 };
  const start = performance.now();
  const answer = await document.modelContext.executeTool(tool, input);
  return { ms: Math.round(performance.now() - start), answer };
}

export default () =>
  withBrowser(async (open) => {
    const [page, rows] = [await open(OURS), []];
    const memory = async () => {
      await page.requestGC();
      return [(await page.metric("JSHeapUsedSize")) / 1024, await page.evaluate(() => window.memory.buffer.byteLength / 1024)].map(Math.round);
    };
    for (const [label, work] of [["10,000 mount cycles", mountCycles], ["100,000 calls", calls]]) {
      await page.evaluate(work);
      const [heapBefore, wasmBefore] = await memory();
      await page.evaluate(work);
      const [heap, wasm] = await memory();
      rows.push([label, heapBefore, heap, wasmBefore, wasm]);
      if (wasm > wasmBefore || heap > heapBefore + 200) process.exitCode = 1;
    }
    printTable(["kB", "JS heap before", "after", "Wasm memory before", "after"], rows);
    const [ours, floor] = [await page.evaluate(hugeInput), await (await open("floor")).evaluate(hugeInput)];
    if (!ours.answer.includes("larger than the limit")) throw new Error(ours.answer);
    console.log(`\nA 10 MB input is refused in ${ours.ms} ms. The floor accepts it in ${floor.ms} ms.`);
  });
