// A form is sent only if, once the page is at rest, it holds exactly what was asked and approved.
import { auto, echoSubmissions, manual, schemaOf, sentValues, showForms, withAttributes } from "../support/forms.js";
import { allow, dialog, expect, holdRequests, test } from "../support/test.js";

const refusal = (text) => ({ code: "invalid_input", text: expect.stringContaining(text) });

test("what a mask or a maximum makes of a value is not sent, and the answer says what it made", async ({ run, call }) => {
  for (const [control, value, made] of [
    ['oninput="this.value = (this.value / 100).toFixed(2)"', "100", '"1.00"'],
    [`oninput="this.value = this.value.replace(/[^a-z ]/gi, '')"`, "José Müller", '"Jos Mller"'],
    ['role="spinbutton" onchange="this.value = Math.min(this.value, 4)"', "9", '"4"'],
    ['onblur="this.value = Number(this.value)"', "007", '"7"'],
  ]) {
    await run(showForms, [auto(`<input name="a" ${control}>`)]);
    expect(await call("t", { a: value })).toEqual(refusal(`- a: the page made it ${made}`));
    expect(await run(sentValues)).toBeUndefined();
  }
});

test("numbers compare as numbers, and the browser's own normalizing is fine", async ({ run, call }) => {
  const twoPlaces = 'onblur="this.value = Number(this.value).toFixed(2)"';
  await run(showForms, [auto(`<input name="a" type="number" step="any" ${twoPlaces}><input name="b" inputmode="decimal" ${twoPlaces}><textarea name="c"></textarea>`)]);
  expect(await call("t", { a: 2.5, b: "100", c: "x\r\ny" })).toBe("sent");
  expect(await run(sentValues)).toEqual({ a: "2.50", b: "100.00", c: "x\ny" });
});

const CITIES = "this.form.city.replaceChildren(new Option('Paris'), new Option('Lyon'))";
const trip = (onchange, cities = "<option>Berlin") => auto(`<select name="country" onchange="${onchange}"><option>DE<option>FR</select><select name="city" required>${cities}</select>`);

for (const [how, onchange] of [["a timer", `setTimeout(() => ${CITIES}, 300)`], ["a request", `fetch('/cities').then((response) => response.text()).then(() => ${CITIES})`]]) {
  test(`cities that ${how} brings are waited for`, async ({ run, call, page }) => {
    // Slower than a timer is waited for.
    await page.route("**/cities", (route) => void setTimeout(() => route.fulfill({ body: "" }), 800));
    await run(showForms, [trip(onchange)]);
    expect(await call("t", { country: "FR" })).toEqual(refusal('- city: was not asked for, and is now "Paris". Its choices are now "Paris", "Lyon"'));
    expect(await run(sentValues)).toBeUndefined();
    for (const cities of ["<option>Berlin", '<option value="">Choose']) {
      await run(showForms, [trip(onchange, cities)]);
      expect(await call("t", { country: "FR", city: "Lyon" })).toBe("sent");
      expect(await run(sentValues)).toEqual({ country: "FR", city: "Lyon" });
    }
    await run(showForms, [trip(onchange)]);
    expect(await call("t", { country: "FR", city: "Berlin" })).toEqual(refusal('- city: must be one of "Paris", "Lyon"'));
  });
}

test("cities from a resource are waited for, and the user never approves one city for another", async ({ run, call, page }) => {
  await run(echoSubmissions);
  await run(() => (fx.trip_form(), fx.set("ask", true), agent.find("trip").then(agent.idle)));
  const slowly = () => run(() => void document.forms[0].addEventListener("change", () => setTimeout(agent.hold("cities"), 800), { once: true, capture: true }));
  await slowly();
  const first = call("trip", { country: "FR" });
  await expect(dialog(page)).toContainText("Go to Berlin?");
  await allow(page);
  expect(await first).toEqual(refusal('- to_city: was not asked for, and is now "Paris"'));
  await run(() => fx.set("ask", false));
  await slowly();
  expect(await call("trip", { country: "DE", to_city: "Bonn" })).toEqual({ country: "DE", "to[city]": "Bonn" });
  expect(await run(() => window.sent.length)).toBe(1);
});

test("a form is not sent if filling changes the question that the user approved", async ({ run, call, page }) => {
  await run(echoSubmissions);
  await run(() => void fx.spread_form({ confirm: () => `Pay ${window.total ?? 5}?` }, '<input name="count" oninput="window.total = this.value * 5">'));
  const answer = call("t", { count: "100" });
  await expect(dialog(page)).toContainText("Pay 5?");
  await allow(page);
  expect((await answer).text).toContain("changed what the user had approved");
  expect(await run(() => window.sent)).toEqual([]);
});

test("what is advertised as required is enforced before confirm, even under novalidate", async ({ run, call }) => {
  await run(() => void fx.spread_form({ confirm: () => "Sure?" }, '<input name="a" required><button formnovalidate>Go</button>'));
  expect(await call("t", {})).toEqual(refusal("- a: is required"));
  expect(await call("t", { a: "" })).toEqual(refusal("- a: is required"));
});

test('"" is refused for radios and a required select, and empties an optional select', async ({ run, call }) => {
  const options = '<option value="">None<option selected>x<option>y';
  await run(showForms, [auto(`<input type="radio" name="r" value="x" checked><select name="s" required>${options}</select><select name="o">${options}</select>`)]);
  expect(await call("t", { r: "" })).toEqual(refusal("- r: "));
  expect(await call("t", { s: "" })).toEqual(refusal("- s: "));
  expect(await call("t", { o: "" })).toBe("sent");
  expect(await run(sentValues)).toEqual({ r: "x", s: "x", o: "" });
});

test("an empty read-only picker and an empty custom element are left to the user", async ({ run, call }) => {
  await run(() => customElements.define("star-rating", class extends HTMLElement {
    static formAssociated = true;
    connectedCallback() {
      this.attachInternals().setValidity({ valueMissing: true }, "Rate it");
    }
  }));
  await run(showForms, [auto('<input name="a"><label>Day <input name="day" required readonly></label><star-rating name="stars"></star-rating>')]);
  expect(await call("t", { a: "x" })).toEqual({ code: "failed", text: "The form was filled, but not sent. The user must complete: Day, stars." });
});

test("a wizard's first step is not sent", async ({ run, call }) => {
  for (const rest of ["", '<div hidden><input name="c"><button>Finish</button></div>']) {
    await run(showForms, [auto(`<input name="a"><input name="b"><button type="button">Next</button>${rest}`)]);
    expect((await call("t", { a: "1", b: "2" })).text).toContain("the user must go on with one of: Next");
    expect(await run(sentValues)).toBeUndefined();
  }
});

test("filling sends a person's events, and never moves the focus", async ({ run, call, page }) => {
  await run(showForms, [`<textarea></textarea><div style="height:3000px"></div>${manual('<input name="a"><input name="b" type="checkbox"><button>Delete</button>')}`]);
  await run(() => {
    window.heard = [];
    for (const name of ["focus", "focusin", "click", "input", "change", "blur", "focusout"]) window.form.addEventListener(name, () => window.heard.push(name), true);
    Element.prototype.ariaNotify = (text) => (window.announced = text);
  });
  await page.locator("textarea").pressSequentially("I am");
  await call("t", { a: "x", b: true });
  await page.keyboard.type(" typing");
  await expect(page.locator("textarea")).toHaveValue("I am typing");
  await expect(page.locator("textarea")).toBeInViewport();
  expect(await run(() => window.heard.join(" "))).toBe("focus focusin input change blur focusout focus focusin click input change blur focusout");
  expect(await run(() => window.announced)).toContain("for you to review");
});

test("what the user edits during a call is kept, and is neither sent nor quoted", async ({ run, call, page }) => {
  const controls = `<input name="who"><input name="news" type="checkbox"><select name="size"><option>S<option>M</select><input name="zip" onchange="fetch('/zip')">`;
  const requests = await holdRequests(page, "**/zip");
  const during = async (form, edit) => {
    await run(showForms, [form(controls)]);
    const answer = call("t", { who: "Ann", news: true, zip: "1" });
    await expect.poll(() => requests.held.length).toBe(1);
    await edit();
    await requests.held.pop().fulfill({ body: "" });
    return answer;
  };
  const type = async () => (await page.locator("[name=who]").press("End"), page.keyboard.type(" Smith"));
  for (const [key, edit] of [["who", type], ["news", () => page.locator("[name=news]").click()], ["size", () => page.locator("select").press("ArrowDown")]]) {
    expect(await during(auto, edit)).toEqual({ code: "failed", text: `The form was filled, but not sent. Ask the user before you call again.\n- ${key}: the user is working on it` });
    expect(await run(sentValues)).toBeUndefined();
  }
  const { filled, differs } = await during(manual, type);
  expect([filled, differs]).toEqual([{ news: true, zip: "1" }, { who: "the user is working on it" }]);
  await expect(page.locator("[name=who]")).toHaveValue("Ann Smith");
  expect(await during(auto, () => page.locator("[name=who]").click())).toBe("sent");
});

test.describe("while a form is being filled", () => {
  /** Does `act` while a request that filling started is open, and gives the call's answer. */
  const during = async ({ run, call, page }, controls, act) => {
    const requests = await holdRequests(page, "**/zip");
    await run(showForms, [auto(`<input name="zip" onchange="fetch('/zip')">${controls}`)]);
    await run(() => ((window.submissions = 0), window.form.addEventListener("submit", () => window.submissions++)));
    const answer = call("t", { zip: "1" });
    await expect.poll(() => requests.held.length).toBe(1);
    await act();
    await requests.held.pop().fulfill({ body: "" });
    return answer;
  };
  const click = (page) => page.getByText("Go").click();
  const enter = (page) => page.locator("[name=zip]").press("Enter");

  for (const [how, controls, act] of [
    ["its button", "<button><b>Go</b></button>", click],
    ["Enter", "<button>Go</button>", enter],
    ["Enter, without a button", "", enter],
    ["a script's button", '<button type="button" onclick="this.form.requestSubmit()">Go</button>', click],
    ["a box that sends it", '<label><input type="checkbox" name="all" onchange="this.form.requestSubmit()">Go</label>', click],
  ]) {
    test(`the user can send it, and the call then does not: ${how}`, async ({ run, call, page }) => {
      const answer = await during({ run, call, page }, controls, () => act(page));
      expect(answer).toEqual({ code: "failed", text: expect.stringContaining("The user submitted the form") });
      expect(await run(() => [window.submissions, window.seen.agentInvoked])).toEqual([1, false]);
    });
  }

  test("a script's submission is held back though the user has just clicked", async ({ run, call, page }) => {
    const controls = `<button type="button" onclick="scheduler.postTask(() => this.form.requestSubmit(), { priority: 'user-blocking' }).then(() => (window.tried = true))">Go</button>`;
    const act = async () => (await click(page), page.waitForFunction(() => window.tried));
    expect(await during({ run, call, page }, controls + "<button>Send</button>", act)).toBe("sent");
    expect(await run(() => window.submissions)).toBe(1);
  });

  for (const script of ["this.form.submit()", "location.search = 'zip=1'"]) {
    test(`the user's click can load a page: ${script}`, async ({ run, page }) => {
      const requests = await holdRequests(page, "**/zip");
      await run(showForms, [auto(`<input name="zip" onchange="fetch('/zip')"><button type="button" onclick="${script}">Go</button><button>Send</button>`)]);
      await run(() => void agent.call("t", { zip: "1" }));
      await requests.next();
      await click(page);
      await expect(page).toHaveURL(/\?zip=1$/);
    });
  }
});

test("a date past its bound is refused with the bound as it would be sent", async ({ run, call }) => {
  await run(showForms, [auto('<input name="day" type="date" min="2030-01-05" max="2030-02-01">')]);
  expect(await call("t", { day: "2030-01-04" })).toEqual(refusal("- day: must be at least 2030-01-05"));
  expect(await call("t", { day: "2030-02-02" })).toEqual(refusal("- day: must be at most 2030-02-01"));
});

test("a form that nobody can see is not reported as ready for review", async ({ run, call }) => {
  await run(showForms, [`<dialog>${manual('<input name="a">')}</dialog>`]);
  expect((await call("t", { a: "x" })).text).toContain("not on show");
  await run(() => document.querySelector("dialog").show());
  expect((await call("t", { a: "x" })).status).toBe("filled");
});

for (const script of ["this.form.submit()", "HTMLFormElement.prototype.submit.call(this.form)", "location.href = '/blank.js'"]) {
  test(`filling starts no page load: ${script}`, async ({ run, call, page }) => {
    await run(showForms, [withAttributes(manual(`<input name="a" onchange="${script}"><input name="b">`), 'action="/blank.js"')]);
    const requests = await holdRequests(page, "**/blank.js*");
    expect(await call("t", { a: "1", b: "2" })).toMatchObject({ status: "filled", filled: { a: "1", b: "2" } });
    await run(() => agent.idle());
    expect(requests.held).toEqual([]);
    await run(() => void setTimeout(() => window.form.submit()));
    await requests.next();
  });
}

test("bound fields take their schema from signals and store fields, and follow their choices", async ({ run, call }) => {
  await run(() => void fx.bound_form());
  expect(await run(schemaOf, "order")).toMatchObject({
    properties: {
      size: { type: "string", enum: ["S", "L"], description: "The size" },
      toppings: { type: "array", items: { type: "string" } },
      table: { type: "integer", enum: [1, 2], description: "Where to bring it\n1: Window\n2: Bar" },
    },
    required: ["size"],
  });
  expect(await call("order", { toppings: ["ham"] })).toEqual(refusal("- size: is required"));
  expect(await call("order", { size: "XL" })).toEqual(refusal('- size: must be one of "S", "L"'));
  expect(await call("order", { size: "L", toppings: ["ham"], table: "Bar" })).toEqual(["L", ["ham"], 2]);
  await run(() => fx.set("table", 7));
  expect((await run(schemaOf, "order")).properties.table.enum).toEqual([1, 7]);
  expect(await call("order", { table: 7 })).toEqual(["L", ["ham"], 7]);
  expect(await call("order", { size: null, toppings: null, table: null })).toEqual(["L", ["ham"], 7]);
});

test("a combobox and a nameless control are left out with a warning, and a form of only those fails", async ({ run, logs }) => {
  const controls = '<input name="city" role="combobox" aria-label="City"><input aria-label="Note"><div role="slider" aria-label="Level">-</div>';
  await run(showForms, [auto(`<input name="a">${controls}`)]);
  expect(Object.keys((await run(schemaOf)).properties)).toEqual(["a"]);
  expect(logs.splice(0)).toEqual([expect.stringMatching(/City, Note, Level.*\.field/)]);
  await run(showForms, [auto(controls)]);
  expect(await run(() => agent.names())).toEqual([]);
  expect(logs.splice(0)).toEqual([expect.stringContaining("none of its controls offered")]);
});

test("a select that a widget stands in for is offered", async ({ run, call }) => {
  await run(showForms, [auto(`<label id="l" for="w">Country</label><select name="c" style="position:absolute;clip:rect(0,0,0,0)"><option>DE<option>FR</select>
    <div><input id="w" role="combobox" aria-labelledby="l"></div>`)]);
  expect((await run(schemaOf)).properties).toEqual({ c: { type: "string", enum: ["DE", "FR"], description: "Country" } });
  await call("t", { c: "FR" });
  expect(await run(sentValues)).toEqual({ c: "FR" });
});

test("lengths count as HTML counts them, and only where it applies them", async ({ run, call }) => {
  await run(showForms, [auto('<input name="n" type="number" maxlength="1"><input name="short" maxlength="3"><input name="long" minlength="4">')]);
  expect(await call("t", { short: "😀😀" })).toEqual(refusal("- short: is longer"));
  expect(await call("t", { long: "abc" })).toEqual(refusal("- long: is shorter"));
  expect(await call("t", { n: 100, long: "😀😀" })).toBe("sent");
});
