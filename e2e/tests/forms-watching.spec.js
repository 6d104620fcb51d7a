import { manual, schemaOf, showForms } from "../support/forms.js";
import { expect, test } from "../support/test.js";

const attributes = () => Object.fromEntries([...window.form.attributes].map(({ name, value }) => [name, value]));

test("the schema follows the form, and an equal schema causes no host call", async ({ run }) => {
  await run(showForms, [`<label for="a">Before</label>${manual('<input id="a" name="a"><select name="s"></select>').replace(">", ' id="f">')}`]);
  const after = async (change) => {
    await run(() => void spy.take());
    await run(change);
    return [(await run(schemaOf)).properties, await run(() => spy.take())];
  };
  const again = ["-t", "+t"];
  expect(await after(() => window.form.s.append(new Option("One", "1")))).toMatchObject([{ s: { enum: ["1"], description: "1: One" } }, again]);
  expect(await after(() => void (document.querySelector("label").firstChild.data = "After"))).toMatchObject([{ a: { description: "After" } }, again]);
  expect(await after(() => document.body.insertAdjacentHTML("beforeend", '<p><input name="far" form="f"></p>'))).toMatchObject([{ far: {} }, again]);
  expect((await after(() => void (window.form.far.disabled = true)))[0].far).toBeUndefined();
  expect((await after(() => (window.form.a.classList.add("touched"), window.form.append("text"))))[1]).toEqual([]);
  expect((await after(() => document.body.append(window.form)))[1]).toEqual([]);
});

test("forms follow the labels outside them, shared or not, when several change at once", async ({ run }) => {
  const form = (name, label) => manual(`<input name="a" aria-labelledby="${label}">`).replace('"t"', `"${name}"`);
  await run(showForms, [`<p id="shared">Amount</p><p id="own">Tip</p>${form("t", "shared")}${form("u", "shared")}${form("v", "own")}`]);
  const descriptions = await run(async () => {
    window.shared.textContent = "Total";
    window.own.textContent = "Service";
    await agent.idle();
    const tools = await Promise.all(["t", "u", "v"].map((name) => agent.find(name)));
    return tools.map((tool) => tool.inputSchema.properties.a.description);
  });
  expect(descriptions).toEqual(["Total", "Total", "Service"]);
});

test("the app can set, change, empty and remove toolname", async ({ run }) => {
  await run(showForms, ['<form tooldescription="d"><input name="a"></form>']);
  const after = (name) =>
    run(async (value) => {
      if (value === null) window.form.removeAttribute("toolname");
      else window.form.setAttribute("toolname", value);
      await agent.idle();
      return [await agent.names(), window.form.getAttribute("toolname"), window.form.getAttribute("data-toolname")];
    }, name);
  expect(await after("one")).toEqual([["one"], "", "one"]);
  expect(await after("one")).toEqual([["one"], "", "one"]);
  expect(await after("two")).toEqual([["two"], "", "two"]);
  expect(await after("")).toEqual([[], "", null]);
  expect(await after("three")).toEqual([["three"], "", "three"]);
  expect(await after(null)).toEqual([[], null, null]);
});

test("overlapping hooks register a form once, and the last to leave gives it back", async ({ run, call }) => {
  await run(async (html) => {
    window.hooks = [fx.forms(), fx.forms()];
    fx.forms_in(html.replace('"t"', '"inner"'));
    document.body.insertAdjacentHTML("beforeend", html);
    window.form = document.body.lastElementChild;
    await agent.idle();
  }, manual('<input name="a"><input name="pw" type="password"><button>Go</button>'));
  await call("t", { a: "x" });
  await run(() => (window.hooks[0].free(), agent.idle()));
  expect((await run(() => spy.take())).sort()).toEqual(["+inner", "+t"]);

  await run(() => (window.hooks[1].free(), agent.idle()));
  expect(await run(attributes)).toEqual({ toolname: "t", tooldescription: "d" });
  expect(await run(() => spy.take())).toEqual(["-t"]);
  // Chromium's own tool is back: it offers the password.
  expect(Object.keys((await run(schemaOf)).properties)).toEqual(["a", "pw"]);
});

test("a cleaned-up hook stops observing, and a removed form is let go", async ({ run, page }) => {
  await run(() => {
    const { observe, disconnect } = MutationObserver.prototype;
    window.observing = new Set();
    MutationObserver.prototype.observe = function (...input) {
      window.observing.add(this);
      observe.apply(this, input);
    };
    MutationObserver.prototype.disconnect = function () {
      window.observing.delete(this);
      disconnect.call(this);
    };
  });
  await run(showForms, [manual('<input name="a">') + manual('<input name="a">').replace('"t"', '"u"')]);
  expect(await run(() => window.observing.size)).toBe(1);
  await run(async () => {
    await agent.call("t", { a: "x" });
    window.removed = new WeakRef(window.form);
    window.form = window.form.remove();
    await agent.idle();
  });
  await expect.poll(async () => (await page.requestGC(), run(() => window.removed.deref() === undefined))).toBe(true);
  expect(await run(() => (window.hook.free(), agent.idle().then(() => window.observing.size)))).toBe(0);
});

test("two forms with one name fail rather than act on the wrong one", async ({ run, logs }) => {
  await run(showForms, [manual('<input name="a">').repeat(2)]);
  expect(await run(() => agent.names())).toEqual([]);
  expect(logs.splice(0)).toEqual([expect.stringContaining("several copies")]);
});

test("of forms with one name, the tool is the one on show as they are shown, renamed and removed", async ({ run }) => {
  const form = (id) => `<dialog id="${id}">${manual(`<input name="in_${id}">`)}</dialog>`;
  const fields = () => run(async () => Object.keys((await agent.idle().then(() => agent.find("t")))?.inputSchema.properties ?? {}));
  await run(showForms, [form("menu") + form("top_bar").replace("<dialog", "<dialog open")]);
  expect(await fields()).toEqual(["in_top_bar"]);
  await run(() => (window.top_bar.close(), window.menu.show()));
  await expect.poll(fields).toEqual(["in_menu"]);
  await run(() => window.menu.firstChild.setAttribute("toolname", "other"));
  await expect.poll(fields).toEqual(["in_top_bar"]);
  await run(() => window.menu.firstChild.setAttribute("toolname", "t"));
  await expect.poll(fields).toEqual(["in_menu"]);
  await run(() => window.menu.remove());
  await expect.poll(fields).toEqual(["in_top_bar"]);
});

for (const [how, menu, toggle] of [
  ["details", "<details>", () => void (window.menu.open = !window.menu.open)],
  ["visibility", '<div style="visibility: hidden">', () => void (window.menu.style.visibility = window.menu.style.visibility ? "" : "hidden")],
]) {
  test(`a form gets its name back when its namesake is hidden again, with no change of size: ${how}`, async ({ run, logs }) => {
    await run(showForms, [manual('<input name="a">') + menu.replace(">", ' id="menu">') + manual('<input name="b">')]);
    for (const names of [[], ["t"], [], ["t"]]) {
      await run(toggle);
      await expect.poll(() => run(() => agent.names())).toEqual(names);
    }
    expect(Object.keys((await run(schemaOf)).properties)).toEqual(["a"]);
    expect(logs.splice(0)).toEqual(Array(2).fill(expect.stringContaining("several copies")));
  });
}

test("a form without a description fails with that reason", async ({ run, logs }) => {
  await run(showForms, ['<form toolname="t"></form><form toolname="blank" tooldescription=""></form>']);
  expect(await run(() => agent.names())).toEqual(["blank"]);
  expect(logs.splice(0)).toEqual([expect.stringContaining("its description is empty")]);
});

test("tool_form follows its signals, and needs no other hook", async ({ run }) => {
  const names = await run(async () => {
    const look = () => agent.idle().then(agent.names);
    const form = fx.spread_form({ name: () => fx.get("name"), enabled: () => fx.get("on") }, '<input name="a">');
    const names = [await look()];
    fx.set("name", "renamed");
    names.push(await look());
    fx.set("on", false);
    names.push(await look());
    fx.set("on", true);
    names.push(await look());
    form.free();
    return [...names, await look()];
  });
  expect(names).toEqual([["t"], ["renamed"], [], ["renamed"], []]);
});
