import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { launchOptions } from "./browser.js";

export { expect };

export const test = base.extend({
  /** The page's warnings and errors. A test fails if it leaves any here, so take the ones you expect. */
  logs: async ({}, use) => {
    const logs = [];
    await use(logs);
    expect(logs, "unexpected console output").toEqual([]);
  },

  page: async ({ page, logs }, use) => {
    page.on("console", (message) => ["warning", "error"].includes(message.type()) && logs.push(message.text()));
    page.on("pageerror", (error) => logs.push(`uncaught: ${error.message}`));
    await page.addInitScript({ path: fileURLToPath(new URL("in-page.js", import.meta.url)) });
    await use(page);
  },

  /** Evaluates a function in the fixture's blank page, where `fx` is the fixture's wasm module. */
  run: async ({ page }, use) => {
    await use(async (body, argument) => {
      if (page.url() === "about:blank") await openBlank(page);
      return page.evaluate(body, argument);
    });
  },

  /** Calls a tool and resolves to the answer, as `agent.call` does. */
  call: ({ page }, use) => use((name, input) => page.evaluate((sent) => agent.call(...sent), [name, input ?? {}])),
});

/** Calls a tool as an agent outside the page does, which still gets its answer if the page then unloads. */
export async function callFromOutside(page, name, input) {
  const isNative = await page.evaluate((wanted) => agent.find(wanted).then(() => "getTools" in document.modelContext), name);
  if (!isNative) return page.evaluate((sent) => agent.call(...sent), [name, input]);
  // Playwright's own `callTool` waits inside the page.
  const devtools = await page.context().newCDPSession(page);
  const { frameTree } = await devtools.send("Page.getFrameTree");
  await devtools.send("WebMCP.enable");
  const responded = new Promise((resolve) => devtools.once("WebMCP.toolResponded", resolve));
  await devtools.send("WebMCP.invokeTool", { frameId: frameTree.frame.id, toolName: name, input });
  return (await responded).output;
}

/** Options for a browser without WebMCP. */
export const withoutWebMcp = { launchOptions: launchOptions({ webmcp: false }) };

export async function openBlank(page) {
  await page.goto(`${process.env.FIXTURE_URL}/blank.html`);
  await page.waitForFunction(() => window.fx);
}

/** Opens a server-rendered page and waits until `tool` is listed. */
export async function openSite(page, url, tool = "navigate") {
  await page.goto(url.startsWith("/") ? process.env.FIXTURE_URL + url : url);
  // Until hydration, a server-rendered form is listed as Chromium's own tool.
  await page.locator(`form[toolname="${tool}"]`).waitFor({ state: "detached" });
  await page.evaluate((name) => agent.idle().then(() => agent.find(name)).then(agent.idle), tool);
}

/** Sends a response header with the fixture's blank page. */
export async function withHeaders(page, headers) {
  await page.route("**/blank.html", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), ...headers } });
  });
}

/** Holds the page's requests to `url`. Each `next()` resolves to a function that lets one through. */
export async function holdRequests(page, url) {
  const held = [];
  await page.route(url, (route) => held.push(route));
  return {
    held,
    async next() {
      await expect.poll(() => held.length).toBeGreaterThan(0);
      const route = held.shift();
      return () => route.continue();
    },
  };
}

/** What axe-core finds serious or critical on the page. */
export async function seriousViolations(page) {
  await page.addScriptTag({ path: fileURLToPath(new URL("../node_modules/axe-core/axe.min.js", import.meta.url)) });
  const { violations } = await page.evaluate(() => window.axe.run());
  return violations.filter(({ impact }) => ["serious", "critical"].includes(impact)).map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

export const STRICT_POLICY = { "content-security-policy": "default-src 'self'; img-src data:; script-src 'self' 'wasm-unsafe-eval'" };

export const dialog = (page) => page.getByRole("alertdialog");
export const allow = (page) => dialog(page).getByRole("button", { name: "Allow" }).click();
export const deny = (page) => dialog(page).getByRole("button", { name: "Deny" }).click();
