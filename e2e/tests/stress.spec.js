// `cargo xtask bench stress` runs the long memory check on a release build.
import { expect, test } from "../support/test.js";

test("1,000 concurrent calls with random cancels, unmounts and navigations are each answered exactly once", async ({ page, logs }) => {
  test.slow();
  await page.goto(`${process.env.FIXTURE_URL}/app`);
  const { answers, finished, outcomes } = await page.evaluate(async () => {
    await agent.find("where");
    const fixture = await import("/pkg/fixture.js");
    let seed = 7;
    const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
    const pause = async (turns) => {
      for (let turn = 0; turn < turns; turn++) await agent.idle();
    };

    const finished = [];
    window.observer = fixture.observe((call) => "id" in call.input && finished.push(call));
    const kinds = [[], ["read_only"], ["stop_on_unmount"]];
    const mount = (n) => fixture.tool({ name: `t${n}`, options: kinds[n % 3], run: ({ id }) => pause(random(4)).then(() => ({ id })) });
    const tools = Array.from({ length: 9 }, (_, n) => mount(n));
    const entries = await Promise.all(tools.map((_, n) => agent.find(`t${n}`)));

    const [calls, navigations] = [[], []];
    for (let id = 0; id < 1000; id++) {
      const caller = new AbortController();
      const calling = document.modelContext.executeTool(entries[random(9)], { id }, { signal: caller.signal });
      calls.push(calling.then(JSON.parse, (error) => ({ code: error.name })));
      if (random(10) === 0) pause(random(4)).then(() => caller.abort());
      if (id % 25 === 0) {
        await agent.idle();
        const n = random(9);
        tools[n].unmount();
        tools[n] = mount(n);
        if (random(2)) navigations.push(agent.call("navigate", { page: random(2) ? "home" : "other" }));
      }
    }
    const answers = await Promise.all(calls);
    await Promise.all(navigations);
    while (tools.some((tool) => tool.running() > 0)) await agent.idle();
    await pause(5);
    return { answers, finished: finished.map((call) => call.input.id), outcomes: [...new Set(finished.map((call) => call.outcome))] };
  });
  answers.forEach((answer, id) => expect([{ id }, "unmounted", "AbortError"]).toContainEqual(answer.code ?? answer));
  expect(new Set(finished).size).toBe(finished.length);
  expect(finished).toEqual(expect.arrayContaining(answers.flatMap((answer) => answer.id ?? [])));
  expect(outcomes).toEqual(expect.arrayContaining(["ok", "unmounted"]));
  expect(logs).toEqual([]);
});
