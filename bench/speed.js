// The same workloads for every contender, interleaved in rotating order.
import { OURS, median, mountAndUnmount, printTable, withBrowser } from "./harness.js";
import { ITEMS } from "./peers/data.js";

const CONTENDERS = ["floor", OURS, "wt-zod", "wt-json", "usewebmcp", "use-webmcp-tool"];
const WARM_UP = 3;

export default () =>
  withBrowser(async (open) => {
    const [pages, rows] = [[], []];
    for (const name of CONTENDERS) pages.push(await open(name));
    const everywhere = (body, argument) => Promise.all(pages.map((page) => page.evaluate(body, argument)));
    const compare = async (label, rounds, measure) => {
      const samples = pages.map(() => []);
      for (let round = 0; round < WARM_UP + rounds; round++) {
        for (let turn = 0; turn < pages.length; turn++) {
          const at = (round + turn) % pages.length;
          samples[at].push(await measure(pages[at]));
        }
      }
      rows.push([label, ...samples.map((values) => median(values.slice(WARM_UP)))]);
    };
    const calls = (...call) => (page) => page.evaluate(async (sent) => (await window.timeCalls(...sent)).ms, call);
    const bytes = (...call) => everywhere(async (sent) => (await window.timeCalls(...sent, 1)).answer.length, call);

    await compare("Mount and unmount 100 tools, CPU ms", 21, (page) => page.cpu(mountAndUnmount, 100));
    await compare("Mount and unmount 1,000 tools, CPU ms", 9, (page) => page.cpu(mountAndUnmount, 1000));

    await everywhere(async () => {
      window.mounted = await window.changes(100, () => window.app.mount(100));
      window.hostCalls = 0;
      document.modelContext.addEventListener("toolchange", () => window.hostCalls++);
    });
    await compare("1,000 state updates with 100 tools, ms", 9, (page) =>
      page.evaluate(async () => {
        const [output, start] = [[...document.querySelectorAll("output")].at(-1), performance.now()];
        const before = Number(output.textContent);
        for (let n = 1; n <= 1000; n++) {
          await window.app.update();
          if (n % 100 === 0 && Number(output.textContent) !== before + n) throw new Error("An update has not reached the DOM");
        }
        return performance.now() - start;
      }));
    rows.push(["Host calls during those updates", ...(await everywhere(() => window.hostCalls))]);

    await everywhere(async () => {
      await window.changes(100, () => window.mounted.free());
      window.kept = await window.changes(3, () => [window.app.mount(1), window.app.mount_bulk()]);
    });
    const line = { sku: "sku-1", qty: 1 };
    await compare("A small call that changes the DOM, ms", 31, calls("t0", line, 100));
    await compare("A small read-only call, ms", 31, calls("items_in", { items: [] }, 100));
    await compare("1,000 items in, ms", 31, calls("items_in", { items: ITEMS }, 20));
    await compare("1,000 items out, ms", 31, calls("items_out", {}, 20));
    rows.push(["Result bytes, small", ...(await bytes("items_in", { items: [] }))], ["Result bytes, 1,000 items", ...(await bytes("items_out", {}))]);
    printTable(["", ...CONTENDERS], rows);
  });
