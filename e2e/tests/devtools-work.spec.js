// The panel keeps a developer's work, shows what is going on, and stays out of the way.
import { answer, block, button, openPanel, rows, tab } from "../support/panel.js";
import { allow, expect, holdRequests, openSite, seriousViolations, test } from "../support/test.js";

const box = (page, selector) => page.locator(selector).boundingBox();

function declareNested() {
  const address = { type: "object", properties: { street: { type: "string" }, floor: { type: "integer" } }, required: ["street"] };
  const days = { type: "array", items: { type: "string", enum: ["Mon", "Tue", "Wed"] } };
  fx.tool({ name: "a_first" });
  fx.tool({ name: "deliver", schema: { type: "object", properties: { address, days } } });
}

test("nested objects and lists of choices have controls, and all is kept per tool", async ({ run, page }) => {
  await openPanel({ run, page }, declareNested);
  await button(page, "deliver").click();
  await page.getByLabel(/^street/).fill("Sea Wall");
  await page.getByLabel(/^floor/).fill("2");
  for (const day of ["Mon", "Wed"]) await page.getByLabel(day).check();
  await button(page, "Run").click();
  for (const leaveAndReturn of [[], [tab(page, "Calls"), tab(page, "Tools")], [button(page, "Close"), button(page, "WebMCP")], [button(page, "a_first"), button(page, "deliver")]]) {
    for (const step of leaveAndReturn) await step.click();
    await expect(answer(page)).toHaveText('{ "address": { "floor": 2, "street": "Sea Wall" }, "days": [ "Mon", "Wed" ] }');
    await expect(page.getByLabel(/^street/)).toHaveValue("Sea Wall");
    await expect(page.locator("label:has(:checked)")).toHaveText(["Mon", "Wed"]);
  }
  expect(await seriousViolations(page)).toEqual([]);
  for (const name of [/^street/, /^floor/]) await page.getByLabel(name).clear();
  await page.getByLabel("Mon").uncheck();
  await page.getByLabel(/^floor/).press("Enter");
  await expect(answer(page)).toHaveText('{ "days": [ "Wed" ] }');
});

test("an open call shows its stage, and Run does not start a second", async ({ run, page }) => {
  await openPanel({ run, page }, () => {
    window.release = agent.hold("gate");
    fx.tool({ confirm: () => "Sure?", run: () => window.gate.then(() => "done") });
  });
  await button(page, "Run").click();
  await expect(page.locator(".progress")).toHaveText("confirming From the page · Asking the user");
  await allow(page);
  await expect(page.locator(".progress")).toContainText("running");
  await expect(button(page, "Run")).toHaveAccessibleDescription("The last call has not answered yet.");
  await button(page, "Run").click({ force: true });
  await tab(page, "Calls").click();
  await expect(rows(page, "Calls")).toHaveText(["trunning"]);
  await run(() => window.release());
  await expect(rows(page, "Calls")).toHaveText([/ok$/]);
  await tab(page, "Tools").click();
  await expect(answer(page)).toHaveText("done");
});

test("an agent's open call shows its progress", async ({ page, call }) => {
  await openSite(page, process.env.DEMO_URL, "get_cart");
  await holdRequests(page, "**/api/get_cart*");
  call("get_cart").catch(() => "The page closes before it answers.");
  await button(page, "WebMCP").click();
  await tab(page, "Calls").click();
  await expect(page.locator(".progress")).toHaveText("running From an agent · checking your cart");
  expect(await seriousViolations(page)).toEqual([]);
});

test("a double click runs a quick tool once", async ({ run, page }) => {
  await openPanel({ run, page }, () => void fx.tool({}));
  await button(page, "Run").dblclick({ delay: 50 });
  await tab(page, "Calls").click();
  await expect(rows(page, "Calls")).toHaveCount(1);
});

test("a call that hangs can be cancelled", async ({ run, page }) => {
  await openPanel({ run, page }, () => void fx.tool({ options: ["read_only"], run: () => new Promise(() => {}) }));
  await button(page, "Run").click();
  await button(page, "Cancel").click();
  await expect(page.getByRole("alert")).toContainText("You cancelled");
  await expect(button(page, "Run")).toBeEnabled();
  await tab(page, "Calls").click();
  await expect(rows(page, "Calls")).toHaveText([/cancelled$/]);
});

test("a full log is one stop for Tab, and the arrow keys move in it", async ({ run, page }) => {
  await openPanel({ run, page }, async () => {
    fx.tool({});
    for (let n = 0; n < 200; n++) await agent.call("t", { n });
  }, "Calls");
  await button(page, "Clear").focus();
  for (const [key, n] of [["Tab", 199], ["ArrowDown", 198], ["End", 0], ["ArrowUp", 1], ["Home", 199]]) {
    await page.keyboard.press(key);
    await expect(block(page, "Input")).toHaveText(`{ "n": ${n} }`);
  }
  await page.keyboard.press("Tab");
  await expect(button(page, "Replay")).toBeFocused();
});

test("focus stays in the panel when a tool leaves, and is not taken from the page", async ({ run, page }) => {
  await openPanel({ run, page }, () => void (window.tools = ["one", "two", "zero"].map((name) => fx.tool({ name }))));
  await button(page, "two").click();
  await run(() => window.tools[1].unmount());
  await expect(button(page, "one")).toBeFocused();
  await page.mouse.click(10, 10);
  await run(() => window.tools[0].unmount());
  await expect(rows(page, "Tools")).toHaveCount(1);
  expect(await run(() => document.activeElement.localName)).toBe("body");
});

test("it docks and resizes, and the page makes room until it closes", async ({ page }) => {
  await openSite(page, process.env.DEMO_URL);
  await button(page, "WebMCP").click();
  const resizer = page.getByRole("separator");
  await resizer.hover();
  await page.mouse.down();
  await page.mouse.move(600, 450);
  await page.mouse.up();
  await expect.poll(async () => Math.round((await box(page, ".panel")).y)).toBe(450);
  await page.evaluate(() => window.scrollTo(0, 10_000));
  const footer = await box(page, "footer");
  expect(footer.y + footer.height).toBeLessThan(451);

  await button(page, "Dock right").click();
  await resizer.press("ArrowLeft");
  await expect(page.locator(".panel")).toHaveCSS("width", "512px");
  await expect(page.locator("main")).toHaveCSS("width", "768px");
  await expect(page.locator("html")).toHaveCSS("margin-bottom", "0px");
  await button(page, "Close").click();
  await expect(page.locator("main")).toHaveCSS("width", "1280px");
});

for (const [width, height] of [[568, 320], [320, 568]]) {
  test(`at ${width} by ${height} the list has room, and an answer comes into view`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await openSite(page, process.env.DEMO_URL, "add_to_cart");
    await button(page, "WebMCP").click();
    await expect(rows(page, "Tools").nth(2)).toBeInViewport({ ratio: 1 });
    await expect(button(page, "Close")).toBeInViewport({ ratio: 1 });
    await page.getByLabel(/^sku/).selectOption("mug");
    await button(page, "Run").click();
    await expect(answer(page)).toBeInViewport({ ratio: 1 });
    await tab(page, "Checks").click();
    await expect(page.getByRole("heading", { name: "Budget" })).toBeInViewport();
  });
}
