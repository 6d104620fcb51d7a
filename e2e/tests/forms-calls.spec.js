import { auto, manual, schemaOf, showForms } from "../support/forms.js";
import { allow, dialog, expect, test } from "../support/test.js";

const fieldsOf = async (run) => Object.keys((await run(schemaOf)).properties);
const seen = (run) => run(() => window.seen);

const SECRETS = `
  <input name="pw" type="password" value="s3cret">
  <input name="shown" autocomplete="section-a new-password" value="s3cret">
  <input name="number" autocomplete="cc-number" value="s3cret">
  <input name="payment[cardNumber]" value="s3cret">
  <input name="code" autocomplete="one-time-code" value="s3cret">
  <input name="csrf" type="hidden" value="s3cret">
  <input name="upload" type="file">
  <input name="fixed" readonly value="s3cret">
  <fieldset disabled><input name="off" value="s3cret"></fieldset>
  <div style="position:absolute;left:-9999px"><input name="trap1"></div>
  <div style="height:0;overflow:hidden"><input name="trap2"></div>
  <input name="trap3" style="opacity:0">
  <input name="trap4" style="visibility:hidden">
  <div aria-hidden="true"><input name="trap5"></div>
  <label style="display:none">Leave empty <input name="trap6" type="checkbox"></label>
  <input name="trap7" style="position:absolute;clip:rect(0,0,0,0)">`;

test("secrets and honeypots are never offered, filled or echoed", async ({ run, call }) => {
  const styled = '<label>Styled <input name="styled" type="checkbox" style="opacity:0;position:absolute"></label>';
  await run(showForms, [manual(`<input name="a">${styled}${SECRETS}`)]);
  expect(await fieldsOf(run)).toEqual(["a", "styled"]);
  expect((await call("t", { a: "x", pw: "guess" })).code).toBe("invalid_input");
  expect(JSON.stringify([await call("t", { a: "x" }), await run(schemaOf)])).not.toContain("s3cret");
  await run(() => void (window.form.pw.type = "text"));
  expect(await fieldsOf(run)).toEqual(["a", "styled"]);
});

test("toolparamdescription opts a withheld control in", async ({ run, call }) => {
  await run(showForms, [auto(SECRETS.replaceAll("<input ", '<input toolparamdescription="Wanted" '))]);
  expect(await fieldsOf(run)).toHaveLength(16);
  expect((await run(schemaOf)).properties.off.description).toContain("not sent");
  expect((await call("t", { upload: { name: "a.txt", base64: "%" } })).text).toContain("upload: must hold valid base64");
  expect(await call("t", { pw: "new", upload: { name: "a.txt", type: "text/plain", base64: "w6k=" } })).toBe("sent");
  expect(await run(async () => [window.form.pw.value, await window.form.upload.files[0].text()])).toEqual(["new", "é"]);
});

test("a form in a closed dialog or tab keeps its fields, and still not its honeypot", async ({ run }) => {
  const form = manual('<input name="a"><details><input name="b"></details><input name="trap" style="position:absolute;left:-5000px">');
  for (const html of [`<dialog>${form}</dialog>`, `<div hidden>${form}</div>`, `<div style="visibility:hidden">${form}</div>`]) {
    await run(showForms, [html]);
    expect(await fieldsOf(run)).toEqual(["a", "b"]);
  }
});

for (const attribute of ["", "novalidate"]) {
  test(`a required withheld field is left to the user, and nothing is sent ${attribute}`, async ({ run, call, page }) => {
    await run(showForms, [auto('<input name="user"><label>Password <input name="pw" type="password" required></label><button>Go</button>').replace(">", ` ${attribute}>`)]);
    expect(await call("t", { user: "fan" })).toEqual({ code: "failed", text: "The form was filled, but not sent. The user must complete: Password." });
    expect((await seen(run)).submitted).toBe(false);
    await expect(page.locator("form")).toHaveAttribute("data-tool-active");
  });
}

test("without toolautosubmit the form is filled, shown and left to the user", async ({ run, call, page }) => {
  const controls = `<input name="a"><input name="b" required><input name="c" value="x" pattern="\\d"><input name="pw" type="password" required>
    <button>Send</button><button type="reset">Clear</button>`;
  await run(showForms, [`<div style="height:3000px"></div>${manual(controls)}`]);
  expect(await run(schemaOf)).toMatchObject({ required: [], description: expect.stringContaining("Only the user can send it. It needs b.") });
  const answer = await call("t", { a: "1" });
  expect(answer).toMatchObject({ status: "filled", filled: { a: "1" }, missing: ["b"], invalid: { c: expect.any(String) }, user_must_complete: ["pw"] });
  expect(JSON.stringify(answer)).not.toContain("submitted");
  const form = page.locator("form");
  await expect(form).toBeInViewport();
  await expect(form).toHaveAttribute("data-tool-active");
  await expect(form).toHaveCSS("outline-style", "dashed");
  await page.getByText("Clear").click();
  await expect(form).not.toHaveAttribute("data-tool-active");

  await call("t", { b: "2", c: "3" });
  await page.locator("[name=pw]").fill("typed");
  expect((await seen(run)).submitted).toBe(false);
  await page.getByText("Send").click();
  expect(await seen(run)).toMatchObject({ submitted: true, agentInvoked: true });
  await expect(form).not.toHaveAttribute("data-tool-active");
});

test("a validation failure gives each field's message, the page's own included", async ({ run, call }) => {
  await run(showForms, [auto(`<input name="a" type="email" value="half@"><input name="b" oninput="this.setCustomValidity('Taken')"><input name="c" required value="kept">`)]);
  expect(await call("t", { b: "x" })).toEqual({
    code: "invalid_input",
    text: "The form was filled, but not sent.\n- a: holds a value that is not valid\n- b: Taken",
  });
  expect((await seen(run)).submitted).toBe(false);
});

test("what a schema cannot say is refused before anything is filled", async ({ run, call }) => {
  await run(showForms, [auto('<input name="a"><input name="day" type="date" min="2030-01-01"><input name="odd" type="number" min="1" step="2"><input name="site" type="url">')]);
  const { text } = await call("t", { a: "x", day: "2029-12-31", odd: 2, site: "nowhere" });
  expect(text.match(/^- \w+/gm)).toEqual(["- day", "- odd", "- site"]);
  expect((await seen(run)).events).toEqual([]);
});

test("every kind of control is filled, whatever its name", async ({ run, call }) => {
  await run(showForms, [auto(`
    <input name="action"><input name="getAttribute"><input name="setAttribute"><input name="requestSubmit"><input name="elements"><input name="contains"><input name="matches"><input name="parentNode"><input name="nodeType"><input name="submit_button"><input name="a[]" value="old"><input name="a[]" value="old">
    <input type="hidden" name="ok" value="0"><input type="checkbox" name="ok" value="1">
    <input type="checkbox" name="tag" value="x" checked><input type="checkbox" name="tag" value="y">
    <input type="time" name="time"><input type="datetime-local" name="at"><input type="month" name="month"><input type="week" name="week">
    <input type="color" name="colour"><input type="range" name="level" step="0.1"><input type="number" name="id"><textarea name="note"></textarea>`)]);
  const plain = { action: "a", getAttribute: "g", setAttribute: "s", requestSubmit: "r", elements: "e", contains: "c", matches: "m", parentNode: "p", nodeType: "n", submit_button: "s", time: "09:30", at: "2030-01-02T03:04", month: "2030-02", week: "2030-W05", id: "9007199254740993", note: "a\nb" };
  expect(await call("t", { ...plain, a: ["new"], ok: true, tag: ["y"], colour: "#AABBCC", level: 0.3 })).toBe("sent");
  const { entries } = await seen(run);
  expect(Object.fromEntries(entries)).toEqual({ ...plain, "a[]": "", ok: "1", tag: "y", colour: "#aabbcc", level: "0.3" });
  expect(entries).toContainEqual(["a[]", "new"]);
});

test("with several buttons the agent must choose", async ({ run, call }) => {
  await run(showForms, [auto('<input name="a"><button name="op" value="delete">Delete</button><button name="op" value="save">Save</button>')]);
  expect((await call("t", { a: "x" })).text).toContain('submit_button: is required and must be one of "Delete", "Save"');
  expect(await call("t", { a: "x", submit_button: "Save" })).toBe("sent");
  expect((await seen(run)).entries).toEqual([["a", "x"], ["op", "save"]]);
});

test("a disabled button sends nothing, until filling enables it", async ({ run, call }) => {
  await run(showForms, [auto(`<input name="a" oninput="this.form.querySelector('button').disabled = this.value !== 'ok'"><button disabled>Go</button>`)]);
  expect((await call("t", { a: "no" })).text).toContain("not sent: its button is disabled");
  expect(await call("t", { a: "ok" })).toBe("sent");
});

test("a field that another resets is filled again, and a value that the page drops stops the form", async ({ run, call }) => {
  await run(showForms, [auto(`<input name="a" oninput="queueMicrotask(() => (this.form.b.value = ''))"><input name="b"><input name="c" oninput="this.value = ''">`)]);
  expect((await call("t", { c: "3" })).text).toContain('- c: the page made it ""');
  expect((await seen(run)).submitted).toBe(false);
  expect(await call("t", { a: "1", b: "2" })).toBe("sent");
  expect((await seen(run)).entries).toEqual([["a", "1"], ["b", "2"], ["c", ""]]);
});

for (const change of ["reset()", "a.disabled = true", "remove()"]) {
  test(`the page's response arrives after form.${change}, and a second call is busy meanwhile`, async ({ run, call }) => {
    const handler = `event.preventDefault(); event.respondWith(new Promise((resolve) => (window.respond = resolve)))`;
    await run(showForms, [auto('<input name="a">').replace(">", ` onsubmit="${handler}" onclick="this.${change}">`), false]);
    const answer = call("t", { a: "x" });
    await expect.poll(() => run(() => window.seen.agentInvoked)).toBe(true);
    expect((await call("t", { a: "y" })).code).toBe("busy");
    await run(() => (window.form.click(), agent.idle().then(() => window.respond({ receipt: 7 }))));
    expect(await answer).toEqual({ receipt: 7 });
  });
}

test("a rejected response is a failure, and a silent script is not called a submission", async ({ run, call }) => {
  const withHandler = (code) => [auto('<input name="a">').replace(">", ` onsubmit="event.preventDefault(); ${code}">`), false];
  await run(showForms, withHandler("event.respondWith(Promise.reject(new Error('Sold out')))"));
  expect(await call("t")).toEqual({ code: "failed", text: "Sold out" });
  await run(showForms, withHandler(""));
  const answer = await call("t", { a: "x" });
  expect(answer).toMatchObject({ status: "passed_to_page", filled: { a: "x" } });
  expect(JSON.stringify(answer)).not.toContain("submitted");
});

test("a dialog's form is submitted and closes it", async ({ run, call, page }) => {
  await run(showForms, [`<dialog open>${auto('<input name="a">').replace(">", ' method="dialog">')}</dialog>`, false]);
  expect(await call("t", { a: "x" })).toEqual({ status: "submitted", filled: { a: "x" } });
  await expect(page.locator("dialog")).toBeHidden();
});

test("confirm comes before filling, and sees the fields that the agent left alone", async ({ run, call, page }) => {
  await run(() => {
    fx.spread_form({ confirm: ({ to, amount }) => `Send ${amount} to ${to}?` }, '<input name="to"><input name="amount" type="number" value="10">');
    document.onsubmit = (event) => (event.preventDefault(), event.respondWith("sent"));
  });
  const answer = call("t", { to: "Shop" });
  await expect(dialog(page)).toContainText("Send 10 to Shop?");
  await expect(page.locator("[name=to]")).toHaveValue("");
  await run(() => void (document.forms[0].amount.value = 500));
  await allow(page);
  await expect(dialog(page)).toContainText("Send 500 to Shop?");
  await allow(page);
  expect(await answer).toBe("sent");
});

test("a form that submits itself on input is not sent by filling", async ({ run, call }) => {
  const controls = '<input name="a" oninput="this.form.requestSubmit()"><input name="b">';
  await run(showForms, [manual(controls)]);
  await call("t", { a: "1" });
  expect((await seen(run)).submitted).toBe(false);
  await run(showForms, [auto(controls)]);
  await run(() => void (window.form.onsubmit = () => (window.count = (window.count ?? 0) + 1)));
  await call("t", { a: "1", b: "2" });
  expect([await run(() => window.count), (await seen(run)).entries]).toEqual([1, [["a", "1"], ["b", "2"]]]);
});

test("a retry after a validation failure gets the page's response", async ({ run, call }) => {
  await run(showForms, [auto('<input name="a" required>')]);
  expect([(await call("t")).code, await call("t", { a: "x" })]).toEqual(["invalid_input", "sent"]);
});

test("a number that the page resets is filled again, and one that it reverts is not sent", async ({ run, call }) => {
  const resets = `<input name="product" oninput="queueMicrotask(() => (this.form.qty.value = 1))"><input name="qty" type="number" value="1">`;
  await run(showForms, [auto(`${resets}<input name="fixed" value="old" oninput="this.value = 'old'">`)]);
  expect((await call("t", { fixed: "new" })).text).toContain("- fixed: the page kept its earlier value");
  await call("t", { product: "B", qty: 5 });
  expect((await seen(run)).entries).toContainEqual(["qty", "5"]);
});

test("filling never makes another button the chosen one, and the chosen one is really clicked", async ({ run, call }) => {
  const [remove, save] = ['<button name="op" value="delete">Delete</button>', `<button id="save" onclick="this.form.a.value = 'clicked'">Save</button>`];
  for (const [controls, input] of [
    [`<input name="a" oninput="save.remove()">${remove}${save}`, { a: "x", submit_button: "Save" }],
    [`<input name="a" oninput="this.after(document.createElement('button'))">${remove}`, { a: "x" }],
    [`<input name="a">${remove}<button hidden>Save</button>`, { a: "x" }],
    [`<input name="a">${remove}<input type="image" alt="Save">`, { a: "x" }],
  ]) {
    await run(showForms, [auto(controls)]);
    expect([(await call("t", input)).code, (await seen(run)).submitted], controls).toEqual([expect.any(String), false]);
  }
  await run(showForms, [auto(`<input name="a">${remove}${save}`)]);
  await call("t", { submit_button: "Save" });
  expect((await seen(run)).entries).toEqual([["a", "clicked"]]);
});

test("a response that never comes ends the call, and frees the form", async ({ run, call, page }) => {
  await page.clock.install();
  await run(showForms, [auto('<input name="a">').replace(">", ' onsubmit="event.preventDefault(); event.respondWith(new Promise(() => {}))">'), false]);
  const answer = call("t");
  await expect.poll(() => run(() => window.seen.submitted)).toBe(true);
  await page.clock.fastForward(120_000);
  expect((await answer).text).toContain("outcome is unknown");
  await run(() => void (window.form.onsubmit = (event) => (event.preventDefault(), event.respondWith("sent"))));
  expect(await call("t")).toBe("sent");
});
