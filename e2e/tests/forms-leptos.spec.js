import { testLeptosForms } from "../support/leptos-forms.js";
import { expect, openSite, test } from "../support/test.js";

test.describe("on Chromium's host", () => {
  testLeptosForms();

  test("a reactive toolname comes and goes", async ({ page }) => {
    const names = () => page.evaluate(() => agent.idle().then(agent.names));
    expect(await page.evaluate(async () => (await agent.find("bound")).title)).toBe("Bound");
    await page.getByText("Toggle").click();
    expect(await names()).not.toContain("bound");
    await page.getByText("Toggle").click();
    expect(await names()).toContain("bound");
  });
});

test("a navigation's answer includes the new page's forms, in at most one more batch", async ({ page, call }) => {
  await openSite(page, "/app", "where");
  await page.evaluate(() => void spy.take());
  expect((await call("navigate", { page: "forms" })).tools_added).toEqual(["book", "bound", "find", "gated", "leave", "post"]);
  expect(await page.evaluate(() => spy.batches.length)).toBeLessThanOrEqual(2);
  await page.evaluate(() => void spy.take());
  await call("navigate", { page: "forms_twin" });
  // Only the hand-written form is registered again, as Chromium has to let go of it first.
  expect((await page.evaluate(() => spy.take())).filter((operation) => !operation.endsWith("bound"))).toEqual([]);
});

test("the server's HTML has the tool attributes, and nothing that lets the browser send", async ({ request }) => {
  const html = await (await request.get(`${process.env.FIXTURE_URL}/app/forms`)).text();
  expect(html).toContain('tooldescription="Book &quot;seats&quot; &lt;now&gt;" data-toolautosubmit="" toolname="book"');
  expect(html).toContain('data-toolname="gated">');
  expect(html).toMatch(/toolname="bound" tooldescription="Typed attributes" tooltitle="Bound"/);
  expect(html).toContain('toolparamdescription="The title"');
  expect(html).not.toMatch(/\stoolautosubmit/);
});

test("before hydration Chromium's own tool can fill a tool_form, but not send it", async ({ page }) => {
  await page.route("**/*.wasm", () => {});
  await page.goto(`${process.env.FIXTURE_URL}/app/forms`, { waitUntil: "domcontentloaded" });
  const outcome = await page.evaluate(async () => {
    let submitted = false;
    addEventListener("submit", () => (submitted = true));
    const activated = new Promise((resolve) => document.modelContext.addEventListener("toolactivated", resolve));
    agent.call("book", { "user[email]": "fan@saltmarsh.example", seats: 1 });
    await activated.then(agent.idle);
    return { submitted, seats: document.forms[0].seats.value, names: await agent.names() };
  });
  expect(outcome).toEqual({ submitted: false, seats: "1", names: ["book", "bound", "find", "leave", "post"] });
});

for (const address of ["DEMO_URL", "DEMO_CSR_URL", "DEMO_SPLIT_URL"]) {
  test(`the demo's three forms: ${address}`, async ({ page, call }) => {
    await openSite(page, process.env[address], "search_products");
    expect(await call("subscribe_to_newsletter", { email: "fan@saltmarsh.example" })).toContain("write to fan@saltmarsh.example");
    expect((await call("filter_products", { max: 14 })).location).toBe("/?max=14");
    expect(await call("filter_products", { max: 14 })).toEqual({ status: "submitted", filled: { max: 14 }, location: "/?max=14" });
    expect(await page.locator(".products h2").allTextContents()).toEqual(["Bobble hat", "Half-time mug"]);

    await call("navigate", { page: "help" });
    const draft = await call("draft_message", { name: "Fan", topic: "tickets", message: "Two for Saturday" });
    expect(draft).toMatchObject({ status: "filled", missing: ["email"] });
    await page.getByLabel("Email").fill("fan@saltmarsh.example");
    await page.getByRole("button", { name: "Send" }).click();
    await expect(page.getByRole("status")).toContainText("3 words on tickets");
  });
}

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("a person can filter the demo's shop", async ({ page }) => {
    await page.goto(process.env.DEMO_URL);
    await page.getByLabel("Search").fill("scarf");
    await page.getByRole("button", { name: "Filter" }).click();
    await expect(page.locator(".products h2")).toHaveText(["Bar scarf"]);
  });

  for (const [path, labels, name] of [["/", ["Email"], "Subscribe"], ["/help", ["Name", "Email", "Message"], "Send"]]) {
    test(`a person can send the demo's form on ${path}`, async ({ page }) => {
      await page.goto(process.env.DEMO_URL + path);
      for (const label of labels) await page.getByLabel(label).fill("fan@saltmarsh.example");
      const posted = page.waitForResponse((response) => response.request().method() === "POST");
      await page.getByRole("button", { name }).click();
      const response = await posted;
      expect(response.status()).toBe(302);
      expect(response.headers().location).not.toContain("__err");
    });
  }
});
