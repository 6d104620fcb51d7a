import { randomUUID } from "node:crypto";
import { allow, deny, dialog, expect, holdRequests, openSite, test } from "../support/test.js";

let account;
test.beforeEach(async ({ page }) => {
  account = randomUUID();
  await openSite(page, `/app/actions?account=${account}`, "add");
});

test("a tool dispatches the action, so the page shows it pending and then refetches", async ({ page, call }) => {
  const requests = await holdRequests(page, "**/api/add");
  const answer = page.evaluate(
    async (input) => [await agent.call("add_and_wait", input), document.querySelector("#balance").textContent],
    { account, amount: 5 },
  );
  const release = await requests.next();
  await expect(page.locator("#pending")).toHaveText("Adding 5");
  await release();
  expect(await answer).toEqual([5, "5"]);
  expect(await call("balance")).toBe(5);
});

test("an action's error is the answer", async ({ call, logs }) => {
  expect(await call("add", { account, amount: -1 })).toEqual({ code: "failed", text: expect.stringContaining("No withdrawals") });
  expect(logs.splice(0)).toEqual([expect.stringContaining("500")]);
});

test("concurrent calls queue on the action, across tools, and each gets its own result", async ({ page }) => {
  const totals = await page.evaluate(async (name) => {
    const tools = [await agent.find("add"), await agent.find("add_and_wait")];
    return Promise.all([1, 2, 4, 8, 16].map((amount, n) => document.modelContext.executeTool(tools[n % 2], { account: name, amount })));
  }, account);
  expect(totals).toEqual(["1", "3", "7", "15", "31"]);
});

test("a call waits for a click's dispatch that came first", async ({ page, call }) => {
  const requests = await holdRequests(page, "**/api/add");
  await page.getByRole("button").click();
  const releaseClick = await requests.next();
  const answer = call("add", { account, amount: 1 });
  await call("motto");
  expect(requests.held).toHaveLength(0);
  await releaseClick();
  await (await requests.next())();
  expect(await answer).toBe(101);
});

test("a queued call is checked again when its turn comes", async ({ page, call }) => {
  const requests = await holdRequests(page, "**/api/add");
  const paying = call("pay", { account, amount: 1 });
  await expect(dialog(page)).toContainText("Make payment 1?");
  await page.evaluate(() => document.querySelector("main button").click());
  const release = await requests.next();
  const once = call("add_once", { account, amount: 1 });
  await allow(page);
  await release();
  expect((await once).code).toBe("unmounted");
  await expect(dialog(page)).toContainText("Make payment 2?");
  await deny(page);
  expect((await paying).code).toBe("declined");
  expect(requests.held).toHaveLength(0);
});

test("a queued call is busy after 30 seconds, and a dispatch without a result is unknown after two minutes", async ({ page, call }) => {
  await page.clock.install();
  await openSite(page, `/app/actions?account=${account}`, "add");
  const requests = await holdRequests(page, "**/api/add");
  const sent = call("add", { account, amount: 1 });
  await requests.next();
  const queued = call("add", { account, amount: 2 });
  await call("motto");
  await page.clock.fastForward(30_000);
  expect(await queued).toEqual({ code: "busy", text: expect.stringContaining("The tool did not run") });
  await page.clock.fastForward(90_000);
  expect(await sent).toEqual({ code: "failed", text: expect.stringContaining("outcome is unknown") });
});

test("a click that overlaps a call makes its result unattributable", async ({ page, call }) => {
  const requests = await holdRequests(page, "**/api/add");
  const answer = call("add", { account, amount: 1 });
  const releaseOurs = await requests.next();
  await page.getByRole("button").click();
  await (await requests.next())();
  await releaseOurs();
  expect(await answer).toEqual({ code: "failed", text: expect.stringContaining("cannot be attributed") });
});

test("an action's call answers after its page has left, and one cancelled in the queue never runs", async ({ page, call }) => {
  const requests = await holdRequests(page, "**/api/add");
  const running = call("add", { account, amount: 3 });
  const release = await requests.next();
  await page.evaluate(async (input) => {
    const caller = new AbortController();
    const queued = agent.call("add", input, { signal: caller.signal }).catch(() => {});
    await agent.call("motto");
    await new Promise((resolve) => (document.modelContext.addEventListener("toolcancel", resolve), caller.abort()));
    await queued;
  }, { account, amount: 4 });
  await call("navigate", { page: "home" });
  await release();
  expect(await running).toBe(3);
  await expect.poll(() => page.evaluate(() => agent.names())).not.toContain("add");
  expect(requests.held).toHaveLength(0);
});

test("a result is caught before the app clears it", async ({ call }) => {
  expect([await call("double", { name: "a" }), await call("double", { name: "b" })]).toEqual(["aa", "bb"]);
});

test("server functions are tools: with no argument, one struct, or several", async ({ call }) => {
  expect(await call("motto")).toBe("Onwards");
  expect(await call("greet", { name: "Rovers" })).toEqual(["Hello", "Rovers"]);
  expect(await call("add_directly", { account, amount: "7" })).toBe(7);
});

test("a read that awaits a resource gets the value after the last write, even while an older load is in flight", async ({ page, call }) => {
  const loads = await holdRequests(page, "**/api/total");
  await call("add", { account, amount: 1 });
  await expect.poll(() => loads.held.length).toBe(1);
  const older = loads.held.shift();
  const response = await older.fetch();
  await call("add", { account, amount: 2 });
  const balance = call("balance");
  await call("motto");
  await older.fulfill({ response });
  await (await loads.next())();
  expect(await balance).toBe(3);
});

test("a tool can wait for a server function's redirect", async ({ call }) => {
  expect(await call("check_out")).toMatchObject({ location: "/app/users/7/posts", tools_added: ["get_user", "list_posts"] });
});

test("a redirect that waits for a frame, as in a hidden tab, is reported as still loading", async ({ page, call }) => {
  await page.evaluate(() => void (window.requestAnimationFrame = () => 0));
  expect(await call("check_out")).toMatchObject({ location: `/app/actions?account=${account}`, still_loading: true });
});
