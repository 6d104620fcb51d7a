import { launchOptions } from "../support/browser.js";
import { expect, openSite, test } from "../support/test.js";

// Playwright turns the back/forward cache off, and users have it.
test.use({ launchOptions: { ...launchOptions({ webmcp: true }), ignoreDefaultArgs: ["--disable-back-forward-cache"] } });

test("tools work after a restore from the back/forward cache", async ({ page }) => {
  await openSite(page, "/app", "where");
  const session = await page.context().newCDPSession(page);
  // Playwright loses track of a restored page, so ask the browser directly.
  const evaluate = async (expression) =>
    (await session.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true }).catch(() => ({}))).result?.value;
  await page.evaluate(() => addEventListener("pageshow", (event) => (window.restored = event.persisted)));
  await page.goto(`${process.env.FIXTURE_URL}/flat/other`);
  await evaluate("history.back()");
  await expect.poll(() => evaluate("window.restored")).toBe(true);
  expect(await evaluate("agent.names()")).toEqual(["navigate", "open_lazy", "where"]);
  expect(await evaluate("agent.call('navigate', { page: 'other' })")).toMatchObject({ tools_added: ["other_tool"] });
});
