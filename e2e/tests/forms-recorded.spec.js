// Forms with what Chromium 156's own form tools made of them. We match it, except where listed here;
// docs/forms.md gives the reason for each difference.
import { readFileSync } from "node:fs";
import { schemaOf, showForms } from "../support/forms.js";
import { expect, test } from "../support/test.js";

const cases = (name) => JSON.parse(readFileSync(new URL(`../cases/${name}.json`, import.meta.url)));

/** The parts of a property that mean the same in both dialects. */
const essence = ({ type, minimum, maximum, multipleOf, items, enum: options }) =>
  JSON.parse(JSON.stringify({
    type: type === "integer" ? "number" : type,
    minimum,
    maximum,
    multipleOf: multipleOf ?? (type === "integer" ? 1 : undefined),
    options: options && [...new Set(options)].filter(Boolean),
    items: items && essence(items),
  }));

/** Our key for a control's name, where it is all ASCII and clashes with no other. */
const keyOf = (name) => name.split(/[^\w.-]+/).filter(Boolean).join("_");
const byKey = (all) => Object.fromEntries(Object.entries(all).map(([name, value]) => [keyOf(name), value]));

const text = { type: "string" };
/** Per case, the properties that differ. `undefined` is one that we leave out. */
const OTHER_PROPERTIES = {
  password: { a: undefined },
  file: { b: { type: "array", items: { type: "object" } } },
  "number-step-base": { offset: { type: "number", minimum: 1, multipleOf: 1 } },
  range: { any: { type: "number", minimum: 0, maximum: 100 }, offset: { type: "number", minimum: 1, maximum: 100, multipleOf: 1 } },
  "checkbox-with-hidden-twin": { a: { type: "boolean" } },
  "select-empty": { a: undefined },
  "invisible-controls": { a: undefined, b: undefined, c: undefined },
  "duplicate-text-names": { "a[]": { type: "array", items: text } },
  "duplicate-mixed-names": { a: { type: "string", options: ["x"] }, s: { type: "array", items: {} } },
  buttons: { submit_button: { type: "string", options: ["Save", "Delete", "Submit (1)", "Submit (2)"] } },
  "button-sharing-a-name": { q: text },
  "real-checkout": { website: undefined, "address[country]": { type: "string", options: ["de", "fr"] } },
};
const OTHER_REQUIRED = {
  password: [],
  "hidden-described": [],
  range: [],
  color: [],
  "duplicate-text-names": ["a[]"],
  buttons: ["submit_button"],
};

test("schemas", async ({ run, logs }) => {
  const ours = [];
  for (const { id, html, schema } of cases("chromium-form-schemas")) {
    await run(showForms, [html.replace("<form ", "<form toolautosubmit ")]);
    const { properties, required } = await run(schemaOf);
    const essences = (all) => Object.fromEntries(Object.entries(all).map(([name, property]) => [name, essence(property)]));
    expect.soft(essences(properties), id).toEqual(byKey({ ...essences(schema.properties), ...OTHER_PROPERTIES[id] }));
    expect.soft(required, id).toEqual((OTHER_REQUIRED[id] ?? schema.required).map(keyOf));
    ours.push(...Object.entries(properties).map(([name, property]) => `${id} ${name} ${JSON.stringify(property)}\n`));
  }
  // Chromium itself complains of the case with a malformed pattern, and we of a nameless control.
  expect(logs.splice(0).filter((line) => !/^(Pattern attribute value \[|Agents cannot fill)/.test(line))).toEqual([]);
  expect(ours.join("")).toMatchSnapshot("our-form-schemas.txt");
});

const refused = (...entries) => ({ status: "error", submitted: false, entries, events: [] });
const changed = (...names) => names.flatMap((name) => [`input:${name}`, `change:${name}`]);
const sent = (entries, ...names) => ({ status: "ok", submitted: true, entries, events: changed(...names) });
const OTHER_OUTCOMES = {
  text: refused(["a", ""], ["b", ""]),
  "same-value": { events: [] },
  "input-order": { events: changed("b", "c", "a") },
  "text-given-number-and-boolean": refused(["a", ""], ["b", ""], ["c", ""]),
  "text-given-null": sent([["a", "old"]]),
  "number-precision": { entries: [["price", "12345.67"], ["big", "12345678901"]] },
  "number-given-empty-string": sent([["a", ""]], "a"),
  "number-out-of-range": refused(["a", ""]),
  "range-clamped": refused(["a", "5"]),
  "colour-malformed": refused(["a", "#112233"]),
  "checkbox-given-string-and-number": refused(["c", "on"]),
  "radio-given-label": sent([["ship", "courier"]], "ship"),
  "select-disabled-option": refused(["a", "x"]),
  "select-multiple-given-string": sent([["a", "s"]], "a"),
  "hidden-described": { events: changed("a") },
  "email-and-pattern-invalid": refused(["a", ""], ["b", ""]),
  "length-limits": refused(["a", ""], ["b", ""]),
  "required-missing": refused(["a", ""], ["b", ""]),
  novalidate: refused(["a", ""]),
  "named-submit-buttons": refused(["a", ""]),
  "manual-submit": { status: "ok" },
  "manual-without-button": { status: "ok", entries: [["a", "x"]], events: changed("a") },
};

test("fills", async ({ run }) => {
  for (const { id, html, input, outcome } of cases("chromium-form-fills")) {
    await run(showForms, [html]);
    const ours = await run(async (values) => {
      const answer = await agent.call("t", values);
      const { submitted, events, entries = [...new FormData(window.form)] } = window.seen;
      return { status: answer.code ? "error" : "ok", submitted, entries, events };
    }, byKey(input));
    const events = outcome.events.filter((event) => !event.startsWith("invalid"));
    expect.soft(ours, id).toEqual({ ...outcome, events, ...OTHER_OUTCOMES[id] });
  }
});
