import { expect, test } from "../support/test.js";

test("a tool is listed from mount to cleanup, and its status follows", async ({ run }) => {
  const seen = await run(async () => {
    const tool = fx.tool({ name: "a" });
    const seen = [tool.status()];
    await agent.find("a").then(agent.idle);
    seen.push(tool.status());
    tool.unmount();
    await agent.idle();
    return [...seen, tool.status(), await agent.names()];
  });
  expect(seen).toEqual(["pending", "registered", "disabled", []]);
});

test("every option reaches the host, and absent ones are left out", async ({ run }) => {
  const [full, plain] = await run(async () => {
    const options = ["read_only", "untrusted_content", "consequential"];
    fx.tool({ name: "full", title: "Full", description: 'Say "hi"', options, exposedTo: ["https://partner.example"] });
    fx.tool({ name: "plain" });
    const pick = ({ title, description, annotations, inputSchema }) => ({ title, description, annotations, inputSchema });
    return [pick(await agent.find("full")), pick(await agent.find("plain"))];
  });
  expect(full).toMatchObject({
    title: "Full",
    description: 'Say "hi"',
    inputSchema: { type: "object" },
    annotations: { readOnlyHint: true, untrustedContentHint: true, consequentialHint: true },
  });
  // Chromium 158 gives null for what was left out.
  expect([plain.title || null, plain.annotations ?? null]).toEqual([null, null]);
});

test("a state change registers again only if the descriptor's content changed", async ({ run }) => {
  const operations = await run(async () => {
    fx.set("n", 1);
    const parity = () => (fx.get("n") % 2 ? "odd" : "even");
    fx.tool({ description: parity, schema: () => ({ type: "object", title: parity() }), run: () => fx.get("n") });
    await agent.call("t");
    const operations = [spy.take()];
    for (const n of [3, 5, 6]) {
      fx.set("n", n);
      await agent.idle();
      operations.push(spy.take());
    }
    return operations;
  });
  expect(operations).toEqual([["+t"], [], [], ["-t", "+t"]]);
});

test("a tool follows its name's signal", async ({ run }) => {
  const names = await run(async () => {
    fx.set("name", "before");
    fx.tool({ name: () => fx.get("name") });
    await agent.find("before");
    fx.set("name", "after");
    await agent.find("after");
    return agent.names();
  });
  expect(names).toEqual(["after"]);
});

test("changes that cancel out within a task never reach the host", async ({ run }) => {
  const operations = await run(async () => {
    const tool = fx.tool({});
    for (let tick = 0; tick < 10; tick++) await Promise.resolve();
    tool.unmount();
    await agent.idle();
    return spy.take();
  });
  expect(operations).toEqual([]);
});

test("the newest claim wins, a cleanup removes only its own, and the survivor takes over", async ({ run, logs }) => {
  const steps = await run(async () => {
    const older = fx.tool({ description: "Older", run: () => "older" });
    await agent.find("t");
    const newer = fx.tool({ site: 1, description: "Newer", run: () => "newer" });
    const look = async () => {
      await agent.idle();
      return [await agent.call("t"), (await agent.find("t")).description, older.status()];
    };
    const steps = [await look()];
    newer.unmount();
    steps.push(await look());
    fx.tool({ site: 1, description: "Newest", run: () => "newest" });
    await agent.idle();
    older.unmount();
    return [...steps, await look()];
  });
  expect(steps).toEqual([
    ["newer", "Newer", "shadowed"],
    ["older", "Older", "registered"],
    ["newest", "Newest", "disabled"],
  ]);
  // The fixture is a debug build, where a duplicate that lasts is a warning.
  expect(logs.splice(0)).toEqual(Array(2).fill('WebMCP tool "t" is declared twice. The newer one answers.'));
});

test("a hand-over between equal descriptors makes no host call and no warning", async ({ run }) => {
  const outcome = await run(async () => {
    fx.scene("swaps");
    const before = await agent.call("which");
    spy.take();
    fx.set("swapped", true);
    await agent.idle();
    return [before, await agent.call("which"), spy.take()];
  });
  expect(outcome).toEqual(["old", "new", []]);
});

test("a tool in each row of a list is unlisted and failed while the rows last", async ({ run, page, logs }) => {
  const show = (rows) => run((count) => (fx.set("rows", count), agent.idle().then(agent.names)), rows);
  await run(() => void fx.scene("rows"));
  expect(await show(1)).toEqual(["delete_row"]);
  expect(await show(3)).toEqual([]);
  await expect(page.getByRole("listitem")).toHaveText(["failed", "failed", "failed"]);
  expect(logs.splice(0)).toEqual([expect.stringMatching(/"delete_row" failed: .*unique name.*takes an id/)]);
  expect(await show(1)).toEqual(["delete_row"]);
  await expect(page.getByRole("listitem")).toHaveText(["registered"]);
});

test("a disabled tool is unlisted, shadows nothing and cannot be called", async ({ run }) => {
  const outcome = await run(async () => {
    fx.tool({ run: () => "older" });
    const off = fx.tool({ site: 1, enabled: false, run: () => "newer" });
    const toggled = fx.tool({ name: "toggled", enabled: () => fx.get("on") === true });
    await agent.idle();
    const before = [await agent.names(), await agent.call("t"), off.status(), (await toggled.call({})).code];
    fx.set("on", true);
    await agent.find("toggled").then(agent.idle);
    return [...before, toggled.status()];
  });
  expect(outcome).toEqual([["t"], "older", "disabled", "unmounted", "registered"]);
});

test("unregister() is final", async ({ run }) => {
  const outcome = await run(async () => {
    const tool = fx.tool({ description: () => `Version ${fx.get("v")}` });
    await agent.find("t");
    tool.unregister();
    fx.set("v", 2);
    await agent.idle();
    return [await agent.names(), tool.status(), (await tool.call({})).code];
  });
  expect(outcome).toEqual([[], "disabled", "unmounted"]);
});

test("a guard registers outside any component, until it is dropped", async ({ run }) => {
  const outcome = await run(async () => {
    const tool = fx.guarded({ run: () => "here" });
    const answer = await agent.call("t");
    tool.unmount();
    await agent.idle();
    return [answer, await agent.names()];
  });
  expect(outcome).toEqual(["here", []]);
});

test("unmounting before the host has answered logs nothing", async ({ run }) => {
  const outcome = await run(async () => {
    const prototype = Object.getPrototypeOf(document.modelContext);
    const registerTool = prototype.registerTool;
    // A host that answers only when the registration is aborted, with Chromium's own rejection.
    prototype.registerTool = function (tool, { signal }) {
      return new Promise((resolve) => signal.addEventListener("abort", () => resolve(registerTool.call(this, tool, { signal }))));
    };
    const tool = fx.tool({});
    await agent.idle();
    const waiting = tool.status();
    tool.unmount();
    await agent.idle();
    return [waiting, await agent.names()];
  });
  expect(outcome).toEqual(["pending", []]);
});

test("a refusal becomes the tool's status and one console error", async ({ run, logs }) => {
  await run(async () => {
    await document.modelContext.registerTool({ name: "taken", description: "Someone else's", execute: () => "theirs" });
    window.tools = [fx.tool({ name: "taken" }), fx.tool({ name: "insecure", exposedTo: ["*"] })];
  });
  await expect
    .poll(() => run(() => window.tools.map((tool) => tool.status())))
    .toEqual([expect.stringMatching(/^failed: .*InvalidStateError/), expect.stringMatching(/^failed: .*SecurityError/)]);
  expect(logs.splice(0)).toHaveLength(2);
  expect(await run(() => (window.tools[0].unmount(), agent.idle().then(() => agent.call("taken"))))).toBe("theirs");
});

for (const [spec, reason] of [
  [{ name: "has space" }, /its name must be/],
  [{ name: "x".repeat(129) }, /its name must be/],
  [{ description: " " }, /its description is empty/],
  [{ schema: { type: "string" } }, /"type": "object" at the root/],
  [{ schema: { type: "object", if: {} } }, /"if".*cannot be enforced/],
  [{ schema: { type: "object", properties: { a: { pattern: "(" } } } }, /"pattern".*cannot be enforced/],
  [{ choicesOf: "nothing" }, /"nothing", which is not a field/],
]) {
  test(`a tool that cannot be defined fails alone: ${JSON.stringify(spec).slice(0, 70)}`, async ({ run, logs }) => {
    const [status, names] = await run(async (broken) => {
      const tool = fx.tool(broken);
      fx.tool({ name: "sound" });
      await agent.find("sound");
      return [tool.status(), await agent.names()];
    }, spec);
    expect(status).toMatch(reason);
    expect(names).toEqual(["sound"]);
    expect(logs.splice(0)).toEqual([expect.stringMatching(reason)]);
  });
}

test("the list notifies once per batch, and only the declared list has disabled tools", async ({ run }) => {
  const [offered, declared] = await run(async () => {
    const seen = [[], []];
    fx.watch_list(false, (names) => seen[0].push(names.join()));
    fx.watch_list(true, (names) => seen[1].push(names.join()));
    await agent.idle();
    const tools = ["c", "a", "b"].map((name) => fx.tool({ name }));
    await agent.find("c").then(agent.idle);
    fx.tool({ name: "off", enabled: false });
    await agent.idle();
    tools.forEach((tool) => tool.unmount());
    await agent.idle();
    return seen;
  });
  expect(offered).toEqual(["", "a,b,c", ""]);
  expect(declared).toEqual(["", "a,b,c", "a,b,c,off", "off"]);
});

test("a thousand tools go to the host in one batch", async ({ run }) => {
  const sizes = await run(async () => {
    for (let n = 0; n < 1000; n++) fx.tool({ name: `t${n}` });
    await agent.idle();
    return [spy.batches.map((batch) => batch.length), (await agent.names()).length];
  });
  expect(sizes).toEqual([[1000], 1000]);
});
