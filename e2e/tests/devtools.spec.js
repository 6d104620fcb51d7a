import { block, button, exported, openPanel, rows, tab } from "../support/panel.js";
import { STRICT_POLICY, allow, dialog, expect, openSite, seriousViolations, test, withHeaders } from "../support/test.js";

test("Tools lists and filters, with each status, its reason, hints, schema and source", async ({ run, page, logs }) => {
  await openPanel({ run, page }, () => void (fx.scene("typed"), fx.tool({ name: "bad name" })));
  await expect(rows(page, "Tools")).toHaveText(["bad namefailed", "orderregistered", "treedisabled", "unwritableregistered", "versionregistered"]);
  await expect(page.getByText("It failed: its name must be")).toBeVisible();
  await expect(page.getByText("Host: the browser's own")).toBeVisible();
  await page.getByLabel("Filter tools").fill("ECHO");
  await expect(rows(page, "Tools")).toHaveCount(1);
  await expect(page.getByText("consequential")).toBeVisible();
  await expect(page.getByText(/scenes\.rs:\d+/)).toBeVisible();
  await page.getByText("Schema", { exact: true }).click();
  await expect(block(page, "Input schema")).toContainText('"maximum": 10');
  expect(logs.splice(0)).toHaveLength(1);
});

test("Tools runs a tool from its form or from JSON, with confirm, and shows what an agent gets", async ({ run, page }) => {
  await openPanel({ run, page }, () => void fx.scene("typed"));
  const answer = block(page, "What an agent gets");
  await button(page, "Run").click();
  await expect(answer.locator("p")).toHaveText((await run(() => agent.call("order", { sku: "" }))).text);
  await page.getByText("As JSON", { exact: true }).click();
  expect(await block(page, "Error as JSON").textContent()).toBe(JSON.stringify(JSON.parse(await run(() => agent.raw("order", { sku: "" }))), null, 2));

  await page.getByLabel(/^sku/).fill("A-1");
  await page.getByLabel(/^qty/).fill("6");
  await page.getByLabel(/^size/).selectOption("small");
  await page.getByLabel(/^tags/).fill('["x"]');
  await button(page, "Run").click();
  await allow(page);
  await expect(answer).toHaveText('{ "sku": "A-1", "qty": 6, "size": "small", "id": null, "price": null, "tags": [ "x" ] }');

  await page.getByLabel("Edit as JSON").check();
  await expect(page.getByLabel("Input as JSON")).toHaveValue(/"qty": 6/);
  await page.getByLabel("Input as JSON").fill("{");
  await button(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText("That is not JSON");
  await expect(answer).toHaveCount(0);
  await page.getByLabel("Input as JSON").fill('{"sku":"B-2","qty":1}');
  await button(page, "Run").click();
  await expect(answer).toContainText('"sku": "B-2"');
});

test("Calls logs, shows repairs, replays, exports and is bounded", async ({ run, page, call }) => {
  await openPanel({ run, page }, () => (fx.scene("typed"), agent.call("order", { sku: "A-1", qty: "2", price: "" })), "Calls");
  await expect(block(page, "Repairs")).toHaveText('price: "" → left out\nqty: "2" → 2');
  await expect(page.getByText(/^From an agent · [\d.]+ ms · 66 bytes$/)).toBeVisible();
  await button(page, "Replay").click();
  await expect(page.getByText(/^From the page/)).toBeVisible();
  await call("order");
  await expect(rows(page, "Calls")).toHaveText([/^order.*msinvalid_input$/, /^order.*msok$/, /^order.*msok$/]);

  const { tools } = await exported(page, "Export tools", "schema.json");
  expect(tools[0]).toEqual({ name: "order", description: "Echo an order", inputSchema: await run(async () => (await agent.find("order")).inputSchema), outputSchema: null });
  const recorded = { messages: [{ role: "user", type: "message" }], expectedCall: [{ functionName: "order", arguments: { sku: "A-1", qty: 2 } }] };
  expect(await exported(page, "Export calls", "evals.json")).toMatchObject([recorded, recorded]);

  await run(() => Promise.all(Array.from({ length: 250 }, () => agent.call("version"))));
  await expect(rows(page, "Calls")).toHaveCount(200);
});

test("Checks reports each kind of finding with its fix", async ({ run, page, logs }) => {
  await openPanel({ run, page }, () => {}, "Checks");
  await expect(page.getByText("Nothing to report.")).toBeVisible();
  await run(async () => {
    document.body.insertAdjacentHTML("beforeend", '<form id="plain"></form><form toolname="unlabelled" tooldescription="d"><input name="a"><input type="date" name="b"><input aria-label="Note"></form>');
    fx.forms();
    const properties = { ["f".repeat(31)]: { description: "d".repeat(151) } };
    fx.tool({ name: "n".repeat(31), description: "d".repeat(501), schema: { type: "object", properties } });
    fx.tool({ name: "wordy", run: () => "r".repeat(1501) });
    fx.tool({ name: "twice" });
    fx.tool({ name: "twice", site: 1 });
    fx.tool({ name: "restless", description: () => `Take ${fx.get("n")}` });
    for (let n = 0; n < 40; n++) fx.tool({ name: `t${n}` });
    for (let n = 0; n < 6; n++) await agent.idle(fx.set("n", n));
    await agent.call("wordy");
  });
  await expect(page.locator(".findings li p:not(.note)")).toHaveText([
    /name has 31 characters; the budget is 30/, /description has 501/, /name has 31/, /description has 151/, /declared twice/,
    /offers 45 tools/, /result has 1501/, /changed 5 times/, /not a tool/, /no description/, /no description/, /cannot fill Note/,
  ]);
  await expect(page.locator(".findings .note")).toHaveText(Array(12).fill(/\w+.*\./));
  expect(logs.splice(0)).toEqual(expect.arrayContaining([expect.stringContaining("declared twice"), expect.stringContaining("Agents cannot fill")]));
});

test("it works by keyboard", async ({ run, page }) => {
  await run(() => (fx.devtools(), fx.tool({ run: () => "ran" }), agent.idle()));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Enter");
  await expect(tab(page, "Tools")).toBeFocused();
  await press("ArrowLeft");
  await expect(tab(page, "Checks")).toBeFocused();
  await press("ArrowRight", ...Array(5).fill("Tab"), "Enter");
  await expect(block(page, "What an agent gets")).toHaveText("ran");
  await press("Escape");
  await expect(button(page, "WebMCP")).toBeFocused();
  await expect(page.getByRole("tabpanel")).toHaveCount(0);
});

test("names, inputs and results are only text, under a strict Content-Security-Policy", async ({ run, page, call }) => {
  await withHeaders(page, STRICT_POLICY);
  await openPanel({ run, page }, () => void fx.tool({ description: "<img src=x>", schema: { type: "object", properties: { "<img src=y>": {} } } }));
  await expect(page.locator(".panel")).toHaveCSS("position", "fixed");
  await expect(page.getByText("<img src=x>")).toBeVisible();
  await call("t", { a: "<img src=z>" });
  await tab(page, "Calls").click();
  await expect(block(page, "Result")).toHaveText('{ "a": "<img src=z>" }');
  await expect(page.locator("img")).toHaveCount(0);
});

test("its styles neither leak nor depend on the page's, and it leaves with its component", async ({ run, page }) => {
  await run(() => {
    document.body.insertAdjacentHTML("beforeend", '<style>* { font-size: 50px !important; text-transform: uppercase }</style><p class="launcher">Page</p>');
    window.panel = fx.devtools();
  });
  await expect(button(page, "WebMCP")).toHaveCSS("font-size", "13px");
  await expect(button(page, "WebMCP")).toHaveCSS("text-transform", "none");
  await expect(page.getByText("Page")).toHaveCSS("position", "static");
  await run(() => window.panel.free());
  await expect(page.locator("webmcp-devtools")).toHaveCount(0);
});

test("it lists and filters 1,000 tools", async ({ run, page }) => {
  await openPanel({ run, page }, () => Array.from({ length: 1000 }, (_, n) => void fx.tool({ name: `t${n}` })));
  await expect(page.locator(".list li")).toHaveCount(1000);
  await page.getByLabel("Filter tools").fill("t99");
  await expect(rows(page, "Tools")).toHaveCount(11);
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 375]]) {
  test(`axe-core finds nothing serious in the demo, the panel or the dialog: ${colorScheme}, ${width} px`, async ({ page, call }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await openSite(page, process.env.DEMO_URL, "add_to_cart");
    await call("add_to_cart", { sku: "scarf" });
    await call("add_to_cart");
    for (const key of ["calendar", "club", "help", "shop"]) {
      await call("navigate", { page: key });
      expect(await seriousViolations(page), key).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), key).toBeLessThanOrEqual(width);
    }
    await button(page, "WebMCP").click();
    for (const name of ["Tools", "Calls", "Checks"]) {
      await tab(page, name).click();
      expect(await seriousViolations(page), name).toEqual([]);
    }
    const answer = call("remove_from_cart", { sku: "scarf" });
    await expect(dialog(page).getByText("Allow")).toHaveCSS("opacity", "1");
    expect(await seriousViolations(page)).toEqual([]);
    await allow(page);
    await answer;
  });
}
