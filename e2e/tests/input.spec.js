// The rules are tested natively. These tests cover what JavaScript adds on the way in and out.
import { readFileSync } from "node:fs";
import { manual, showForms } from "../support/forms.js";
import { deny, expect, test } from "../support/test.js";

test.beforeEach(({ run }) => run(() => void fx.scene("typed")));

const invalid = (text) => ({ code: "invalid_input", text: expect.stringContaining(text) });

test("slips are repaired, in any alphabet", async ({ call }) => {
  expect(await call("order", { sku: "Ä-1", qty: "2", size: "GRÖßER", id: null, price: "", tags: "one" })).toEqual({
    sku: "Ä-1", qty: 2, size: "größer", id: null, price: null, tags: ["one"],
  });
});

test("every fault is named at once", async ({ call }) => {
  const { text } = await call("order", { sku: "nope", qty: 70000, tag: [], tags: ["a", "b", "c", "d"] });
  const [heading, ...faults] = text.split("\n");
  expect(heading).toBe("Invalid input. Nothing was run.");
  expect(faults.toSorted()).toEqual([
    "- qty: must be at most 10, not 70000",
    '- sku: must be text that matches ^\\p{Lu}+-\\d+$, not "nope"',
    '- tag: is not a field. Did you mean "tags"? The fields are id, price, qty, size, sku, tags',
    "- tags: must have at most 3 items, not 4",
  ]);
  expect(await call("order", { qty: true })).toEqual(invalid("sku: is required"));
});

test("numbers arrive and leave exactly, or not at all", async ({ call }) => {
  const order = { sku: "A-1", qty: 1 };
  expect(await call("order", { ...order, id: 2 ** 53 + 2 })).toEqual(invalid("id: is too large"));
  expect(await call("order", { ...order, id: "18446744073709551615" })).toMatchObject({ id: "18446744073709551615" });
  for (const price of [12345.67, 0.1 + 0.2, 1.7976931348623157e308, 5e-324, 123456789012345680000]) {
    expect((await call("order", { ...order, price })).price).toBe(price);
  }
});

test("any JSON reaches the handler as it was sent", async ({ run }) => {
  const sent = '{"__proto__":{"":null},"list":[{"a":1,"b":[]},{"b":true,"a":-0.5},{"a":false},{"a":"\\ufeff😀\\ufffd","é":{}},[[1e21]]]}';
  const echo = (text) => (fx.tool({ name: "echo", run: (input) => input }), agent.raw("echo", JSON.parse(text)));
  expect(JSON.parse(await run(echo, sent))).toEqual(JSON.parse(sent));
});

test("text that cannot arrive whole is refused, in a key or a value", async ({ run }) => {
  const answers = await run(async () => {
    fx.tool({ schema: { type: "object", properties: { list: { type: "array" } } } });
    const inputs = [{ a: "\ud800" }, { "\ud800": 1 }, { list: "[9007199254740993]" }, { list: "[1e999]" }, { list: '["\\ud800"]' }];
    return Promise.all(inputs.map((input) => agent.call("t", input)));
  });
  expect(answers).toEqual([invalid("lone surrogate"), invalid("lone surrogate"), ...Array(3).fill(invalid("list: must be an array"))]);
});

test("a rule across fields is checked before confirm", async ({ call, page }) => {
  expect(await call("order", { sku: "A-1", qty: 6 })).toEqual({ code: "invalid_input", text: "More than 5 need a size." });
  const asked = call("order", { sku: "A-1", qty: 6, size: "small" });
  await deny(page);
  expect((await asked).code).toBe("declined");
});

test("a recursive type fails its tool and says what to write", async ({ run, logs }) => {
  await run(() => (fx.set("tree", true), agent.idle()));
  expect(logs.splice(0)).toEqual([expect.stringMatching(/"tree" failed: its input type is recursive.*flat list/)]);
});

test("huge, deep and very wrong inputs get short refusals", async ({ run }) => {
  const answers = await run(async () => {
    let deep = {};
    for (let level = 0; level < 100; level++) deep = { deep };
    const inputs = [{ sku: "x".repeat(10e6) }, { tags: Array(2e6).fill({}) }, deep, { tags: Array(1e4).fill({}) }, { tags: Array(1e5).fill({}) }];
    return Promise.all(inputs.map((input) => agent.call("order", input)));
  });
  const tooLarge = invalid("larger than the limit of 1048576 bytes");
  expect(answers).toEqual([tooLarge, tooLarge, invalid("deeper than the limit of 64"), invalid("- and more"), invalid("limit of 131072 values")]);
  expect(answers[3].text.length).toBeLessThan(2000);
});

test("the size limit is per tool, and counts bytes", async ({ run, call }) => {
  await run(() => void fx.tool({ maxBytes: 20 }));
  expect(await call("t", { a: "eeeeeeeeee" })).toEqual({ a: "eeeeeeeeee" });
  expect(await call("t", { a: "éééééééééé" })).toEqual(invalid("limit of 20 bytes"));
});

test("live choices are advertised and enforced, and a tool waits for a required field's", async ({ run, call }) => {
  await run(() => {
    const schema = { type: "object", properties: { teams: { type: "array", items: { type: "string" }, minItems: 1 } }, required: ["teams"] };
    window.tool = fx.tool({ schema, choicesOf: "teams", choices: () => fx.get("teams") });
  });
  expect(await run(() => agent.idle().then(() => window.tool.status()))).toBe("disabled");
  await run(() => fx.set("teams", ["Rovers", "Town"]));
  expect(await run(async () => (await agent.find("t")).inputSchema.properties.teams.items.enum)).toEqual(["Rovers", "Town"]);
  expect(await call("t", { teams: ["town"] })).toEqual({ teams: ["Town"] });
  expect(await call("t", { teams: ["City"] })).toEqual(invalid('teams[0]: must be one of "Rovers", "Town", not "City"'));
});

test("random numbers and text come back as they were sent", async ({ run }) => {
  const [sent, echoed] = await run(async () => {
    let seed = 1;
    const next = () => (seed = (seed * 48271) % 2147483647) & 0xffff;
    const float = () => new Float64Array(Uint16Array.from({ length: 4 }, next).buffer)[0];
    const text = () => String.fromCodePoint(next() % 128, next() % 0xd800, 0x10000 + next());
    const list = Array.from({ length: 2000 }, () => [float(), next() / 100, -next() * next(), { [text()]: text() }]);
    // A whole number beyond 2^53 is answered as a string.
    const input = { list: list.filter(([first]) => Math.abs(first) < 2 ** 53 || (Math.abs(first) > 2 ** 65 && Number.isFinite(first))) };
    fx.tool({});
    return [JSON.stringify(input), await agent.raw("t", input)];
  });
  expect(JSON.parse(echoed)).toEqual(JSON.parse(sent));
});

const patterns = JSON.parse(readFileSync(new URL("../../webmcp-leptos/src/schema/tests/cases/patterns.json", import.meta.url)));

test("a pattern means in the page what it means on a server", async ({ run }) => {
  const verdicts = await run(async ({ matches, texts }) => {
    const [ours, javascripts] = [{}, {}];
    for (const [index, pattern] of Object.keys(matches).entries()) {
      fx.tool({ name: `p${index}`, schema: { properties: { v: { pattern } }, required: ["v"] } });
      const answers = await Promise.all(texts.map((v) => agent.call(`p${index}`, { v })));
      ours[pattern] = answers.map((answer) => Number(!answer.code)).join("");
      javascripts[pattern] = texts.map((text) => Number(new RegExp(pattern, "u").test(text))).join("");
    }
    return [ours, javascripts];
  }, patterns);
  expect(verdicts).toEqual([patterns.matches, patterns.matches]);
});

test("a pattern that a server refuses is refused in the page", async ({ run, logs }) => {
  await run((refused) => {
    refused.forEach((pattern, index) => fx.tool({ name: `p${index}`, schema: { properties: { v: { pattern } } } }));
    return agent.idle();
  }, patterns.refused);
  expect(logs.splice(0)).toEqual(patterns.refused.map(() => expect.stringContaining('its schema has "pattern"')));
});

test("a form's pattern is read as HTML reads it", async ({ run, call }) => {
  await run(showForms, [manual('<input name="consonants" pattern="[[a-z]--[aeiou]]+">')]);
  expect(await call("t", { consonants: "abc" })).toEqual(invalid("must be text that matches"));
  await call("t", { consonants: "xyz" });
  expect(await run(() => window.form.consonants.value)).toBe("xyz");
});

const listOf = (items) => ({ type: "array", items });
for (const [name, field, item, count, refusal, inString] of [
  ["the most objects", {}, { "": 0 }, 13_000],
  ["1 MiB of objects", {}, { "": 0 }, 149_000, "limit of 131072 values"],
  ["refused objects", listOf({ required: ["a"] }), { "": 0 }, 13_000, "v[0].a: is required"],
  ["repaired objects", listOf({ additionalProperties: { type: "string" } }), { "": 0 }, 13_000],
  ["digits that are each repaired to a list", listOf(listOf({ type: "string" })), 0, 43_000],
  ["1 MiB of such digits inside a string", listOf(listOf({ type: "string" })), 0, 524_000, "limit of 131072 values", true],
]) {
  test(`wasm memory grows by 30 MiB at most for ${name}`, async ({ run }) => {
    const [answer, grown] = await run(async (sent) => {
      fx.set("schema", { properties: { v: sent.field } });
      fx.scene("sink");
      await agent.find("sink");
      const list = Array(sent.count).fill(sent.item);
      const before = fx.memory_bytes();
      return [await agent.call("sink", { v: sent.inString ? JSON.stringify(list) : list }), fx.memory_bytes() - before];
    }, { field, item, count, inString });
    expect(answer).toEqual(refusal ? invalid(refusal) : "ok");
    expect(grown).toBeLessThanOrEqual(30 * 2 ** 20);
  });
}
