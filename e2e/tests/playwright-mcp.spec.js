import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { QUIET } from "../support/browser.js";
import { expect, test } from "../support/test.js";

/** The configuration file that the manual gives. */
function documentedConfig() {
  const manual = readFileSync(new URL("../../docs/agents.md", import.meta.url), "utf8");
  return JSON.parse(manual.match(/^\{ "browser".*/m)[0]);
}

test("Playwright MCP, set up as the manual says, offers the page's tools and shows a failure as an error", async ({}, { outputDir }) => {
  test.slow();
  const config = documentedConfig();
  config.browser.launchOptions.args.push(...QUIET);
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(`${outputDir}/webmcp.json`, JSON.stringify(config));
  const server = fileURLToPath(new URL("../node_modules/@playwright/mcp/cli.js", import.meta.url));
  const args = [server, "--config", "webmcp.json", "--headless", "--isolated", "--no-sandbox", "--executable-path", process.env.CHROMIUM];
  const client = new Client({ name: "webmcp-leptos-tests", version: "0" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: outputDir }));
  try {
    const call = (name, input = {}) => client.callTool({ name, arguments: input });
    await call("browser_navigate", { url: process.env.DEMO_URL });
    // It collects a page's tools with each snapshot.
    const names = () => call("browser_snapshot").then(async () => (await client.listTools()).tools.map((tool) => tool.name));
    await expect.poll(names).toContain("webmcp_add_to_cart");

    expect((await call("webmcp_add_to_cart", { sku: "scarf", quantity: 2 })).content[0].text).toContain("The cart now has 2 × Bar scarf.");
    expect(await call("webmcp_add_to_cart", { sku: "no-such" })).toMatchObject({ isError: true });
  } finally {
    await client.close();
  }
});
