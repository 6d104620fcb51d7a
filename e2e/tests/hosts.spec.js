// Hosts that we cannot run are mocked here, in a browser without WebMCP.
import { fileURLToPath } from "node:url";
import { expect, test, withoutWebMcp } from "../support/test.js";

test.use(withoutWebMcp);

test("with no host the list and local calls work, and the console stays clean", async ({ run, page }) => {
  const outcome = await run(async () => {
    let names;
    fx.scene("supported");
    fx.watch_list(false, (list) => (names = list));
    const tool = fx.tool({ run: () => "local" });
    return [document.modelContext, await tool.call({}), await agent.idle().then(() => tool.status()), names];
  });
  expect(outcome).toEqual([undefined, { ok: "local" }, "unsupported", ["t"]]);
  await expect(page.locator("output")).toHaveText("false");
});

for (const owner of ["document", "navigator"]) {
  test(`a frozen host on ${owner} with only registerTool`, async ({ run }) => {
    const outcome = await run(async (name) => {
      agent.installBareHost(window[name]);
      const tool = fx.tool({ description: () => `Version ${fx.get("v")}` });
      const answer = await agent.call("t", { a: 1 });
      fx.set("v", 2);
      await agent.idle();
      const seen = [answer, (await agent.find("t")).description, tool.status()];
      tool.unmount();
      await agent.idle();
      return [...seen, await agent.names()];
    }, owner);
    expect(outcome).toEqual([{ a: 1 }, "Version 2", "registered", []]);
  });
}

test("a host that throws fails the tool and not the app", async ({ run, logs }) => {
  const outcome = await run(async () => {
    const registerTool = () => {
      throw new RangeError("Too many tools");
    };
    document.modelContext = { registerTool };
    const tool = fx.tool({ run: () => "local" });
    await agent.idle();
    return [tool.status(), await tool.call({})];
  });
  expect(outcome).toEqual(["failed: the host refused it (RangeError: Too many tools)", { ok: "local" }]);
  expect(logs.splice(0)).toHaveLength(1);
});

test("whatever a host sends as input gets an answer", async ({ run }) => {
  const answers = await run(async () => {
    agent.installBareHost();
    fx.tool({});
    const { execute } = await agent.find("t");
    const cycle = {};
    cycle.self = cycle;
    let deep = {};
    for (let level = 0; level < 100_000; level++) deep = { deep };
    const inputs = [undefined, null, '{"a":1}', cycle, { n: 1n }, { s: "\ud800" }, deep, 5, []];
    const answers = await Promise.all(inputs.map((input) => execute(input, { signal: "junk" })));
    return answers.map((answer) => answer.code ?? answer);
  });
  expect(answers).toEqual([{}, {}, { a: 1 }, ...Array(6).fill("invalid_input")]);
});

test("a host that arrives after 12 s gets every tool", async ({ run, page }) => {
  await page.clock.install();
  await run(() => {
    fx.scene("supported");
    window.tools = ["a", "b"].map((name) => fx.tool({ name }));
    return agent.idle();
  });
  await page.clock.runFor(12_000);
  await run(() => agent.installBareHost());
  await expect.poll(() => run(() => agent.names())).toEqual(["a", "b"]);
  await expect(page.locator("output")).toHaveText("true");
  expect(await run(() => agent.idle().then(() => window.tools.map((tool) => tool.status())))).toEqual(["registered", "registered"]);
});

test.describe("@mcp-b/webmcp-polyfill", () => {
  const path = fileURLToPath(new URL("../node_modules/@mcp-b/webmcp-polyfill/dist/index.iife.js", import.meta.url));
  test.beforeEach(async ({ run, page }) => {
    await run(() => {
      // Unlike Chromium, it takes the input as JSON text.
      agent.raw = async (name, input = {}) => document.modelContext.executeTool(await agent.find(name), JSON.stringify(input));
    });
    await page.addScriptTag({ path });
  });

  test("lists, answers and reports errors", async ({ run, call }) => {
    await run(() => void fx.scene("typed"));
    expect(await call("order", { sku: "A-1", qty: "2" })).toMatchObject({ sku: "A-1", qty: 2 });
    expect(await call("version")).toBe("1.10");
    expect((await call("order", {})).code).toBe("invalid_input");
  });

  test("a tool that unmounts itself still answers", async ({ run, call }) => {
    await run(() => void fx.scene("wizard"));
    expect(await call("next")).toBe("Moved on");
    await expect.poll(() => run(() => agent.names())).toEqual(["which"]);
  });

  test("a writing call survives an unmount", async ({ run }) => {
    const answer = await run(async () => {
      const tool = fx.tool({ run: () => (tool.unmount(), agent.idle().then(() => "done")) });
      return agent.call("t");
    });
    expect(answer).toBe("done");
  });
});

for (const build of ["DEMO_URL", "DEMO_CSR_URL", "DEMO_SPLIT_URL"]) {
  test(`without WebMCP the demo works, logs nothing and fetches no chunk: ${build}`, async ({ page }) => {
    const [printed, chunks] = [[], []];
    page.on("request", (request) => /(split|chunk)_\w+\.wasm/.test(request.url()) && chunks.push(request.url()));
    page.on("console", (message) => printed.push(message.text()));
    await page.goto(process.env[build]);
    await expect(page.getByRole("button", { name: "WebMCP" })).toBeVisible();
    await page.getByRole("button", { name: "Add to cart" }).first().click();
    await expect(page.getByRole("region", { name: "Cart" })).toContainText("1 × Home shirt");
    await page.getByRole("link", { name: "Help" }).click();
    await expect(page.locator("h1")).toHaveText("How can we help?");
    await page.evaluate(() => agent.idle());
    expect([printed, chunks]).toEqual([[], []]);
  });
}

test("with no host the panel says how to get one, and still runs tools", async ({ run, page }) => {
  await run(() => void (fx.devtools(), fx.tool({ run: () => "ran" })));
  await page.getByRole("button", { name: "WebMCP" }).click();
  await expect(page.getByText("chrome://flags/#enable-webmcp-testing")).toBeVisible();
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByRole("group", { name: "What an agent gets" })).toHaveText("ran");
});
