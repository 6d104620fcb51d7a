import { fileURLToPath } from "node:url";
import { auto, echoSubmissions, manual, schemaOf, sentValues, showForms } from "../support/forms.js";
import { expect, test, withHeaders, withoutWebMcp } from "../support/test.js";

test("every form's schema passes the model APIs' rules", async ({ run, logs }) => {
  let seed = 14;
  const pick = (all) => all[(seed = (seed * 48271) % 2147483647) % all.length];
  const some = (make) => Array.from({ length: pick([1, 2, 3, 5]) }, make).join("");
  const name = () => some(() => pick(["a", "a", "_", "[]", "[b]", " ", "é", "x".repeat(40)]));
  const options = () => pick(["", some(() => `<option value="${pick(["", "", "x", "y"])}" ${pick(["", "disabled"])}>Label`)]);
  const types = ["text", "number", "date", "time", "range", "email", "checkbox", "radio", 'file" multiple toolparamdescription="Files'];
  const control = (named) => pick([
    () => `<input name="${named}" type="${pick(types)}" value="${pick(["", "1"])}" ${pick(["", "required"])}>`,
    () => `<select name="${named}" ${pick(["", "multiple", "required"])}>${options()}</select>`,
    () => `<button name="${named}">${pick(["", "Save"])}</button>`,
  ])();
  const group = (named) => some(() => control(named));
  const forms = Array.from({ length: 80 }, (_, index) => auto(`<input name="first">${some(() => group(name()))}`).replace('"t"', `"t${index}"`));
  await run(showForms, [forms.join("")]);
  // One tool that breaks a rule shows that the rules are applied.
  await run(() => (fx.tool({ name: "a.dot", run: () => "" }), agent.idle()));
  expect(await run(() => agent.names())).toHaveLength(81);
  const refusals = (await run(() => (fx.tool_findings(), agent.idle().then(() => fx.get("findings"))))).filter(([, problem]) => /refuse/.test(problem));
  expect(refusals.map(([subject]) => subject)).toEqual(["a.dot"]);
  // Such forms get warnings, from the browser and from us.
  logs.splice(0);
});

test("keys map back to controls whose names clash once they are made safe", async ({ run, call }) => {
  const names = ["user[email]", "user_email", "user email", "名前"];
  await run(showForms, [auto(names.map((name) => `<input name="${name}" aria-label="${name}">`).join(""))]);
  const { properties } = await run(schemaOf);
  expect(properties.user_email.description).toBe("user_email");
  await call("t", Object.fromEntries(Object.entries(properties).map(([key, { description }]) => [key, description])));
  expect(await run(sentValues)).toEqual(Object.fromEntries(names.map((name) => [name, name])));
});

test("a long list of choices is counted, takes a label, and answers a miss with the nearest", async ({ run, call }) => {
  const airports = Array.from({ length: 3000 }, (_, index) => `<option value="A${index}">Airport ${index}`).join("");
  await run(showForms, [auto(`<select name="to">${airports}<option value="LYS">Lyon</select>`)]);
  expect(JSON.stringify(await run(schemaOf)).length).toBeLessThan(400);
  expect((await call("t", { to: "Lyom" })).text).toContain('The nearest are "LYS" (Lyon)');
  await call("t", { to: "Lyon" });
  expect(await run(sentValues)).toEqual({ to: "LYS" });
});

test("steps in time are advertised, and a select's own button submits nothing", async ({ run }) => {
  await run(showForms, [auto('<input name="at" type="time" min="09:00" step="900"><select name="s"><button>Open</button><option>x</select><button>Go</button>')]);
  const { properties } = await run(schemaOf);
  expect([Object.keys(properties), properties.at.description]).toEqual([["at", "s"], "As HH:MM, not before 09:00, in steps of 900 seconds from 09:00."]);
});

test("of one form in a header and in a menu, the one on show is offered", async ({ run, call, page }) => {
  const form = (place) => `<div id="${place}">${manual(`<input name="q" aria-label="${place}">`)}</div>`;
  await run(showForms, [`<style>#menu { display: none } @media (width < 500px) { #menu { display: block } #header { display: none } }</style>${form("menu")}${form("header")}`]);
  await call("t", { q: "wide" });
  await expect(page.getByLabel("header")).toHaveValue("wide");
  await page.setViewportSize({ width: 400, height: 600 });
  await expect.poll(async () => (await run(schemaOf)).properties.q.description).toBe("menu");
  await call("t", { q: "narrow" });
  await expect(page.getByLabel("menu")).toHaveValue("narrow");
});

test("a counter in a label does not register the tool again", async ({ run, page }) => {
  await run(showForms, [manual('<label>Bio <span>0</span>/200 <textarea name="bio" oninput="this.previousElementSibling.textContent = this.value.length"></textarea></label>')]);
  await run(() => void spy.take());
  await page.locator("textarea").pressSequentially("Hello");
  expect(await run(() => agent.idle().then(spy.take))).toEqual([]);
});

test("the schema follows a field that :checked reveals, and a label that two forms share", async ({ run, page }) => {
  const controls = '<input name="a" aria-labelledby="shared"><input type="checkbox" name="more"><input name="extra">';
  await run(showForms, [`<style>[name=more]:not(:checked) + input { display: none }</style><p id="shared">Before</p>${manual(controls)}${manual(controls).replace('"t"', '"u"')}`]);
  await page.locator("[name=more]").first().check();
  expect(Object.keys((await run(schemaOf)).properties)).toContain("extra");
  await run(() => void (document.querySelector("#shared").textContent = "After"));
  for (const name of ["t", "u"]) expect((await run(schemaOf, name)).properties.a.description).toBe("After");
});

test("an animated form is not read at every frame, and a call still sees it as it is", async ({ run }) => {
  await run(showForms, [auto('<input name="a"><p>Moving</p>')]);
  const [reads, answer] = await run(async () => {
    const [original, seen] = [getComputedStyle, new Set()];
    let frame = 0;
    window.getComputedStyle = (element) => (seen.add(frame), original(element));
    for (; frame < 40; frame++) {
      window.form.lastChild.style.left = `${frame}px`;
      await new Promise(requestAnimationFrame);
    }
    const count = seen.size;
    window.form.insertAdjacentHTML("beforeend", '<input name="late">');
    return [count, await agent.call("t", { late: "x" })];
  });
  expect([reads < 25, answer]).toEqual([true, "sent"]);
});

test.describe("under @mcp-b/webmcp-polyfill", () => {
  test("forms work and log no error", async ({ playwright }) => {
    const browser = await playwright.chromium.launch(withoutWebMcp.launchOptions);
    const [page, logs] = [await browser.newPage(), []];
    page.on("console", (message) => ["warning", "error"].includes(message.type()) && logs.push(message.text()));
    await withHeaders(page, { "origin-agent-cluster": "?1" });
    await page.goto(`${process.env.FIXTURE_URL}/blank.html`);
    await page.waitForFunction(() => window.fx);
    for (const path of ["../node_modules/@mcp-b/webmcp-polyfill/dist/index.iife.js", "../support/in-page.js"]) {
      await page.addScriptTag({ path: fileURLToPath(new URL(path, import.meta.url)) });
    }
    await page.evaluate(showForms, [manual('<input name="a"><input name="pw" type="password">').replace('"t"', '"by_hand"')]);
    await page.evaluate(echoSubmissions);
    await page.evaluate(() => void fx.spread_form({}, '<input name="b">'));
    const tools = await page.evaluate(() => agent.find("t").then(agent.idle).then(() => document.modelContext.getTools()).then((all) => all.map(({ name, description, inputSchema }) => [name, description, JSON.stringify(inputSchema).includes("pw")])));
    await browser.close();
    expect([tools, logs]).toEqual([[["by_hand", "d", false], ["t", "A form", false]], []]);
  });
});
