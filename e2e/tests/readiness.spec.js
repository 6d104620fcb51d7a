// Chromium 156 lacks `waitForToolsUntil`, so the tests add it to the native host.
import { installReadiness } from "../support/mock-hosts.js";
import { expect, openSite, test } from "../support/test.js";

test.beforeEach(({ page }) => page.addInitScript(installReadiness));

const nextLook = async (page) => (await page.waitForFunction(() => window.looks.shift())).jsonValue();

for (const address of ["DEMO_URL", "DEMO_SPLIT_URL"]) {
  test(`agents wait from before the page has loaded until its tools are listed, and around a route change: ${address}`, async ({ page }) => {
    await page.goto(`${process.env[address]}/help`);
    expect(await nextLook(page)).toEqual(expect.arrayContaining(["ask_question", "draft_message", "navigate"]));
    expect(await page.evaluate(() => window.firstWait)).toBe("loading");
    await page.getByRole("link", { name: "Club", exact: true }).click();
    expect(await nextLook(page)).toContain("find_player");
  });
}

test("the wait ends if the wasm fails to load", async ({ page, logs }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto(`${process.env.DEMO_URL}/usage`);
  await page.waitForFunction(() => window.looks.length === 1, null, { timeout: 5000 });
  expect(logs.splice(0)).not.toEqual([]);
});

test("the line of script carries the nonce of Leptos's own", async ({ request }) => {
  const html = await (await request.get(process.env.DEMO_URL)).text();
  const nonceOf = (text) => html.match(new RegExp(`<script[^>]*nonce="([^"]+)"[^>]*>[^<]*${text}`))[1];
  expect(nonceOf("waitForToolsUntil")).toBe(nonceOf("mod.hydrate"));
});

test("a host that throws, as under a permissions policy, costs no tool", async ({ page, call }) => {
  await page.addInitScript(() => void (Object.getPrototypeOf(document.modelContext).waitForToolsUntil = () => null.forbidden));
  await openSite(page, `${process.env.DEMO_URL}/help`, "ask_question");
  expect(await call("ask_question", { question: "parking" })).not.toHaveLength(0);
});
