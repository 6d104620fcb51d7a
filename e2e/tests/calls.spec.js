import { allow, dialog, expect, test } from "../support/test.js";

test("success is the bare value, and text that looks like JSON is quoted", async ({ run, page }) => {
  const values = [undefined, "hi", { a: [1] }, 7, "1.10", "", "null", '"quoted"', " [1] ", "1.10 beta"];
  const raw = await run(async (all) => {
    fx.tool({ run: ({ at }) => all[at] });
    return Promise.all(all.map((_, at) => agent.raw("t", { at })));
  }, values);
  expect(raw).toEqual(["ok", "hi", '{"a":[1]}', "7", '"1.10"', '""', '"null"', '"\\"quoted\\""', '" [1] "', "1.10 beta"]);
  for (const [at, value] of values.entries()) expect(await page.webmcp.callTool("t", { at })).toEqual(value ?? "ok");
});

test("a failure is a returned value with its code and message", async ({ run, page }) => {
  await run(() => {
    fx.tool({ run: () => Promise.reject(new Error('Out of "stock"')) });
    return agent.find("t").then(() => {});
  });
  expect(await page.webmcp.callTool("t", {})).toEqual({
    isError: true,
    code: "failed",
    content: [{ type: "text", text: 'Out of "stock"' }],
  });
});

test("a result that cannot be JSON is a failure that says the tool ran", async ({ run, call }) => {
  await run(() => void fx.scene("typed"));
  expect(await call("unwritable")).toEqual({ code: "failed", text: expect.stringMatching(/^The tool ran, but/) });
  expect(await call("version")).toBe("1.10");
});

test("run and confirm see context and the latest signals, and warn of nothing", async ({ run, call, page }) => {
  await run(() => void fx.scene("counter"));
  await call("increment");
  await call("increment");
  expect(await call("read")).toEqual({ count: 2, theme: "dark" });
  const reset = call("reset");
  await expect(dialog(page)).toContainText("Reset 2 in the dark theme?");
  await allow(page);
  expect(await reset).toBe("ok");
  expect(await run(() => spy.take().filter((operation) => operation.startsWith("-")))).toEqual([]);
});

test("the answer waits for chained effects, with no timer and no animation frame", async ({ run }) => {
  const shown = await run(async () => {
    fx.scene("counter");
    await agent.find("increment");
    // As in a hidden tab.
    window.setTimeout = window.requestAnimationFrame = () => 0;
    await agent.call("increment");
    return document.querySelector("output").textContent;
  });
  expect(shown).toBe("1");
});

test("a tool that unmounts itself answers, after the tool list and its view have changed", async ({ run }) => {
  const outcome = await run(async () => {
    fx.scene("wizard");
    const answer = await agent.call("next");
    return [answer, document.querySelector("output").textContent, spy.take(), await agent.names()];
  });
  expect(outcome).toEqual(["Moved on", "which", ["+next", "-next", "+which"], ["which"]]);
});

test("a DevTools client sees the new list as soon as it has the answer", async ({ run, page }) => {
  await run(() => (fx.scene("wizard"), agent.find("next").then(() => {})));
  expect(await page.webmcp.callTool("next", {})).toBe("Moved on");
  expect((await page.webmcp.tools()).map((tool) => tool.name)).toEqual(["which"]);
});

test("a read-only call does not wait for the page", async ({ run }) => {
  const answer = await run(async () => {
    fx.tool({ options: ["read_only"], run: () => "quick" });
    await agent.find("t").then(agent.idle);
    MessagePort.prototype.postMessage = () => {};
    return agent.call("t");
  });
  expect(answer).toBe("quick");
});

test("on unmount a writing call runs to its end, and a read-only one is dropped", async ({ run }) => {
  const outcome = await run(async () => {
    const scene = fx.scene("counter");
    const release = agent.hold("paused");
    const [saving, reading] = [agent.call("save"), agent.call("read")];
    await agent.call("increment");
    scene.free();
    const read = await reading;
    release();
    return [read.code, await saving];
  });
  expect(outcome).toEqual(["unmounted", { count: null }]);
});

/** Starts a call to a tool with `options`, stops it, and reports what the handler and the observer saw. */
async function stopMidCall([options, how]) {
  const [started, finished, release] = [0, 0, 0].map(() => Promise.withResolvers());
  fx.observe(finished.resolve);
  const tool = fx.tool({ options, run: (_, context) => (started.resolve(context), release.promise) });
  const caller = new AbortController();
  const answer = agent.call("t", {}, { signal: caller.signal }).catch((error) => error.name);
  const context = await started.promise;
  const signal = context.signal();
  if (how === "cancel") caller.abort();
  else tool.unmount();
  const stopped = await context.stopped();
  await agent.idle();
  release.resolve("done");
  const { cancelled, unmounted } = context.state();
  return { stopped, cancelled, unmounted, aborted: signal.aborted, outcome: (await finished.promise).outcome, answer: await answer };
}

test("a cancelled writing call is told so, and runs to its end", async ({ run }) => {
  expect(await run(stopMidCall, [[], "cancel"])).toEqual({
    stopped: "cancelled", cancelled: true, unmounted: false, aborted: true, outcome: "ok", answer: "AbortError",
  });
});

test("a cancelled read-only call is dropped", async ({ run }) => {
  expect(await run(stopMidCall, [["read_only"], "cancel"])).toMatchObject({ aborted: true, outcome: "cancelled" });
});

test("unmounting is not cancelling", async ({ run }) => {
  expect(await run(stopMidCall, [[], "unmount"])).toEqual({
    stopped: "unmounted", cancelled: false, unmounted: true, aborted: false, outcome: "ok", answer: "done",
  });
});

test("stop_on_unmount drops a writing call and says that its outcome is unknown", async ({ run }) => {
  expect(await run(stopMidCall, [["stop_on_unmount"], "unmount"])).toMatchObject({
    aborted: true,
    answer: { code: "unmounted", text: expect.stringContaining("outcome is unknown") },
  });
});

test("a call to a tool that has just left answers unmounted", async ({ run }) => {
  const answer = await run(async () => {
    const prototype = Object.getPrototypeOf(document.modelContext);
    const registerTool = prototype.registerTool;
    let kept;
    prototype.registerTool = function (tool, options) {
      kept = tool;
      return registerTool.call(this, tool, options);
    };
    const tool = fx.tool({});
    await agent.find("t");
    tool.unmount();
    return kept.execute({});
  });
  expect(answer.code).toBe("unmounted");
});

for (const name of ["crash", "crash_later", "crash_confirm", "crash_asking"]) {
  test(`a panic answers failed and other tools go on: ${name}`, async ({ run, logs }) => {
    const outcome = await run(async (crashing) => {
      fx.scene("panics");
      fx.scene("counter");
      const owner = fx.current_owner();
      const crashes = [await agent.call(crashing), await agent.call(crashing)];
      await agent.call("increment");
      fx.confirm_handler(() => true);
      const shown = document.querySelector("output").textContent;
      return [crashes, shown, await agent.call("reset"), fx.current_owner() === owner];
    }, name);
    const crashed = { code: "failed", text: expect.stringContaining("outcome is unknown") };
    expect(outcome).toEqual([[crashed, crashed], "1", "ok", true]);
    // The app's own panic hook still runs.
    expect(logs.splice(0).filter((line) => line.includes("boom"))).toHaveLength(2);
  });
}

test("100 concurrent calls are all answered, and none reads stale state", async ({ run, page }) => {
  const answers = await run(() => (fx.scene("counter"), Promise.all(Array.from({ length: 100 }, () => agent.call("increment")))));
  expect(answers).toEqual(Array(100).fill("ok"));
  await expect(page.locator("output")).toHaveText("100");
});

test("the handle counts running calls, keeps the last result and calls through the same pipeline", async ({ run }) => {
  const outcome = await run(async () => {
    const release = Promise.withResolvers();
    const schema = { type: "object", properties: { n: { type: "integer" } } };
    const tool = fx.tool({ schema, run: async (input, context) => (await release.promise, [input, context.state().raw, context.state().caller]) });
    const calls = [tool.call({ n: 1 }), tool.call({ n: "2" })];
    await agent.idle();
    const during = [tool.running(), tool.last()];
    release.resolve();
    await Promise.all(calls);
    return [during, tool.running(), tool.last(), (await tool.call({ n: "x" })).code];
  });
  expect(outcome).toEqual([[2, null], 0, { ok: [{ n: 2 }, { n: "2" }, "Page"] }, "invalid_input"]);
});

test("the observer hears of each call's tool, outcome, duration and caller, until its cleanup", async ({ run }) => {
  const [heard, least] = await run(async () => {
    const heard = [];
    const observer = fx.observe((call) => heard.push(call));
    let least;
    const slow = async () => {
      const start = performance.now();
      await agent.idle();
      least ??= performance.now() - start;
    };
    const tool = fx.tool({ schema: { type: "object", properties: { n: { type: "integer" } } }, run: slow });
    await agent.call("t", { n: "1" });
    await tool.call({ n: 0.5 });
    observer.free();
    await agent.call("t");
    return [heard, least];
  });
  expect(heard).toMatchObject([
    { tool: "t", outcome: "ok", caller: "Agent", input: { n: "1" }, repaired: { n: 1 } },
    { tool: "t", outcome: "invalid_input", caller: "Page", repaired: null },
  ]);
  expect(heard[0].ms + 0.01).toBeGreaterThanOrEqual(least);
});
