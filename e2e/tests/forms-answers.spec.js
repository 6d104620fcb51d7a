// A form's answer says what happened, and holds nothing of the user's.
import { auto, manual, schemaOf, showForms, withAttributes } from "../support/forms.js";
import { expect, holdRequests, test } from "../support/test.js";

const scripted = (controls, code, attributes = "") => [withAttributes(auto(controls), `${attributes} onsubmit="event.preventDefault(); ${code}"`), false];

test("a failed post is a failure, though a GET of the same address ends first", async ({ run, call, page, logs }) => {
  await run(showForms, scripted('<input name="a">', "fetch(this.action); fetch(this.action, { method: 'POST', body: new FormData(this) })", 'method="post" action="/orders"'));
  await run(() => void (window.original = fetch));
  const requests = await holdRequests(page, "**/orders");
  const answer = call("t", { a: "x" });
  await expect.poll(() => requests.held.length).toBe(2);
  const held = (method) => requests.held.find((route) => route.request().method() === method);
  await held("GET").fulfill({ body: "" });
  await run(() => agent.idle());
  await held("POST").fulfill({ status: 500, body: "" });
  expect(await answer).toEqual({ code: "failed", text: "The form was submitted, and the server answered 500." });
  expect(await run(() => fetch === window.original)).toBe(true);
  await expect.poll(() => logs.splice(0)).toEqual([expect.stringContaining("500")]);
});

test("a Response that the page responds with is read", async ({ run, call }) => {
  for (const [response, answer] of [
    ["'{}', { status: 500 }", { code: "failed", text: expect.stringContaining("answered 500") }],
    ["JSON.stringify({ id: 7 })", { id: 7 }],
    ["'<p>A page'", "The form was submitted, and the server answered 200."],
  ]) {
    await run(showForms, scripted('<input name="a">', `event.respondWith(Promise.resolve(new Response(${response})))`));
    expect(await call("t")).toEqual(answer);
  }
});

test("respondWith after a microtask is delivered", async ({ run, call }) => {
  await run(showForms, scripted('<input name="a">', "queueMicrotask(() => event.respondWith('late'))"));
  expect(await call("t")).toBe("late");
});

test("the page's own refusal is given for each field, without what the user typed", async ({ run, call }) => {
  const controls = `<input name="a" aria-errormessage="e"><input name="street" value="12 Elm Str" aria-describedby="d"><p id="e">Taken</p><p id="d">12 Elm Str is unknown</p><p role="alert"></p>`;
  await run(showForms, scripted(controls, "this.a.ariaInvalid = this.street.ariaInvalid = true; this.lastChild.append('Two problems')"));
  expect(await call("t", { a: "x" })).toEqual({ code: "invalid_input", text: "The page refused the form.\n- a: Taken\n- street: … is unknown\nThe page says: Two problems" });
});

test("a rejection does not quote what the user typed, though the form has been emptied", async ({ run, call }) => {
  await run(showForms, scripted('<input name="a"><input name="email">', "event.respondWith(Promise.reject(this.email.value + ' is blocked for ' + this.a.value)); this.reset()"));
  await run(() => void (window.form.email.value = "fan@saltmarsh.example"));
  expect(await call("t", { a: "Ann" })).toEqual({ code: "failed", text: "… is blocked for Ann" });
});

test("a value of the user's is cut out whole, though another is part of it", async ({ run, call }) => {
  const controls = '<input name="a"><input name="first" value="Ann"><input name="email" value="Ann.Roth@saltmarsh.example">';
  await run(showForms, scripted(controls, "event.respondWith(Promise.reject(this.email.value + ' is blocked, ' + this.first.value))"));
  expect(await call("t", { a: "x" })).toEqual({ code: "failed", text: "… is blocked, …" });
});

test("a value of the user's is cut out though it is reformatted, and the agent's own stay whole", async ({ run, call }) => {
  const controls = '<input name="shop"><input name="amount" value="750.50"><input name="note" value="Tax"><input name="city" value="Malmö">';
  await run(showForms, scripted(controls, "event.respondWith(Promise.reject('750.5 at Taxi in MALMÖ is refused: tax'))"));
  expect(await call("t", { shop: "Taxi" })).toEqual({ code: "failed", text: "… at Taxi in … is refused: …" });
});

test("the library's own words stay whole, as a gap in them would show what the user typed", async ({ run, call }) => {
  await run(showForms, scripted('<input name="a"><input name="job" value="server">', "event.respondWith(new Response('', { status: 503 }))"));
  expect(await call("t", { a: "x" })).toEqual({ code: "failed", text: "The form was submitted, and the server answered 503." });
});

test("the numbers and lists of the user's bound fields are cut out too", async ({ run, call }) => {
  await run(() => void fx.bound_form());
  await run(() => fx.set("table", 4711));
  await call("order", { size: "L", toppings: ["anchovy"], table: 4711 });
  await run(() => document.addEventListener("submit", (event) => (event.stopPropagation(), event.preventDefault(), event.respondWith(Promise.reject("No anchovy at 4711"))), true));
  expect(await call("order", { size: "S" })).toEqual({ code: "failed", text: "No … at …" });
});

test("a wizard step that advanced names the next fields", async ({ run, call }) => {
  const steps = '<p id="one"><input name="a"></p><p id="two" hidden><input name="b[c]"></p>';
  const advance = "one.hidden = true; two.hidden = false";
  for (const form of [scripted(`${steps}<button>Next</button>`, advance), scripted(`${steps}<button onclick="${advance}; return false">Next</button>`, "")]) {
    await run(showForms, form);
    expect(await call("t", { a: "x" })).toMatchObject({ status: "advanced", filled: { a: "x" }, next_fields: ["b_c"] });
  }
});

test("a submission or a dispatch that follows a short check is answered", async ({ run, call }) => {
  await run(showForms, [auto('<input name="a"><button onclick="setTimeout(() => this.form.requestSubmit(), 300); return false">Go</button>')]);
  expect(await call("t", { a: "x" })).toBe("sent");
  await run(() => {
    fx.bound_form();
    addEventListener("submit", () => setTimeout(agent.hold("check"), 300), true);
  });
  expect(await call("order", { size: "S" })).toEqual(["S", [], 0]);
});

test("a MultiAction answers for the agent's own submission, once the list has loaded again", async ({ run, call, page }) => {
  await run(() => {
    fx.todo_form();
    window.release = { theirs: agent.hold("theirs"), ours: agent.hold("ours") };
  });
  await page.locator("[name=title]").fill("theirs");
  await page.keyboard.press("Enter");
  await run(() => void addEventListener("submit", () => (window.submitted = true)));
  const answer = run(async () => [await agent.call("add", { title: "ours" }), document.querySelector("output").textContent]);
  await page.waitForFunction(() => window.submitted);
  await run(() => (window.release.theirs(), agent.idle()));
  await run(() => (window.release.list = agent.hold("list"), window.release.ours(), agent.idle().then(agent.idle).then(window.release.list)));
  expect(await answer).toEqual(["Added ours", '"ours"']);
  expect(await call("add", { title: "more" })).toBe("Added more");
});

test("stop_on_unmount ends a form's call when the form leaves", async ({ run, call, page }) => {
  await run(() => {
    window.mounted = fx.spread_form({ stopOnUnmount: () => true }, '<input name="a">');
    document.onsubmit = (event) => (event.preventDefault(), event.respondWith(new Promise(() => (window.submitted = true))));
  });
  const answer = call("t", { a: "x" });
  await page.waitForFunction(() => window.submitted);
  await run(() => window.mounted.free());
  expect(await answer).toEqual({ code: "unmounted", text: expect.stringContaining("outcome is unknown") });
});

test("a location holds only what the agent sent", async ({ run, call }) => {
  const controls = '<input name="q[]"><input name="ssn" value="078-05-1120"><input name="pin" value="4711">';
  await run(showForms, scripted(controls, "history.pushState(null, '', `?${new URLSearchParams(new FormData(this))}&=#4711`)"));
  for (let time = 0; time < 2; time++) {
    expect(await call("t", { q: "hat" })).toEqual({ status: "submitted", filled: { q: "hat" }, location: "/blank.html?q%5B%5D=hat" });
  }
});

test("a fill's answer quotes neither what the user typed nor a copy of it", async ({ run, call }) => {
  await run(showForms, [manual(`<input name="mail" type="email" value="private@"><input name="copy"><input name="kept" value="private" oninput="this.value = 'private'">
    <input name="same" type="checkbox" onclick="this.form.copy.value = this.form.mail.value">`)]);
  const answer = await call("t", { same: true, kept: "new" });
  expect([Object.keys(answer.differs).sort(), Object.keys(answer.invalid)]).toEqual([["copy", "kept"], ["mail"]]);
  expect(JSON.stringify(answer)).not.toContain("private");
});

test("credentials are known by name, id or label, and a password stays one when it is replaced", async ({ run }) => {
  await run(showForms, [manual(`<input name="a"><input name="APIKey"><input name="b" id="client-secret"><label>Your PIN <input name="c"></label>
    <input name="d" aria-label="Recovery code"><input name="e" type="password">`)]);
  await run(() => void (window.form.e.outerHTML = '<input name="e" value="s3cret">'));
  expect(Object.keys((await run(schemaOf)).properties)).toEqual(["a"]);
});
