import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serverLog, startDemo } from "../support/servers.js";
import { expect, openSite, seriousViolations, test as base } from "../support/test.js";

/** Starts a demo of the test's own, each time on the same database unless another is named. */
const test = base.extend({
  start: async ({}, use) => {
    const [folder, servers] = [mkdtempSync(join(tmpdir(), "webmcp-usage-")), []];
    await use(async (file = "usage.sqlite") => servers[servers.push(await startDemo(join(folder, file))) - 1]);
    await Promise.all(servers.map((server) => server.stop()));
    rmSync(folder, { recursive: true });
  },
});

const cells = (page, tool) => page.getByRole("row").filter({ hasText: tool }).getByRole("cell");

test("calls travel to the dashboard: an agent's and those over HTTP, but not the panel's", async ({ start, page, call }) => {
  const { url } = await start();
  await openSite(page, `${url}/usage`);
  await expect(page.getByText(/^No calls in 30 days/)).toContainText("devtools panel, are not");

  await page.getByRole("button", { name: "WebMCP" }).click();
  await page.getByRole("button", { name: "get_cart" }).click();
  await page.getByRole("button", { name: "Run" }).click();
  await expect(page.getByRole("group", { name: "What an agent gets" })).toHaveText("[]");

  const posted = page.waitForResponse("**/webmcp-event");
  await page.evaluate(() => Promise.all([agent.call("add_to_cart", { sku: "scarf" }), agent.call("add_to_cart", { sku: "private words" })]));
  const request = (await posted).request();
  const event = (outcome) => ({ tool: "add_to_cart", outcome, ms: expect.any(Number) });
  expect(request.postDataJSON()).toEqual({ client: "chromium", calls: [event("invalid_input"), event("ok")] });
  const { cookie, referer } = await request.allHeaders();
  expect([cookie, referer, (await posted).status()]).toEqual([undefined, undefined, 204]);
  expect(await call("get_cart")).toHaveLength(1);

  await fetch(`${url}/api/tools/list_subscription_options`);
  // Leaving the page sends the batch that was waiting.
  await expect(async () => {
    await page.goto(`${url}/usage`);
    await expect(page.getByText(/^4 calls in 30 days/)).toBeVisible({ timeout: 1000 });
  }).toPass();
  await expect(cells(page, "add_to_cart")).toHaveText(["2", "50.0%", "0.0%", /s$/, /s$/]);
  await expect(cells(page, "list_subscription_options").first()).toHaveText("1");
  await expect(page.locator(".bars rect")).toHaveCount(1);
  expect(await seriousViolations(page)).toEqual([]);
});

test("acknowledged counts are exact under concurrent posts, and survive killing the server", async ({ start, page }) => {
  const server = await start();
  const body = JSON.stringify({ client: "firefox", calls: Array(3).fill({ tool: "get_cart", outcome: "ok", ms: 4 }) });
  const statuses = await Promise.all(Array.from({ length: 200 }, async () => (await fetch(`${server.url}/webmcp-event`, { method: "POST", body })).status));
  await server.stop("SIGKILL");
  expect(statuses).toEqual(Array(200).fill(204));
  await page.goto(`${(await start()).url}/usage`);
  await expect(cells(page, "get_cart")).toHaveText(["600", "0.0%", "0.0%", "4 ms", "4 ms"]);
});

async function postCalls(url, call) {
  const body = JSON.stringify({ client: "other", calls: Array(100).fill({ outcome: "ok", ...call }) });
  expect((await fetch(`${url}/webmcp-event`, { method: "POST", body })).status).toBe(204);
}

test("the dashboard's figures read plainly, and all fit on a phone", async ({ start, page }) => {
  const { url } = await start();
  const tool = "list_subscription_options";
  for (let post = 0; post < 120; post++) await postCalls(url, { tool, ms: 0 });
  await postCalls(url, { tool: "remove_from_cart", outcome: "declined", ms: 120_000 });
  await page.goto(`${url}/usage`);
  await expect(page.getByText("12,100 calls in 30 days.")).toBeVisible();
  await expect(page.getByText("Busiest day: 12,100 calls")).toBeVisible();
  await expect(cells(page, tool)).toHaveText(["12,000", "0.0%", "0.0%", "<1 ms", "<1 ms"]);
  for (const width of [390, 320]) {
    await page.setViewportSize({ width, height: 800 });
    const hidden = await page.getByRole("group", { name: "Calls per tool" }).evaluate((box) => box.scrollWidth - box.clientWidth);
    expect(hidden, `${width} px`).toBe(0);
  }
});

test("the demo serves and counts when its database cannot be written", async ({ start, page }) => {
  const { url } = await start("no-such-folder/usage.sqlite");
  await postCalls(url, { tool: "get_cart", ms: 1 });
  await page.goto(`${url}/usage`);
  await expect(page.getByText("100 calls in 30 days.")).toBeVisible();
  expect(readFileSync(serverLog("demo"), "utf8")).toMatch(/ERROR.*in memory only.*no-such-folder/);
});

test("a batch goes out when the page is hidden, and a failing endpoint affects no call", async ({ run, call, page, logs }) => {
  await page.route("**/webmcp-event", (route) => route.abort());
  await run(() => void (fx.beacon(), fx.tool({}), (window.setTimeout = () => 0)));
  await call("t");
  const failed = page.waitForEvent("requestfailed");
  await run(() => document.dispatchEvent(new Event("visibilitychange")));
  expect((await failed).postDataJSON().calls).toHaveLength(1);
  expect(await call("t", { a: 1 })).toEqual({ a: 1 });
  expect(logs.splice(0)).toEqual([expect.stringContaining("ERR_FAILED")]);
});
