// The demo in a stock Firefox, which has no WebMCP. Puppeteer drives it over WebDriver BiDi.
import { readFileSync } from "node:fs";
import { expect, test as base } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { startProxy } from "../support/proxy.js";

const polyfill = readFileSync(new URL("../node_modules/@mcp-b/webmcp-polyfill/dist/index.iife.js", import.meta.url), "base64");
const head = `<script src="data:text/javascript;base64,${polyfill}"></script>`;

const test = base.extend({
  /** Opens the demo in a new Firefox, through a proxy that makes `changes` to the page. */
  open: async ({}, use) => {
    const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
    let proxy;
    await use(async (changes) => {
      proxy = await startProxy(() => process.env.DEMO_URL, changes);
      const [tab, logs] = [await browser.newPage(), []];
      tab.on("console", (message) => ["warn", "error"].includes(message.type()) && logs.push(message.text()));
      tab.on("pageerror", (error) => logs.push(`uncaught: ${error.message}`));
      await tab.goto(proxy.url);
      return { tab, logs };
    });
    await browser.close();
    proxy?.stop();
  },
});
test.slow();

const cart = (tab) => tab.$$eval(".cart li span:first-child", (lines) => lines.map((line) => line.textContent));

test("with no host the demo hydrates, a person can shop, and the console stays clean", async ({ open }) => {
  const { tab, logs } = await open();
  expect(await tab.evaluate(() => "modelContext" in document)).toBe(false);
  // Only the wasm shows this button.
  await tab.waitForSelector(">>> button.launcher");
  await tab.locator("button[name=sku]").click();
  await expect.poll(() => cart(tab)).toHaveLength(1);
  expect(logs).toEqual([]);
});

test("with the polyfill and its header, tools are listed and act", async ({ open }) => {
  const { tab, logs } = await open({ head, headers: { "origin-agent-cluster": "?1" } });
  const names = () => tab.evaluate(async () => (await document.modelContext.getTools()).map((tool) => tool.name));
  await expect.poll(names).toContain("add_to_cart");
  const answer = await tab.evaluate(async () => {
    const tool = (await document.modelContext.getTools()).find(({ name }) => name === "add_to_cart");
    return document.modelContext.executeTool(tool, '{"sku":"scarf","quantity":"2"}');
  });
  expect(answer).toBe("The cart now has 2 × Bar scarf.");
  expect(await cart(tab)).toEqual([expect.stringContaining("Bar scarf")]);
  expect(logs).toEqual([]);
});

test("with the polyfill alone, the console names the missing header", async ({ open }) => {
  const { logs } = await open({ head });
  await expect.poll(() => logs).toContainEqual(expect.stringMatching(/add_to_cart.*SecurityError.*Origin-Agent-Cluster: \?1/));
});
