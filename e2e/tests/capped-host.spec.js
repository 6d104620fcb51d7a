import { installCappedHost } from "../support/mock-hosts.js";
import { allow, dialog, expect, openSite, test, withoutWebMcp } from "../support/test.js";

test.use(withoutWebMcp);

const GATEWAY = ["call_page_tool", "list_page_tools"];
const names = (page) => page.evaluate(() => agent.names());
const host = (page) => page.evaluate(() => agent.idle().then(agent.idle).then(() => ({ changes: window.host.changes, off: window.host.off })));

/** Spends the budget, by changing a tool until the list is frozen. */
async function freeze() {
  fx.tool({ name: "clock", description: () => `Tick ${fx.get("tick")}` });
  for (let tick = 0; !(await agent.names()).includes("call_page_tool"); tick++) {
    fx.set("tick", tick);
    await agent.idle();
  }
}

test.describe("on a host with caps", () => {
  test.beforeEach(({ page }) => page.addInitScript(installCappedHost));

  for (const address of ["DEMO_URL", "DEMO_SPLIT_URL"]) {
    test(`start-up and each route change cost one change: ${address}`, async ({ page, call }) => {
      await openSite(page, `${process.env[address]}/help`);
      expect(await names(page)).toEqual(expect.arrayContaining(["ask_question", "draft_message"]));
      expect((await host(page)).changes).toBe(1);
      await call("navigate", { page: "club" });
      expect(await names(page)).toContain("find_player");
      expect((await host(page)).changes).toBe(2);
      await page.getByRole("link", { name: "Shop", exact: true }).click();
      await page.evaluate(() => agent.find("filter_products").then(() => {}));
      expect((await host(page)).changes).toBe(3);
    });
  }

  test("a tool that leaves with its own navigation, and a click on a route that loads in steps, cost one change each", async ({ page, call }) => {
    await openSite(page, "/app", "where");
    await call("open_lazy");
    expect(await names(page)).toEqual(["lazy_tool", "navigate"]);
    await page.evaluate(() => Object.assign(document.querySelector("a"), { href: "/app/users/7/photos" }).click());
    await page.evaluate(() => agent.find("list_photos").then(() => {}));
    expect((await host(page)).changes).toBe(3);
  });

  test("after 50 navigations every page's tools are still within reach", async ({ page, call }) => {
    await openSite(page, "/app", "where");
    const answers = [];
    for (let n = 0; n < 50; n++) answers.push(await call("navigate", { page: n % 2 ? "home" : "other" }));
    expect(answers[0]).toEqual({ location: "/app/other", tools_added: ["other_tool"], tools_removed: ["open_lazy"] });
    expect(await call("navigate", { page: "lazy" })).toEqual({ result: expect.objectContaining({ tools_added: ["lazy_tool"] }), note: expect.stringContaining("list_page_tools") });
    expect(await host(page)).toEqual({ changes: 10, off: null });
    expect((await call("list_page_tools")).tools.map((tool) => tool.name)).toEqual(["lazy_tool", "navigate"]);
    expect(await call("call_page_tool", { name: "lazy_tool" })).toBe("lazy_tool");
    expect(await call("where")).toEqual({ code: "unmounted", text: expect.stringMatching(/did not run.*call_page_tool/) });
  });

  for (const [count, length] of [[300, 200], [20, 9000]]) {
    test(`${count} tools with descriptions of ${length} bytes stay within the caps and within reach`, async ({ run, page, call }) => {
      await run((size) => {
        for (let n = 0; n < size[0]; n++) window.last = fx.tool({ name: `t${String(n).padStart(3, "0")}`, description: "d".repeat(size[1]), run: () => n });
      }, [count, length]);
      const last = `t${String(count - 1).padStart(3, "0")}`;
      expect(await call("call_page_tool", { name: last, input: {} })).toBe(count - 1);
      expect(await call("t000")).toBe(0);
      expect(await names(page)).not.toContain(last);
      expect([await host(page), await run(() => window.last.status())]).toEqual([{ changes: 1, off: null }, "registered"]);
      const all = await call("list_page_tools");
      expect([all.tools.length, all.tools[0].inputSchema, all.note]).toEqual([count, undefined, expect.stringContaining("`name`")]);
      expect((await call("list_page_tools", { name: last })).tools).toMatchObject([{ name: last, inputSchema: { type: "object" } }]);
    });
  }

  test("choices that keep changing are enforced as they are now", async ({ run, page, call }) => {
    await run(async () => {
      fx.tool({ schema: { type: "object", properties: { slot: { type: "string" } } }, choicesOf: "slot", choices: () => [`slot ${fx.get("n")}`] });
      for (let n = 0; n < 40; n++) await (fx.set("n", n), agent.idle());
    });
    expect(await host(page)).toEqual({ changes: 10, off: null });
    expect(await call("t", { slot: "slot 39" })).toEqual({ slot: "slot 39" });
    expect((await call("t", { slot: "slot 9" })).text).toContain("slot 39");
  });

  test("a frozen entry that understates its tool does not run, and the gateway validates and confirms", async ({ run, page, call }) => {
    await run(() => void (window.reader = fx.tool({ options: ["read_only"] })));
    await run(freeze);
    await run(() => void (window.reader.unmount(), fx.tool({ schema: { type: "object", properties: { n: { type: "integer" } } }, confirm: ({ n }) => `Delete ${n}?` })));
    expect(await run(async () => (await agent.find("call_page_tool")).annotations)).toEqual({ readOnlyHint: false, untrustedContentHint: true, consequentialHint: true });
    expect(await call("t")).toEqual({ code: "unmounted", text: expect.stringMatching(/more care.*call_page_tool/) });
    for (const input of [{ name: "t", input: { n: "x" } }, { name: "t", n: 1 }, {}]) expect((await call("call_page_tool", input)).code).toBe("invalid_input");
    const answer = call("call_page_tool", { name: "t", input: '{"n":"3"}' });
    await expect(dialog(page)).toContainText("Delete 3?");
    await allow(page);
    expect(await answer).toEqual({ n: 3 });
  });

  test("the limits can be turned off", async ({ run, page }) => {
    await run(async () => {
      fx.limit_hosts(false, 10);
      for (let n = 0; n < 120; n++) fx.tool({ name: `t${n}` });
      await agent.find("t0");
    });
    expect(await names(page)).toHaveLength(120);
  });

  test("results mean the same as on Chromium, and the output schema and hints arrive", async ({ run, call }) => {
    const values = ["hi", { a: [1] }, 7, null, "1.10", "", "null", '"quoted"', " [1] "];
    await run((all) => void (fx.tool({ run: ({ at }) => all[at] }), fx.declared_output()), values);
    for (const [at, value] of values.entries()) expect(await call("t", { at })).toEqual(value);
    const { outputSchema, annotations } = await run(async () => JSON.parse(JSON.stringify(await agent.find("total"))));
    expect([outputSchema.required, annotations.debugging]).toEqual([["cents"], true]);
  });
});

test("the limits can be turned on for a host that announces changes", async ({ run, page }) => {
  await run(async () => {
    const tools = new Set();
    document.modelContext = Object.assign(new EventTarget(), { registerTool: ({ name }) => void tools.add(name) });
    agent.names = async () => [...tools].sort();
    fx.limit_hosts(true, 1);
    fx.tool({});
  });
  await expect.poll(() => names(page)).toEqual([...GATEWAY, "t"]);
});
