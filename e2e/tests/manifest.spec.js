import { allow, callFromOutside, dialog, expect, holdRequests, openSite, test } from "../support/test.js";

const entry = (primitive, settings) => ({ name: "t", description: "A tool", primitive, ...settings });
const offer = (run, ...tools) => run((all) => (fx.manifest({ manifest: { tools: all } }), agent.idle()), tools);
const names = (page) => page.evaluate(() => agent.names());

test("the server's manifest is in the page, and its text stays text", async ({ page, call }) => {
  const hostile = "</script><!--<script>window.injected = true</script> & \u2028";
  await openSite(page, "/app/data/first", "first");
  const config = JSON.parse(await page.locator('script#webmcp-config[type="application/json"]').textContent());
  expect(config.tools).toMatchObject([{ name: "everywhere", primitive: "static", data: hostile }, { name: "first" }]);
  expect([await call("everywhere"), await page.evaluate(() => window.injected)]).toEqual([hostile, undefined]);
});

test("a provider sees the visitor, and may decline", async ({ page }) => {
  await openSite(page, "/app/data/first", "first");
  expect(await names(page)).not.toContain("members_only");
  await page.setExtraHTTPHeaders({ "x-member": "1" });
  await openSite(page, "/app/data/first", "first");
  expect(await names(page)).toContain("members_only");
});

test("the manifest follows navigation, which waits for it, and unchanged tools stay put", async ({ page, call }) => {
  await openSite(page, "/app/data/first", "first");
  const requests = await holdRequests(page, "**/api/manifest");
  await page.evaluate(() => void spy.take());
  const arrival = call("navigate", { page: "data" });
  const release = await requests.next();
  await page.evaluate(() => agent.idle());
  await release();
  expect(await arrival).toEqual({ location: "/app/data/second", tools_added: ["second"], tools_removed: ["first"] });
  expect(await page.evaluate(() => spy.take())).toEqual(["-first", "+second"]);
  expect(await page.locator("#webmcp-config").textContent()).toContain("/app/data/second");
});

test("a navigation says that the manifest failed to load, and the page tries it again", async ({ page, call, logs }) => {
  await openSite(page, "/app/data/first", "first");
  await page.route("**/api/manifest", (route) => route.abort());
  expect(await call("navigate", { page: "data" })).toMatchObject({ tools_added: [], tools_failed_to_load: true });
  await page.unroute("**/api/manifest");
  await page.evaluate(() => agent.find("second").then(() => {}));
  expect(await call("navigate", { page: "data" })).toEqual({ location: "/app/data/second", tools_added: [], tools_removed: [] });
  expect(logs.splice(0)).toContainEqual(expect.stringContaining("could not be loaded"));
});

test("each bad entry fails alone, with its name", async ({ run, page, logs }) => {
  const going = (url) => entry("navigate", { destinations: [{ key: "k", label: "L", url }] });
  const bad = [
    [entry("teleport"), "unknown variant `teleport`"],
    [entry("static", { data: 1, dta: 2 }), "unknown field `dta`"],
    [going("javascript:alert(1)"), "relative, http or https URL"],
    [going(" JavaScript:alert(1)"), "relative, http or https URL"],
    [going("java\tscript:alert(1)"), "relative, http or https URL"],
    [entry("search", { index: "https://elsewhere.example/index.json", fields: ["a"] }), "a path on this site"],
    [entry("search", { items: [{ a: "x" }], fields: ["b"] }), 'the field "b"'],
    [entry("mailto", { to: "a@b.example?bcc=c@d.example", subject: "", body: "" }), "one plain email address"],
    [entry("static", { data: 1, confirm: "Sure, {who}?" }), "{who}"],
    [entry("custom", { handler: "missing" }), 'no handler named "missing"'],
  ];
  await offer(run, ...bad.map(([tool], n) => ({ ...tool, name: `bad${n}` })), 42, entry("static", { data: { fine: true } }));
  expect(await names(page)).toEqual(["t"]);
  const lines = logs.splice(0);
  bad.forEach(([, reason], n) => expect(lines.find((line) => line.includes(`"bad${n}"`))).toContain(reason));
  expect(lines.at(-1)).toContain('"entry_11"');
});

test("search ranks, ignores case and accents, and shows only the chosen fields", async ({ run, call }) => {
  const items = [
    { id: 1, title: "Opening hours", text: "The CAFÉ opens at nine", internal: "x" },
    { id: 2, title: "Café Straße", text: "Coffee", internal: "x" },
    { id: 3, title: "Parking", text: "By the cafeteria", internal: "x" },
  ];
  await offer(run, entry("search", { items, fields: ["title", "text"], show: ["id"], limit: 3 }));
  expect(await run(async () => (await agent.find("t")).annotations)).toMatchObject({ readOnlyHint: true, untrustedContentHint: true });
  expect(await call("t", { query: "cafe" })).toEqual([{ id: 2 }, { id: 1 }, { id: 3 }]);
  expect(await call("t", { query: "STRASSE cafè", limit: 1 })).toEqual([{ id: 2 }]);
  expect(await call("t", { query: "swimming" })).toEqual([]);
});

test("a failed fetch of an index is an error and is not cached, and a good one is", async ({ run, call, page, logs }) => {
  const responses = [{ status: 503 }, { body: "<html>" }, { json: [{ title: "Scarf" }] }];
  await page.route("**/index.json", (route) => route.fulfill(responses.shift()));
  await offer(run, entry("search", { index: "/index.json", fields: ["title"] }));
  expect(await call("t", { query: "scarf" })).toEqual({ code: "failed", text: expect.stringContaining("/index.json answered 503") });
  expect((await call("t", { query: "scarf" })).text).toContain("not a JSON array");
  expect([await call("t", { query: "scarf" }), await call("t", { query: "scarfs" })]).toEqual([[{ title: "Scarf" }], [{ title: "Scarf" }]]);
  expect(logs.splice(0)).toEqual([expect.stringContaining("503")]);
});

test("mailto input cannot add headers or recipients, and placeholders are filled once", async ({ run, call }) => {
  await offer(run, entry("mailto", { to: "club@saltmarsh.example", subject: "Re: {topic}", body: "{ {text} }", fields: { topic: "Topic", text: "Text" } }));
  await run(() => addEventListener("click", (event) => (event.preventDefault(), (window.opened = event.target.href))));
  expect(await call("t", { topic: "a&bcc=x@y.example\r\nCc: z@y.example {text}", text: "one\n#two&to=x" })).toContain("Nothing was sent");
  const url = new URL(await run(() => window.opened));
  expect([url.protocol, url.pathname, url.hash]).toEqual(["mailto:", "club@saltmarsh.example", ""]);
  expect([...url.searchParams]).toEqual([["subject", "Re: a&bcc=x@y.example  Cc: z@y.example {text}"], ["body", "{ one\r\n#two&to=x }"]]);
});

test("a custom tool's input is enforced, and any tool can ask first", async ({ run, call, page }) => {
  const input_schema = { type: "object", properties: { n: { type: "integer", maximum: 9 } }, required: ["n"] };
  await offer(run, entry("custom", { handler: "double", input_schema, confirm: "Double {n}?" }));
  expect((await call("t", { n: 10 })).code).toBe("invalid_input");
  const answer = call("t", { n: "4" });
  await expect(dialog(page)).toContainText("Double 4?");
  await allow(page);
  expect(await answer).toBe(8);
});

test("without a router, navigate answers and then loads the page", async ({ run, call, page }) => {
  await offer(run, entry("navigate", { destinations: [{ key: "other", label: "Another page", url: "/app/other" }], confirm: "Go to {label}?" }));
  expect((await call("t", { destination: "/admin" })).code).toBe("invalid_input");
  const answer = callFromOutside(page, "t", { destination: "other" });
  await expect(dialog(page)).toContainText("Go to Another page?");
  await allow(page);
  expect(await answer).toEqual({ location: "/app/other", tools_added: [], tools_removed: ["t"], still_loading: true });
  await expect(page.locator("h1")).toHaveText("Other");
});

for (const address of ["DEMO_URL", "DEMO_CSR_URL", "DEMO_SPLIT_URL"]) {
  test(`the demo's club page has its tools from a TOML file: ${address}`, async ({ page, call }) => {
    await openSite(page, process.env[address], "search_products");
    expect((await call("navigate", { page: "club" })).tools_added).toEqual(["email_the_club", "find_player", "get_ground_facts", "go_to_section"]);
    expect(await call("get_ground_facts")).toMatchObject({ seats: 4200, opened: "1907-09-14" });
    expect((await call("find_player", { query: "cafe" }))[0].number).toBe(4);
    expect(await call("go_to_section", { destination: "squad" })).toEqual({ location: "/club#squad", tools_added: [], tools_removed: [] });
    await page.evaluate(() => void (window.sameDocument = true));
    expect(await call("go_to_section", { destination: "fixtures" })).toMatchObject({ location: "/calendar", tools_added: expect.arrayContaining(["prepare_subscription"]) });
    expect([await names(page), await page.evaluate(() => window.sameDocument)]).toEqual([expect.arrayContaining(["prepare_subscription"]), true]);
  });
}
