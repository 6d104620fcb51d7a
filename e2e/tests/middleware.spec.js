import { auto, showForms } from "../support/forms.js";
import { allow, dialog, expect, openSite, test } from "../support/test.js";

const schema = { type: "object", properties: { n: { type: "integer" } } };

test("middleware sees valid, repaired input, nests in order, and may change the outcome", async ({ run }) => {
  const [answers, seen] = await run(async (input) => {
    const seen = [];
    fx.middleware((call) => void seen.push(call), (outcome) => (seen.push(`outer ${outcome}`), "changed"));
    fx.middleware(() => void seen.push("inner"), (outcome) => void seen.push(`inner ${outcome}`));
    fx.tool({ schema: input, run: () => Promise.reject(new Error("No")) });
    return [[(await agent.call("t", { n: "x" })).code, await agent.call("t", { n: "1" })], seen];
  }, schema);
  expect(answers).toEqual(["invalid_input", "changed"]);
  expect(seen).toEqual([{ id: expect.any(Number), tool: "t", input: { n: 1 }, caller: "Agent", read_only: false }, "inner", "inner failed", "outer failed"]);
});

test("middleware refuses before the user is asked, until its cleanup", async ({ run, call, page }) => {
  await run(() => void ((window.policy = fx.middleware(() => "Ask an administrator.", () => {})), fx.tool({ confirm: () => "Sure?" })));
  expect(await call("t")).toEqual({ code: "failed", text: "Ask an administrator." });
  await expect(dialog(page)).toHaveCount(0);
  await run(() => window.policy.free());
  const answer = call("t");
  await allow(page);
  expect(await answer).toEqual({});
});

test("a tool that is turned off while middleware has its call does not run", async ({ run, call }) => {
  await run(() => void (fx.middleware(() => (fx.set("off", true), agent.idle()), () => {}), fx.tool({ enabled: () => !fx.get("off") })));
  expect((await call("t")).code).toBe("unmounted");
});

test("middleware hears of a handler's crash, and its own crash is a failure", async ({ run, call, logs }) => {
  await run(() => void (fx.throwing(), fx.middleware(({ tool }) => tool === "write" && null.crash, (outcome) => `saw ${outcome}`)));
  expect(await call("import")).toBe("saw failed");
  expect((await call("write")).text).toContain("crashed");
  expect(logs.splice(0).length).toBeGreaterThanOrEqual(2);
});

test("middleware wraps forms, actions, navigate and manifest tools", async ({ page, call }) => {
  await openSite(page, "/app/actions", "add");
  await page.evaluate(async () => {
    window.fx = await import("/pkg/fixture.js");
    const manifest = { tools: [{ name: "fact", description: "d", primitive: "static", data: 1 }] };
    window.kept = [fx.middleware(({ tool }) => `Refused ${tool}`, () => {}), fx.manifest({ manifest })];
  });
  await page.evaluate(showForms, [auto('<input name="a">')]);
  for (const [tool, input] of [["t", {}], ["double", { name: "a" }], ["navigate", { page: "home" }], ["fact", {}]]) {
    expect((await call(tool, input)).text).toBe(`Refused ${tool}`);
  }
});

test("open calls are listed with their stage and progress", async ({ run, call, page }) => {
  await run(() => void ((window.release = agent.hold("paused")), fx.activity()));
  const answer = call("export");
  await expect(page.locator("output")).toHaveText("export confirming None");
  await allow(page);
  await expect(page.locator("output")).toHaveText('export running Some("Half done")');
  await run(() => window.release());
  expect([await answer, await page.locator("output").textContent()]).toEqual(["ok", ""]);
});

test("integer choices are advertised with their labels, and enforced", async ({ run, call }) => {
  await run(() => void fx.declared_output());
  expect(await run(async () => (await agent.find("sit")).inputSchema.properties.row.description)).toContain("9: Back");
  expect([await call("sit", { row: 9 }), await call("sit", { row: "Front" }), (await call("sit", { row: 2 })).code]).toEqual([9, 1, "invalid_input"]);
});
