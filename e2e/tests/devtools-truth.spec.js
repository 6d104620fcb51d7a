// The panel shows only what is so.
import { answer, block, button, exported, openPanel, rows, tab } from "../support/panel.js";
import { installCappedHost } from "../support/mock-hosts.js";
import { expect, openSite, test, withHeaders } from "../support/test.js";

const budget = (page) => rows(page, "Budget");
const problems = (page) => page.locator(".findings li p:not(.note)");

test("one tool's controls never show under another", async ({ run, page }) => {
  await openPanel({ run, page }, () => {
    for (const name of ["first", "second"]) fx.tool({ name, schema: { type: "object", properties: { pick: { type: "string", enum: [`${name}_a`, `${name}_b`] } } } });
  });
  await page.getByLabel(/^pick/).selectOption("first_b");
  await page.getByLabel("Edit as JSON").check();
  await button(page, "second").click();
  await expect(page.getByLabel(/^pick/)).toHaveValue("");
  await expect(page.getByLabel("Edit as JSON")).not.toBeChecked();
  await button(page, "Run").click();
  await expect(answer(page)).toHaveText("{}");
});

test("the form shows all that it sends, after an edit as JSON and after its choices change", async ({ run, page }) => {
  await openPanel({ run, page }, () => {
    fx.set("sizes", ["S", "M"]);
    fx.tool({ schema: { type: "object", properties: { size: { type: "string" } } }, choicesOf: "size", choices: () => fx.get("sizes") });
  });
  const asJson = page.getByLabel("Edit as JSON");
  await asJson.check();
  await page.getByLabel("Input as JSON").fill("[");
  await asJson.click();
  await expect(page.getByRole("alert")).toContainText("That is not JSON");
  await expect(asJson).toBeChecked();
  await page.getByLabel("Input as JSON").fill('{"size":"M","extra":1}');
  await expect(page.getByRole("alert")).toHaveCount(0);
  await asJson.uncheck();
  await expect(page.getByLabel("extra not in the schema")).toHaveValue("1");
  await run(() => fx.set("sizes", ["L", "XL"]));
  await expect(page.locator("option")).toHaveText(["", "L", "XL", "M"]);
  await expect(page.locator("option:checked")).toHaveText("M");
});

test("a tool that leaves keeps its answer under its own name", async ({ run, page }) => {
  await openPanel({ run, page }, () => {
    const leaver = fx.tool({ name: "leaver", run: () => (leaver.unmount(), "left") });
    fx.tool({ name: "stayer" });
  });
  await button(page, "Run").click();
  await expect(answer(page)).toHaveText("left");
  await expect(page.locator(".detail .heading")).toContainText("leavergone");
  await expect(button(page, "Run")).toHaveAccessibleDescription("The tool is no longer on the page.");
  await expect(button(page, "Run")).toBeFocused();
  await button(page, "stayer").click();
  await expect(answer(page)).toHaveCount(0);
});

test("a tool that the host refused is neither run nor exported, and its finding has a fix", async ({ run, page, logs }) => {
  await withHeaders(page, { "permissions-policy": "tools=()" });
  await openPanel({ run, page }, () => void fx.tool({ run: () => "ran" }));
  await expect(button(page, "Run")).toHaveAccessibleDescription("No agent can call this tool now.");
  await button(page, "Run").click({ force: true });
  await tab(page, "Calls").click();
  await expect(page.getByText("No calls yet.")).toBeVisible();
  await expect(button(page, "Export tools")).toBeDisabled();
  await expect(button(page, "Export tools")).toHaveAccessibleDescription(/No tool is on offer/);
  await expect(button(page, "Export calls")).toHaveAccessibleDescription(/No call has succeeded/);
  await tab(page, "Checks").click();
  await expect(page.locator(".findings .note")).toContainText("Permissions-Policy header");
  expect(logs.splice(0).filter((line) => !line.startsWith("Permissions policy"))).toHaveLength(1);
});

test("a filter without a match says so", async ({ run, page }) => {
  await openPanel({ run, page }, () => {});
  await expect(page.getByText("No tools. Declare one")).toBeVisible();
  await run(() => void fx.tool({}));
  await page.getByLabel("Filter tools").fill("nothing like it");
  await expect(page.getByText("No tool matches the filter.")).toBeVisible();
  await expect(page.getByText("No tools. Declare one")).toHaveCount(0);
});

test("the budget counts the changes that a host with caps counts, and blames no description", async ({ page }) => {
  await page.addInitScript(installCappedHost);
  await openSite(page, process.env.DEMO_URL, "subscribe_to_newsletter");
  await button(page, "WebMCP").click();
  await tab(page, "Checks").click();
  for (let changes = 2; changes <= 11; changes++) {
    await page.getByRole("link", { name: changes % 2 ? "Shop" : "Help", exact: true }).click();
    await expect(budget(page).last()).toHaveText(`Changes: ${changes} of 10`);
    await expect.poll(() => page.evaluate(() => window.host.changes)).toBe(Math.min(changes, 10));
  }
  await expect(budget(page)).toHaveText(["Tools: 7 of 100", /^Bytes: \d{4} of 65536$/, "Changes: 11 of 10"]);
  await expect(problems(page)).toHaveText([/11 changes, and a host with caps takes 10/, "It is not a tool."]);
});

test("an output schema and the debugging hint are shown, and the schema is exported", async ({ run, page }) => {
  await openPanel({ run, page }, () => void fx.declared_output());
  await button(page, "total").click();
  await expect(page.getByText("debugging", { exact: true })).toBeVisible();
  await page.getByText("Schema", { exact: true }).click();
  await expect(block(page, "Output schema")).toContainText('"cents"');
  await tab(page, "Calls").click();
  expect((await exported(page, "Export tools", "schema.json")).tools).toMatchObject([
    { name: "sit", outputSchema: null },
    { name: "total", outputSchema: { required: ["cents"] } },
  ]);
});

test("no tool's source points into the library", async ({ page }) => {
  const sources = new Set();
  for (const [path, count] of [["/", 7], ["/club", 5]]) {
    await openSite(page, process.env.DEMO_URL + path);
    await button(page, "WebMCP").click();
    await expect(rows(page, "Tools").nth(count - 1)).toBeVisible();
    for (const row of await rows(page, "Tools").all()) {
      await row.click();
      await expect(page.locator(".detail h2")).toHaveText(await row.locator(".name").textContent());
      sources.add((await page.locator(".site").textContent()).split("/")[0]);
    }
  }
  expect([...sources].sort()).toEqual(["From a manifest", "demo-app"]);
});

test("a finding on a form points at that form", async ({ run, page }) => {
  await openPanel({ run, page }, () => document.body.insertAdjacentHTML("beforeend", '<form>One</form><form>Two</form><style>form { margin-top: 200vh }</style>'), "Checks");
  await expect(problems(page)).toHaveCount(2);
  await button(page, "Show the form").last().click();
  const form = page.locator("body > form").last();
  await expect(form).toHaveCSS("outline-style", "solid");
  await expect(form).toBeInViewport();
  expect((await form.boundingBox()).y).toBeLessThan((await page.locator(".panel").boundingBox()).y);
});
