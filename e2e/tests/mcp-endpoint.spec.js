// The endpoint's rules are tested natively. Here the official SDK's client uses the demo's real server.
import { once } from "node:events";
import { request } from "node:http";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { startProxy } from "../support/proxy.js";
import { startDemo } from "../support/servers.js";
import { expect, openSite, test as base } from "../support/test.js";

const test = base.extend({
  connect: async ({}, use) => {
    const client = new Client({ name: "webmcp-leptos-tests", version: "0" });
    const errors = [];
    client.onerror = (error) => errors.push(error.message);
    await use(async (origin) => {
      await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", origin)));
      return client;
    });
    expect(errors).toEqual([]);
    await client.close();
  },
});

test("the SDK's client lists the tools as the page describes them, and the skill names the endpoint", async ({ connect }) => {
  const client = await connect(process.env.DEMO_URL);
  const { tools } = await (await fetch(`${process.env.DEMO_URL}/api/tools`)).json();
  expect(tools).toHaveLength(2);
  expect((await client.listTools()).tools).toMatchObject(
    tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema, annotations: { readOnlyHint: true } })),
  );
  await expect(client.callTool({ name: "add_to_cart" })).rejects.toMatchObject({ code: -32602 });
  const skill = await fetch(`${process.env.DEMO_URL}/.well-known/agent-skills/subscribe-to-fixtures/SKILL.md`);
  expect(await skill.text()).toContain("`/mcp`");
});

test("one input gets one answer in the page, over REST and over MCP", async ({ page, connect }) => {
  const name = "prepare_subscription";
  const client = await connect(process.env.DEMO_URL);
  await openSite(page, `${process.env.DEMO_URL}/calendar`, name);
  for (const [input, isError] of [
    [{}, false],
    [{ scope: "TEAM", team: "men", cities: "Northfell" }, false],
    [{ city: "Eastwick" }, true],
    [{ scope: "team" }, true],
    [{ names: JSON.parse("[".repeat(70) + "]".repeat(70)) }, true],
    [{ names: "x".repeat(1 << 20) }, true],
  ]) {
    const inPage = await page.evaluate((sent) => agent.raw(...sent), [name, input]);
    const options = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(input) };
    expect(await (await fetch(`${process.env.DEMO_URL}/api/tools/${name}`, options)).text()).toBe(inPage);
    const { code, content } = isError ? JSON.parse(inPage) : { content: [{ type: "text", text: inPage }] };
    const _meta = code && { "webmcp-leptos/error": { code } };
    expect(await client.callTool({ name, arguments: input })).toEqual({ isError, content, _meta });
  }
});

test("two servers behind a balancer serve one client, and one of them may stop", async ({ connect }) => {
  const servers = await Promise.all([startDemo(), startDemo()]);
  const [first, second] = servers.map((server) => server.url);
  const picked = [];
  let pool = [first, second];
  const balancer = await startProxy(() => {
    picked.push(pool[picked.length % pool.length]);
    return picked.at(-1);
  });
  try {
    const client = await connect(balancer.url);
    const teams = async () => JSON.parse((await client.callTool({ name: "list_subscription_options" })).content[0].text).teams;
    for (let call = 0; call < 4; call++) expect(await teams()).toContain("men");
    expect(new Set(picked.slice(-2)).size).toBe(2);

    // The first server is the one that answered `initialize`.
    pool = [second];
    await servers.shift().stop();
    expect(await teams()).toContain("men");
  } finally {
    await Promise.all([balancer, ...servers].map((server) => server.stop()));
  }
});

test("another site's page cannot post to the endpoint", async ({ page, logs }) => {
  await page.goto(`${process.env.FIXTURE_URL}/blank.html`);
  const url = `${process.env.DEMO_URL}/mcp`;
  const posted = page.waitForResponse(url);
  await page.evaluate((to) => fetch(to, { method: "POST", mode: "no-cors", body: "{}" }).catch(() => {}), url);
  expect((await posted).status()).toBe(403);
  await expect.poll(() => logs.splice(0).join()).toContain("403");
});

test("the endpoint answers under a real domain's name, but not to a page that has rebound its own", async () => {
  const status = async (sent) => {
    const headers = { "content-type": "application/json", accept: "application/json, text/event-stream", ...sent };
    const posted = request(`${process.env.DEMO_URL}/mcp`, { method: "POST", headers }).end('{"jsonrpc":"2.0","id":1,"method":"tools/list"}');
    const [response] = await once(posted, "response");
    return response.resume().statusCode;
  };
  expect(await status({ host: "rovers.example" })).toBe(200);
  expect(await status({ host: "rovers.example", origin: "https://rovers.example" })).toBe(200);
  expect(await status({ host: "other.example:3000", origin: "http://other.example:3000" })).toBe(403);
});
