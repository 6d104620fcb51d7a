import { expect, openSite, test } from "../support/test.js";

/** Navigates as an agent, and looks at the page in the task that the answer arrives in. */
const navigate = (page, input, tool = "navigate") =>
  page.evaluate(async (sent) => {
    spy.take();
    const answer = await agent.call(...sent);
    const [heading, batches] = [document.querySelector("h1")?.textContent, [...spy.batches]];
    return { answer, heading, batches, names: await agent.names() };
  }, [tool, input]);

const slowChunk = (page) => page.evaluate(() => void Object.defineProperty(window, "chunk", { get: () => agent.idle().then(agent.idle).then(agent.idle) }));

for (const root of ["/app", "/flat"]) {
  test.describe(`under ${root}`, () => {
    test.beforeEach(({ page }) => openSite(page, root, "where"));

    test("the answer has the location and the tools that came and went, in one batch", async ({ page, call }) => {
      expect(await navigate(page, { page: "other" })).toEqual({
        answer: { location: `${root}/other`, tools_added: ["other_tool"], tools_removed: ["open_lazy"] },
        heading: "Other",
        batches: [["-open_lazy", "+other_tool"]],
        names: ["navigate", "other_tool", "where"],
      });
      expect(await call("where")).toBe("other");
    });

    test("a swap between routes with the same tools makes no host call", async ({ page }) => {
      expect(await navigate(page, { page: "twin" })).toMatchObject({ answer: { location: `${root}/twin`, tools_added: [] }, batches: [] });
    });

    for (const key of ["lazy", "moved"]) {
      test(`the answer waits for a lazy route: ${key}`, async ({ page }) => {
        await slowChunk(page);
        const { batches, ...seen } = await navigate(page, { page: key });
        expect(seen).toEqual({
          answer: { location: `${root}/lazy`, ...(key === "moved" && { redirected_from: `${root}/moved` }), tools_added: ["lazy_tool"], tools_removed: ["open_lazy", "where"] },
          heading: "Lazy",
          names: ["lazy_tool", "navigate"],
        });
        expect(batches.length).toBeLessThanOrEqual(2);
      });
    }

    test("the back button leaves the right tools listed", async ({ page, call }) => {
      await page.getByRole("link", { name: "Other" }).click();
      await expect(page).toHaveURL(/other$/);
      await page.goBack();
      await expect.poll(() => page.evaluate(() => agent.names())).toEqual(["navigate", "open_lazy", "where"]);
      expect(await call("where")).toBe("home");
    });
  });
}

test("a page that takes too long is reported as still loading, and blocks no later navigation", async ({ page, call }) => {
  await page.clock.install();
  await openSite(page, "/app", "where");
  await page.evaluate(() => void agent.hold("chunk"));
  const answer = call("navigate", { page: "lazy" });
  await expect(page).toHaveURL(/lazy$/);
  await page.clock.fastForward(10_000);
  expect(await answer).toMatchObject({ location: "/app/lazy", tools_added: [], still_loading: true });
  expect(await call("navigate", { page: "other" })).toEqual({ location: "/app/other", tools_added: ["other_tool"], tools_removed: ["open_lazy"] });
});

test("the end of an abandoned navigation is not taken for that of the next", async ({ page, call }) => {
  await page.clock.install();
  await openSite(page, "/app", "where");
  await page.evaluate(() => void agent.hold("chunk"));
  for (const key of ["lazy", "moved"]) {
    const answer = call("navigate", { page: key });
    await page.evaluate(() => agent.call("navigate", { page: "nowhere" }).then(agent.idle));
    await page.clock.fastForward(10_000);
    expect(await answer).toMatchObject({ still_loading: true });
  }
});

test("a resource from the server's HTML can hold the answer while it loads for a new parameter", async ({ page }) => {
  await openSite(page, "/app/orders/7", "order_7");
  const { answer } = await navigate(page, { page: "order", params: { id: "8" } });
  expect(answer).toEqual({ location: "/app/orders/8", tools_added: ["order_8"], tools_removed: ["order_7"] });
});

test.describe("from the start page", () => {
  test.beforeEach(({ page }) => openSite(page, "/app", "where"));

  test("parameters stay in their segment or query value, and nested routes are waited for", async ({ page }) => {
    const [id, tag] = ["../a b/ü?x=1#y%", ["a&b=c", "#"]];
    const { answer, heading } = await navigate(page, { page: "posts", params: { id, tag } });
    expect(answer.location).toBe(`/app/users/${encodeURIComponent(id)}/posts?tag=a%26b%3Dc&tag=%23`);
    expect(answer.tools_added).toEqual(["get_user", "list_posts"]);
    expect(heading).toBe(id);
    await expect(page.locator("h2")).toHaveText("a&b=c|#");
  });

  test("the answer waits for a nested route's resource, and for one that its content makes", async ({ page }) => {
    const { answer } = await navigate(page, { page: "photos", params: { id: "7" } });
    expect(answer).toEqual({ location: "/app/users/7/photos", tools_added: ["get_user", "list_photos"], tools_removed: ["open_lazy", "where"] });
  });

  test("overlapping calls each wait for the resources", async ({ page }) => {
    const answers = await page.evaluate(async (input) => {
      const tool = await agent.find("navigate");
      const go = () => document.modelContext.executeTool(tool, input);
      return Promise.all([go(), go(), agent.idle().then(go)]);
    }, { page: "photos", params: { id: "7" } });
    expect(answers).toEqual(Array(3).fill(expect.stringContaining("list_photos")));
  });

  test("the answer follows a redirect by the new route's resource", async ({ call }) => {
    expect(await call("navigate", { page: "account" })).toMatchObject({ location: "/app/users/7/posts", tools_added: ["get_user", "list_posts"] });
  });

  test("in a hidden tab, a navigation that the handler has made is not reported as still loading", async ({ page, call }) => {
    await page.evaluate(() => void Object.defineProperty(document, "hidden", { value: true }));
    expect(await call("open_lazy")).toEqual({ location: "/app/lazy", tools_added: ["lazy_tool"], tools_removed: ["open_lazy", "where"] });
  });

  test("the agent can reach nothing but the named pages", async ({ page, call }) => {
    for (const [input, hint] of [
      [{ page: "/admin" }, 'must be one of "ticket"'],
      [{ page: "posts" }, "id: is required"],
      [{ page: "posts", params: { id: ".." } }, "id cannot be"],
      [{ page: "home", params: { next: "x" } }, "next: is not a field"],
      [{ page: "other", params: { sheet: 0 } }, "sheet: must be at least 1"],
    ]) {
      expect(await call("navigate", input)).toEqual({ code: "invalid_input", text: expect.stringContaining(hint) });
    }
    await expect(page).toHaveURL(/app$/);
    expect((await call("navigate", { page: "Other", params: { sheet: "2" } })).location).toBe("/app/other?sheet=2");
  });

  test("the pages follow signals", async ({ page, call }) => {
    expect((await call("navigate", { page: "admin" })).code).toBe("invalid_input");
    await page.evaluate(async () => (await import("/pkg/fixture.js")).set("admin", true));
    await expect.poll(() => page.evaluate(async () => (await agent.find("navigate")).inputSchema.properties.page.enum)).toContain("admin");
    expect((await call("navigate", { page: "admin" })).location).toBe("/app/other");
  });

  test("the answer waits for lazy tools", async ({ page }) => {
    await page.evaluate(() => void Object.defineProperty(window, "tools_chunk", { get: () => new Promise((resolve) => setTimeout(resolve, 200)) }));
    expect((await navigate(page, { page: "lazy_tools" })).answer.tools_added).toEqual(["lazy_context"]);
  });

  test("another tool's answer can wait for the navigation that unmounts it", async ({ page }) => {
    await slowChunk(page);
    expect(await navigate(page, {}, "open_lazy")).toMatchObject({ answer: { location: "/app/lazy", tools_added: ["lazy_tool"] }, heading: "Lazy" });
  });
});
