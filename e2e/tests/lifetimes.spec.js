// Tools that Leptos keeps alive for longer than they are true.
import { allow, dialog, expect, holdRequests, openSite, test } from "../support/test.js";

const names = (page) => page.evaluate(() => agent.idle().then(agent.names));

for (const [key, path] of [["ticket", "/app/tickets"], ["bill", "/app/bills"]]) {
  test.describe(`a server-rendered detail page: ${key}`, () => {
    test.beforeEach(({ page }) => openSite(page, `${path}/1`, "cancel_ticket"));

    test("after navigate, the new record's tool acts", async ({ page, call }) => {
      const requests = await holdRequests(page, "**/api/ticket");
      const arrived = page.evaluate(async (input) => [(await agent.call("navigate", input)).location, document.querySelector("h1").textContent], { page: key, params: { id: "2" } });
      const release = await requests.next();
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))).then(agent.idle).then(agent.idle));
      await release();
      expect(await arrived).toEqual([`${path}/2`, "Ticket 2"]);
      expect(await call("cancel_ticket")).toBe("Cancelled 2");
    });

    test("after a person's click, a call waits and goes to the new record", async ({ page, call }) => {
      const requests = await holdRequests(page, "**/api/ticket");
      await page.getByText("Next").click();
      const release = await requests.next();
      const answer = call("cancel_ticket");
      await call("navigate", { page: "nowhere" });
      await release();
      expect(await answer).toBe("Cancelled 2");
    });

    test("an approval for the last record runs nothing", async ({ page, call }) => {
      await page.evaluate(async () => (await import("/pkg/fixture.js")).set("asks", true));
      const [answer, requests] = [call("cancel_ticket"), await holdRequests(page, "**/api/ticket")];
      await expect(dialog(page)).toContainText("Cancel 1?");
      await page.getByText("Next").evaluate((link) => link.click());
      const release = await requests.next();
      await allow(page);
      await release();
      expect(await answer).toEqual({ code: "unmounted", text: expect.stringContaining("did not run") });
    });
  });
}

for (const [key, path] of [["ticket", "/app/tickets"], ["bill", "/app/bills"]]) {
  test(`navigate waits for a record when the server rendered none: ${key}`, async ({ page, call }) => {
    await openSite(page, `${path}/none`, "navigate");
    await page.evaluate(() => void (window.ownFetch = fetch));
    const requests = await holdRequests(page, "**/api/ticket");
    const arrived = call("navigate", { page: key, params: { id: "2" } });
    const release = await requests.next();
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))).then(agent.idle).then(agent.idle));
    await release();
    expect(await arrived).toEqual({ location: `${path}/2`, tools_added: ["cancel_ticket"], tools_removed: [] });
    expect(await page.evaluate(() => window.ownFetch === fetch)).toBe(true);
  });
}

test("navigate waits for a slow body, but not for a beacon, and not long for a poll", async ({ page, call }) => {
  await openSite(page, "/app", "where");
  await page.evaluate(() => {
    const slow = (controller) => void setTimeout(() => (controller.close(), (window.isSent = true)), 300);
    window.fetch = (url) => (url === "/data" ? Promise.resolve(new Response(new ReadableStream({ start: slow }), { headers: { "content-type": "application/json" } })) : new Promise(() => {}));
    navigation.oncurrententrychange = () => queueMicrotask(() => fetch(...window.request));
  });
  const go = (key, ...request) => page.evaluate((sent) => ((window.request = sent.request), agent.call("navigate", { page: sent.key })), { key, request });
  expect(await go("other", "/data")).not.toHaveProperty("still_loading");
  expect(await page.evaluate(() => window.isSent)).toBe(true);
  expect(await go("home", "/beacon", { keepalive: true })).not.toHaveProperty("still_loading");
  expect(await go("other", "/poll")).toMatchObject({ tools_added: ["other_tool"], still_loading: true });
  expect(await call("where")).toBe("other");
});

test("a call to a record that never loads is busy after ten seconds", async ({ page, call }) => {
  await page.clock.install();
  await openSite(page, "/app/tickets/1", "cancel_ticket");
  const requests = await holdRequests(page, "**/api/ticket");
  await page.getByText("Next").click();
  await requests.next();
  const answer = call("cancel_ticket");
  await call("navigate", { page: "nowhere" });
  await page.clock.fastForward(10_000);
  expect(await answer).toEqual({ code: "busy", text: "The page is still loading. The tool did not run." });
});

for (const flat of [false, true]) {
  test.describe(`a plain router with ${flat ? "flat" : "nested"} routes`, () => {
    const visit = async (page, path) => (await page.getByText(path, { exact: true }).click(), names(page));
    test.beforeEach(({ run }) => run((isFlat) => (history.replaceState(null, "", "/base/"), void fx.plain_router(isFlat)), flat));

    test("a polling page's tools and middleware leave with it, and come back with it", async ({ page, call, run }) => {
      expect(await visit(page, "/lots/1")).toEqual(["place_bid"]);
      expect(await visit(page, "/")).toEqual(["home_tool"]);
      expect(await call("home_tool")).toBe("Home");
      await run(() => fx.set("late", true));
      expect(await names(page)).toEqual(["home_tool"]);
      expect(await visit(page, "/lots/1")).toEqual(["late_tool", "place_bid"]);
      expect(await call("place_bid")).toBe("1!");
    });

    test("a route stays when only its parameter or a trailing slash changes", async ({ page, call }) => {
      for (const path of ["/lots/1", "/lots/2", "/lots/2/"]) expect(await visit(page, path), path).toEqual(["place_bid"]);
      expect(await call("place_bid")).toBe("2!");
    });

    test("a page's tools leave while its action is in flight", async ({ page, run }) => {
      await run(() => void agent.hold("saved"));
      expect(await visit(page, "/doc")).toEqual(["delete_doc"]);
      expect(await visit(page, "/")).toEqual(["home_tool"]);
    });

    test("the fallback's tools are not taken for those of a route that was left", async ({ page }) => {
      for (const path of ["/nowhere", "/lots/1", "/nowhere", ...(flat ? [] : ["/elsewhere"])]) {
        expect(await visit(page, path), path).toEqual([path === "/lots/1" ? "place_bid" : "fallback_tool"]);
      }
    });
  });
}

test("a tool that is tied to an element leaves while an ErrorBoundary hides it", async ({ run, page }) => {
  // The blank page has none of the data that a server would send.
  await run(() => void ((window.__SERIALIZED_ERRORS = []), fx.error_boundary()));
  expect(await names(page)).toEqual(["delete_account"]);
  await run(() => fx.set("denied", true));
  await expect(page.getByText("No access")).toBeVisible();
  expect(await names(page)).toEqual([]);
  await run(() => fx.set("denied", false));
  expect(await names(page)).toEqual(["delete_account"]);
});

test("lazy tools run under their component, and not after its cleanup", async ({ run, call }) => {
  const declared = await run(async () => {
    const release = agent.hold("tools_chunk");
    const gone = fx.lazy_tools();
    await agent.idle();
    gone.free();
    release();
    await agent.idle();
    return fx.tool({ run: () => fx.get("declared") }).call({});
  });
  expect(declared).toEqual({ ok: null });
  await run(() => void fx.lazy_tools());
  expect(await call("lazy_context")).toBe("the component's");
});
