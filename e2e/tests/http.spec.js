// The router's rules are tested natively. These tests run against the demo's real server.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, openSite, test } from "../support/test.js";

const demo = (path, options) => fetch(process.env.DEMO_URL + path, options);
const post = (body, headers) => demo("/api/tools/prepare_subscription", { method: "POST", body, headers: { "content-type": "application/json", ...headers } });

test("a tool is described and answers alike in the page and over HTTP", async ({ page }) => {
  await openSite(page, `${process.env.DEMO_URL}/calendar`, "prepare_subscription");
  const { tools } = await (await demo("/api/tools")).json();
  expect(tools.map((tool) => tool.name)).toEqual(["list_subscription_options", "prepare_subscription"]);
  const { description, inputSchema } = await page.evaluate(async () => ({ ...(await agent.find("prepare_subscription")), window: null }));
  expect(tools[1]).toMatchObject({ description, inputSchema });

  let deep = {};
  for (let level = 0; level < 70; level++) deep = { deep };
  for (const [input, status] of [
    [{}, 200],
    [{ scope: "TEAM", team: "men", cities: "Northfell" }, 200],
    [{ city: "Eastwick" }, 422],
    [{ scope: "team" }, 422],
    [deep, 422],
    [{ names: "x".repeat(1 << 20) }, 413],
  ]) {
    const response = await post(JSON.stringify(input));
    expect([response.status, await response.text()]).toEqual([status, await page.evaluate((sent) => agent.raw("prepare_subscription", sent), input)]);
  }
  const query = await demo("/api/tools/prepare_subscription?side=away&cities=Eastwick&cities=Millbrook&team=");
  expect(await query.json()).toEqual(await (await post('{"side":"away","cities":["Eastwick","Millbrook"]}')).json());
});

test("the server refuses what it should, beside the Leptos fallback", async () => {
  const responses = await Promise.all([
    post("{"),
    post("{}", { "sec-fetch-site": "cross-site" }),
    demo("/api/tools/add_to_cart"),
    demo("/api/tools/prepare_subscription", { method: "PUT" }),
    post("{}", { "content-type": "text/plain" }),
    demo("/.well-known/agent-skills/other/SKILL.md"),
  ]);
  expect(responses.map((response) => response.status)).toEqual([400, 403, 404, 405, 415, 404]);
  expect(await responses.at(-1).text()).toBe("");
});

test("another site's page can neither post to a tool nor read one", async ({ page, logs }) => {
  await page.goto(`${process.env.FIXTURE_URL}/blank.html`);
  const url = `${process.env.DEMO_URL}/api/tools/prepare_subscription`;
  const [posted] = await Promise.all([page.waitForResponse(url), page.evaluate((to) => fetch(to, { method: "POST", mode: "no-cors", body: "{}" }).catch(() => {}), url)]);
  expect(posted.status()).toBe(403);
  expect(await page.evaluate((to) => fetch(to).then(() => "read", () => "blocked"), url)).toBe("blocked");
  expect(logs.splice(0).join()).toContain("CORS");
});

test("the skill's digest verifies, and its endpoints work", async () => {
  const { skills } = await (await demo("/.well-known/agent-skills/index.json")).json();
  expect(skills).toMatchObject([{ name: "subscribe-to-fixtures", type: "skill-md" }]);
  const bytes = Buffer.from(await (await demo(skills[0].url)).arrayBuffer());
  expect(skills[0].digest).toBe(`sha256:${createHash("sha256").update(bytes).digest("hex")}`);
  const endpoints = [...bytes.toString().matchAll(/`GET (\S+)`/g)].map(([, path]) => path);
  expect(await Promise.all(endpoints.map(async (path) => (await demo(path)).status))).toEqual([200, 200]);
});

test("the server's HTML has the marker in its head", async () => {
  const [head] = (await (await demo("/help")).text()).split("</head>");
  expect(head).toContain('<meta name="webmcp" content="enabled">');
});

test("the line that the manual gives Trunk users is the one that a server writes", async () => {
  const manual = readFileSync(new URL("../../docs/server.md", import.meta.url), "utf8");
  const [, line] = manual.match(/^<script>(.*waitForToolsUntil.*)<\/script>$/m);
  const [head] = (await (await demo("/help")).text()).split("</head>");
  expect(head).toContain(`>${line}</script>`);
});
