import { readFileSync } from "node:fs";
import { serverLog } from "../support/servers.js";
import { allow, expect, openSite, test } from "../support/test.js";

const listed = (page) => page.locator("#tools li");

for (const mode of ["out-of-order", "partially-blocked", "in-order", "async", "static"]) {
  test(`tools hydrate under Suspense, Transition and ErrorBoundary: ${mode}`, async ({ page, call }) => {
    await openSite(page, `/app/${mode}`, "boundary_anyone");
    const names = ["boundary_anyone", "navigate", "suspense_anyone", "transition_anyone", "unguarded"];
    await expect(listed(page)).toHaveText(names);
    await expect(page.locator("#inner hr")).toHaveCount(names.length);
    await expect(page.getByText("suspense_anyone is registered")).toBeVisible();
    expect(await call("transition_anyone")).toBe("transition_anyone");
    expect((await page.evaluate(() => spy.take())).sort()).toEqual(names.map((name) => `+${name}`));
  });
}

for (const root of ["/app", "/flat"]) {
  test(`a list that hydrates after a lazy route matches the server's HTML: ${root}`, async ({ page }) => {
    await page.addInitScript(() => {
      // The chunk arrives several tasks after it is asked for, which gives effects time to run.
      Object.defineProperty(window, "chunk", { get: () => agent.idle() });
    });
    await openSite(page, `${root}/lazy`, "lazy_tool");
    await expect(listed(page)).toHaveText(["lazy_tool", "navigate"]);
    await expect(page.getByText("Host", { exact: true })).toBeVisible();
  });
}

for (const [site, early] of [["bare", []], ["wrapped", ["header"]]]) {
  test(`under hydrate_lazy a navigation removes the route's tools and keeps the layout's: ${site}`, async ({ page }) => {
    const names = () => page.evaluate(async () => (await agent.idle().then(agent.names)).sort());
    await openSite(page, `/layout/${site}`, "first");
    await page.getByText("Sign in").click();
    expect(await names()).toEqual(["account", "account_lazy", "first", ...early]);
    await page.getByRole("link").click();
    await expect(page.getByRole("heading")).toHaveText("Next");
    expect(await names()).toEqual(["account", "account_lazy", ...early]);
  });
}

test("200 concurrent server renders share nothing and never panic", async () => {
  const modes = ["out-of-order", "partially-blocked", "in-order", "async"];
  const render = async (_, n) => {
    const response = await fetch(`${process.env.FIXTURE_URL}/app/${modes[n % 4]}?visitor=v${n}`);
    const html = await response.text();
    expect(response.status).toBe(200);
    expect(new Set(html.match(/(suspense|transition|boundary)_v\d+/g))).toEqual(new Set([`suspense_v${n}`, `transition_v${n}`, `boundary_v${n}`]));
    expect(html).toContain("pending");
    expect(html).not.toContain("<li>");
  };
  await Promise.all(Array.from({ length: 200 }, render));
  expect(readFileSync(serverLog("fixture"), "utf8")).not.toContain("panicked");
});

test("islands share one registry, and the dialog needs no set-up there", async ({ page, call }) => {
  await openSite(page, "/islands", "increment");
  await expect(listed(page)).toHaveText(["increment", "island_form", "static_form"]);
  expect(await call("static_form", { a: "x" })).toMatchObject({ status: "filled" });
  expect((await page.evaluate(() => spy.take())).sort()).toEqual(["+increment", "+island_form", "+static_form"]);
  const answer = call("increment");
  await allow(page);
  expect(await answer).toBe("ok");
  await expect(page.locator("output")).toHaveText("1");
});
