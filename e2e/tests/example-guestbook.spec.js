import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { startServer } from "../support/servers.js";
import { allow, expect, openSite, test as base } from "../support/test.js";

const test = base.extend({
  url: async ({}, use) => {
    const server = await startServer("guestbook", "guestbook");
    await use(server.url);
    await server.stop();
  },
});

test("an agent signs and likes in the split guestbook, and an MCP client reads the result", async ({ page, call, logs, url }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await openSite(page, url, "sign_guestbook");
  expect(fetched).toContainEqual(expect.stringMatching(/list_tools.*\.wasm$/));
  await expect(page.locator("meta[name=webmcp]")).toHaveCount(1);

  await page.getByLabel("Name").fill("A visitor");
  await page.getByLabel("Message").fill("Hello");
  await page.getByRole("button", { name: "Sign" }).click();
  await expect(page.getByRole("listitem")).toHaveCount(1);

  const entry = { id: 2, name: "An agent", message: "<b>Hi</b>", likes: 0 };
  const [signed] = await Promise.all([call("sign_guestbook", { name: entry.name, message: entry.message }), allow(page)]);
  expect(signed).toEqual(entry);
  expect(await page.getByRole("listitem").allTextContents()).toEqual(["An agent: <b>Hi</b>", "A visitor: Hello"]);

  const missing = await page.evaluate(() => agent.raw("read_entry", { id: 9 }));
  expect(JSON.parse(missing)).toMatchObject({ isError: true, app_code: "no_such_entry" });

  await call("navigate", { page: "entry", params: { id: 9 } });
  expect(await page.getByRole("alert").textContent()).toBe("There is no entry 9.");
  // Leptos sends a server function's error with status 500.
  expect(logs.splice(0)).toEqual(Array(2).fill(expect.stringContaining("status of 500")));

  const moved = await call("navigate", { page: "entry", params: { id: 2 } });
  expect(moved).toEqual({ location: "/entries/2", tools_added: ["like_entry"], tools_removed: [] });
  expect(await call("like_entry", { id: 2 })).toEqual({ ...entry, likes: 1 });
  expect(await page.getByRole("button").textContent()).toBe("Like (1)");

  await page.route("**/api/like*", (route) => route.abort(), { times: 1 });
  expect((await call("like_entry", { id: 2 })).text).toContain("its outcome is unknown");
  expect(logs.splice(0)).toEqual([expect.stringContaining("ERR_FAILED")]);
  expect((await call("navigate", { page: "entry" })).text).toMatch(/^In "params": .*id: is required/s);

  await page.getByLabel("Let agents write").uncheck();
  expect(await call("like_entry", { id: 2 })).toEqual({ code: "failed", text: 'The user has turned off "Let agents write".' });

  const client = new Client({ name: "guestbook-test", version: "0" });
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", url)));
  const { structuredContent } = await client.callTool({ name: "list_entries", arguments: { limit: 1 } });
  expect(structuredContent).toMatchObject({ items: [{ ...entry, likes: 1 }], total: 2, next_offset: 1 });
  await client.close();
});
