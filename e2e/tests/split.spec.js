// The demo with its engine, and one page's tools, in chunks of their own.
import { expect, test, withoutWebMcp } from "../support/test.js";

test.use(withoutWebMcp);

const CHUNKS = /(split|chunk)_\w+\.wasm/;
const launcher = (page) => page.getByRole("button", { name: "WebMCP" });

async function open(page, path) {
  await page.goto(process.env.DEMO_SPLIT_URL + path);
  await expect(launcher(page)).toBeVisible();
}

test("a tool_form works as a form without the engine", async ({ page }) => {
  await page.route(CHUNKS, () => {});
  await open(page, "/");
  await page.getByLabel("Search").fill("scarf");
  await page.getByRole("button", { name: "Filter" }).click();
  await expect(page.locator(".products h2")).toHaveText(["Bar scarf"]);
});

test("a late host fetches the chunks, and gets forms and lazy tools", async ({ page, call }) => {
  await open(page, "/help");
  await page.evaluate(() => agent.installBareHost());
  expect((await call("ask_question", { question: "parking" }))[0].question).toContain("parking");
  expect((await call("draft_message", { name: "Fan" })).status).toBe("filled");
});

test("the chunk for forms is fetched only by a page that has a form tool", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await open(page, "/club");
  await page.evaluate(() => agent.installBareHost());
  await page.evaluate(() => agent.find("navigate"));
  expect(fetched.filter((url) => url.includes("webmcp_forms"))).toEqual([]);
  await page.getByRole("link", { name: "Help" }).click();
  await page.evaluate(() => agent.find("draft_message"));
  expect(fetched.filter((url) => url.includes("webmcp_forms"))).toHaveLength(1);
});

test("opening the panel fetches the chunks", async ({ page }) => {
  await open(page, "/help");
  await launcher(page).click();
  await expect(page.getByRole("list", { name: "Tools", exact: true })).toContainText("ask_question");
});

test("chunks that cannot be fetched show in the status, leave the page working, and are tried again", async ({ page, call, logs }) => {
  await page.route(CHUNKS, (route) => route.abort());
  await open(page, "/help");
  await page.evaluate(() => agent.installBareHost());
  const notice = page.getByText("Your assistant cannot use this page");
  await expect(notice).toBeVisible();
  await page.getByRole("link", { name: "Shop" }).click();
  await expect(page.locator(".products h2").first()).toBeVisible();
  await page.getByRole("link", { name: "Help" }).click();
  await page.unroute(CHUNKS);
  expect((await call("ask_question", { question: "parking" }))[0].question).toContain("parking");
  await expect(notice).toBeHidden();
  expect(logs.splice(0).filter((line) => line.startsWith("uncaught"))).toEqual([]);
});
