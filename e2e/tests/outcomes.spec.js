// Failures are answered as failures, and no answer is lost or early.
import { callFromOutside, expect, holdRequests, openBlank, openSite, test } from "../support/test.js";
import { auto, showForms } from "../support/forms.js";

test.describe("actions, server functions and their forms", () => {
  test.beforeEach(({ page }) => openSite(page, "/app/outcomes", "note"));

  for (const tool of ["sign_up", "sign_up_directly", "sign_up_form"]) {
    test(`Ok(Err(..)) is a failure: ${tool}`, async ({ call }) => {
      expect(await call(tool, { name: "fan" })).toEqual({ code: "failed", text: '{"name":"fan is in use"}' });
      expect(await call(tool, { name: "new" })).toBe(7);
    });
  }

  test("an action's error does not quote what the user typed", async ({ page, call }) => {
    await page.getByLabel("Name").fill("fan");
    expect(await call("sign_up_form")).toEqual({ code: "failed", text: '{"name":"… is in use"}' });
  });

  for (const tool of ["go", "go_directly", "go_form", "go_by_hand"]) {
    const answerFor = (location) => (tool === "go_by_hand" ? "ok" : { result: "ok", location });

    test(`a redirect is answered once its page's tools are listed: ${tool}`, async ({ page }) => {
      const seen = await page.evaluate(async (name) => [await agent.call(name, { to: "/app/users/7/photos" }), await agent.names()], tool);
      expect(seen).toEqual([answerFor("/app/users/7/photos"), ["get_user", "list_photos", "navigate"]]);
    });

    test(`a redirect to another origin is answered before the unload: ${tool}`, async ({ page }) => {
      const elsewhere = `${process.env.DEMO_URL}/help`;
      expect(await callFromOutside(page, tool, { to: `${elsewhere}?token=s3cret` })).toEqual(answerFor(elsewhere));
      await page.waitForURL(`${elsewhere}?token=s3cret`);
    });
  }

  test("a MultiAction answers each call from its own submission, in any order", async ({ page, call }) => {
    const requests = await holdRequests(page, "**/api/note");
    const first = call("note", { text: "first" });
    const releaseFirst = await requests.next();
    const second = call("note", { text: "second" });
    await (await requests.next())();
    expect(await second).toBe("Noted second");
    await releaseFirst();
    expect(await first).toBe("Noted first");
  });
});

test("a handler that sets location.href is answered every time", async ({ page }) => {
  test.slow();
  for (let round = 0; round < 20; round++) {
    await openBlank(page);
    await page.evaluate(() => void fx.tool({ run: () => ((location.href = "/blank.html?left"), "leaving") }));
    expect(await callFromOutside(page, "t", {})).toBe("leaving");
    await page.waitForURL("**/blank.html?left");
  }
});

for (const [who, leave] of [["a script", (page) => page.evaluate(() => void (location.href = "/blank.html?left")).then(() => page.waitForURL("**/blank.html?left"))], ["the browser", (page) => page.reload()]]) {
  test(`a running call is told that its outcome is unknown when ${who} leaves the page`, async ({ run, page }) => {
    await run(() => void fx.tool({ run: () => ((window.started = true), new Promise(() => {})) }));
    const answer = callFromOutside(page, "t", {});
    await page.waitForFunction(() => window.started);
    // No page can postpone the browser's own load, so on loopback it would race with the answer.
    if (who === "the browser") await page.route("**/blank.html", (route) => answer.then(() => route.continue()));
    await leave(page);
    expect(await answer).toMatchObject({ code: "failed", content: [{ text: expect.stringContaining("outcome is unknown") }] });
  });
}

test("a mailto link does not end a running call", async ({ run, call }) => {
  await run(() => void fx.tool({ run: () => ((location.href = "mailto:club@saltmarsh.example"), agent.idle().then(() => "done")) }));
  expect(await call("t")).toBe("done");
});

test("a form whose script calls submit() is answered as submitted", async ({ run, page }) => {
  await run(showForms, [auto('<input name="a">').replace(">", ' action="/blank.html" onsubmit="event.preventDefault(); this.submit()">'), false]);
  expect(await callFromOutside(page, "t", { a: "x" })).toEqual({ status: "submitted", filled: { a: "x" }, location: "/blank.html" });
  await page.waitForURL("**/blank.html?a=x");
});

for (const tools of [["import"], ["import_later"], ["throw"], ["lock", "write", "set"]]) {
  test(`an exception answers failed and other tools go on: ${tools}`, async ({ run, call, logs }) => {
    await run(() => void (fx.throwing(), fx.scene("counter")));
    for (const tool of tools) expect(await call(tool), tool).toEqual({ code: "failed", text: expect.stringContaining("The tool crashed") });
    await call("increment");
    expect(await call("read")).toEqual({ count: 1, theme: "dark" });
    expect(logs.splice(0).length).toBeGreaterThanOrEqual(tools.length);
  });
}
