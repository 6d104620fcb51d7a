import { callFromOutside, expect, holdRequests, test } from "./test.js";

/** The tests that each of Leptos's three kinds of form passes on every host. */
export function testLeptosForms() {
  test.beforeEach(async ({ page }) => {
    await page.goto(`${process.env.FIXTURE_URL}/app/forms`);
    await page.evaluate(() => agent.find("gated").then(agent.idle));
  });

  test("<ActionForm> answers with its action's error or value, though it is disabled and then replaced", async ({ page, call, logs }) => {
    const book = (seats) => call("book", { user_email: "fan@saltmarsh.example", seats });
    await page.evaluate(() => void spy.take());
    expect(await book(5)).toEqual({ code: "failed", text: expect.stringContaining("Only four seats are left") });
    // The form's own parser refuses this one, without a dispatch.
    expect(await book(300)).toEqual({ code: "failed", text: expect.stringMatching(/too large|300/) });
    expect(logs.splice(0)).toEqual([expect.stringContaining("500"), expect.stringContaining("Error converting form field")]);
    expect(await page.evaluate(() => spy.take())).toEqual([]);

    const requests = await holdRequests(page, "**/api/book");
    const answer = book(2);
    const release = await requests.next();
    expect((await book(1)).code).toBe("busy");
    await release();
    expect(await answer).toEqual(["fan@saltmarsh.example", "fan@saltmarsh.example"]);
    expect(await page.getByText("Thank you").count()).toBe(1);
  });

  test("the router's <Form> answers with where it went, without withheld values", async ({ page, call }) => {
    await page.evaluate(() => void Object.defineProperty(window, "chunk", { get: () => agent.idle().then(agent.idle) }));
    const [answer, heading] = await page.evaluate(async () => [await agent.call("find", { q: "a&b" }), document.querySelector("h1").textContent]);
    expect(answer).toEqual({ status: "submitted", filled: { q: "a&b" }, location: "/app/lazy?q=a%26b" });
    expect(heading).toBe("Lazy");
    expect(await call("lazy_tool")).toBe("lazy_tool");
  });

  test("a posting <Form> answers with the server's refusal, or with where it was redirected", async ({ call, logs }) => {
    expect(await call("post", { to: "nowhere" })).toEqual({ code: "failed", text: "The form was submitted, and the server answered 409." });
    expect(logs.splice(0)).toEqual([expect.stringContaining("409")]);
    expect(await call("post", { to: "other" })).toEqual({ status: "submitted", filled: { to: "other" }, location: "/app/other" });
  });

  test("a call waits for the user's own submission, and fills the form only afterwards", async ({ page, call, logs }) => {
    const requests = await holdRequests(page, "**/api/book");
    await page.getByLabel("Email").fill("user@saltmarsh.example");
    await page.getByLabel("Seats").fill("9");
    // Without its fieldset the form stays enabled while it sends.
    await page.evaluate(() => document.forms[0].firstElementChild.replaceWith(...document.forms[0].firstElementChild.children));
    await page.getByRole("button", { name: "Book" }).click();
    const release = await requests.next();
    const answer = call("book", { seats: 1 });
    await call("bound");
    await expect(page.getByLabel("Seats")).toHaveValue("9");
    await release();
    await (await requests.next())();
    expect(await answer).toEqual(["user@saltmarsh.example"]);
    expect(logs.splice(0)).toEqual([expect.stringContaining("500")]);
  });

  test("a plain <form> answers before its full page load", async ({ page }) => {
    expect(await callFromOutside(page, "leave", { action: "go" })).toEqual({ status: "submitted", filled: { action: "go" }, location: "/app/other" });
    await expect(page).toHaveURL(/\/app\/other\?action=go&token=s3cret$/);
  });

  test("filling drives bind:value, bind:checked, bind:group and on:input", async ({ page, call }) => {
    const answer = await call("bound", { title: "Hi", city: "york", urgent: true, size: "l" });
    expect(answer.filled).toEqual({ title: "Hi", city: "YORK", urgent: true, size: "l" });
    expect(await page.locator("output").textContent()).toBe("Hi YORK true l");
  });
}
