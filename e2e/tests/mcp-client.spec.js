import { chmodSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { QUIET } from "../support/browser.js";
import { expect, test } from "../support/test.js";

/** Starts chrome-devtools-mcp. Its Chromium will not run as root, so under root it runs as nobody. */
async function connect(home) {
  const server = join(home, "server");
  cpSync(new URL("../node_modules/chrome-devtools-mcp", import.meta.url), server, { recursive: true });
  chmodSync(home, 0o777);
  const asUser = process.getuid?.() === 0 ? ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"] : [];
  const [command, ...args] = [
    ...asUser,
    process.execPath,
    join(server, "out/Default/gen/src/bin/chrome-devtools-mcp.js"),
    "--categoryExperimentalWebmcp",
    "--headless",
    "--isolated",
    "--no-usage-statistics",
    "--no-performance-crux",
    `--executablePath=${process.env.CHROMIUM}`,
    ...["--enable-features=WebMCP", ...QUIET].map((flag) => `--chromeArg=${flag}`),
  ];
  const env = { PATH: process.env.PATH, HOME: home, CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" };
  const client = new Client({ name: "webmcp-leptos-tests", version: "0" });
  await client.connect(new StdioClientTransport({ command, args, env, cwd: home, stderr: "ignore" }));
  return client;
}

test("chrome-devtools-mcp lists and calls the cart tools, also after a question that nobody answered", async () => {
  test.slow();
  const home = mkdtempSync(join(tmpdir(), "webmcp-client-"));
  const client = await connect(home);
  try {
    const send = async (name, input) => (await client.callTool({ name, arguments: { pageId: 1, ...input } })).content[0].text;
    const execute = async (toolName, input = {}) => {
      const text = await send("execute_webmcp_tool", { toolName, input: JSON.stringify(input) });
      return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)).output;
    };
    // The question's two minutes pass in one second.
    const initScript = "{ const wait = setTimeout; window.setTimeout = (run, ms, ...rest) => wait(run, ms === 120000 ? 1000 : ms, ...rest); }";
    await send("navigate_page", { type: "url", url: process.env.DEMO_URL, initScript });
    await expect.poll(() => send("list_webmcp_tools")).toMatch(/remove_from_cart/);

    expect(await execute("add_to_cart", { sku: "scarf", quantity: "2" })).toBe("The cart now has 2 × Bar scarf.");
    expect(await execute("remove_from_cart", { sku: "scarf" })).toMatchObject({
      isError: true,
      code: "declined",
      content: [{ text: expect.stringContaining("Nobody answered") }],
    });
    expect(await execute("get_cart")).toEqual([{ sku: "scarf", name: "Bar scarf", quantity: 2, pounds: 32 }]);
  } finally {
    await client.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
});
