import { STRICT_POLICY, allow, deny, dialog, expect, test, withHeaders } from "../support/test.js";

/** Mounts `t`, which asks to pay the current price and records what it charged. */
function mountPay(spec) {
  window.charged = [];
  fx.set("price", 10);
  fx.set("skus", ["a", "b"]);
  window.tool = fx.tool({
    schema: { type: "object", properties: { sku: { type: "string" }, note: { type: "string" } } },
    choicesOf: "sku",
    choices: () => fx.get("skus"),
    enabled: () => fx.get("closed") !== true,
    confirm: ({ note }) => (fx.get("price") > 0 ? (note ?? `Pay $${fx.get("price")}?`) : null),
    run: () => void window.charged.push(fx.get("price")),
    ...spec,
  });
}
const charged = (page) => page.evaluate(() => window.charged);

test.describe("with a paying tool", () => {
  test.beforeEach(({ run }) => run(mountPay));

  test("the dialog is modal, starts on Deny, shows text as text, and gives focus back", async ({ page, call }) => {
    await page.evaluate(() => document.body.appendChild(document.createElement("input")).focus());
    const note = "<img src=x onerror=alert(1)><b>Pay</b>";
    const answer = call("t", { note });
    await expect(dialog(page)).toHaveAccessibleDescription(note);
    await expect(dialog(page).locator("img, b")).toHaveCount(0);
    expect(await dialog(page).evaluate((element) => element.matches(":modal"))).toBe(true);
    await expect(page.getByRole("button", { name: "Deny" })).toBeFocused();
    await expect(page.getByRole("button", { name: "Allow" })).toBeEnabled();
    await page.keyboard.press("Enter");
    expect(await answer).toEqual({ code: "declined", text: "The user declined. The tool did not run." });
    await expect(page.locator("input")).toBeFocused();
    await expect(page.locator("webmcp-confirm")).toHaveCount(0);
    expect(await charged(page)).toEqual([]);
  });

  test("confirm implies consequential", async ({ run }) => {
    expect(await run(async () => (await agent.find("t")).annotations.consequentialHint)).toBe(true);
  });

  test("Allow works by keyboard, and Escape declines", async ({ page, call }) => {
    const allowed = call("t");
    await expect(page.getByRole("button", { name: "Allow" })).toBeEnabled();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Space");
    expect(await allowed).toBe("ok");
    const escaped = call("t");
    await expect(page.getByRole("button", { name: "Allow" })).toBeEnabled();
    await dialog(page).press("Escape");
    expect((await escaped).code).toBe("declined");
    expect(await charged(page)).toEqual([10]);
  });

  test("what the user was typing as the question opened does not answer it", async ({ call, page }) => {
    // Each key carries its own time, so the test does not depend on the machine's speed.
    const [session, timestamp] = [await page.context().newCDPSession(page), Date.now() / 1000];
    const answer = call("t");
    await expect(dialog(page)).toBeVisible();
    for (const [key, text, windowsVirtualKeyCode] of [[" ", " ", 32], ["Enter", "\r", 13], ["Escape", undefined, 27]]) {
      for (const type of ["keyDown", "keyUp"]) await session.send("Input.dispatchKeyEvent", { type, key, text, windowsVirtualKeyCode, timestamp });
    }
    await allow(page);
    expect(await answer).toBe("ok");
  });

  test("no message means no question", async ({ run, call }) => {
    await run(() => fx.set("price", 0));
    expect(await call("t")).toBe("ok");
  });

  test("bad input never reaches confirm", async ({ call, page }) => {
    expect((await call("t", { sku: "z" })).code).toBe("invalid_input");
    await expect(dialog(page)).toHaveCount(0);
  });

  test("a changed message is asked again", async ({ run, call, page }) => {
    const answer = call("t");
    await expect(dialog(page)).toContainText("Pay $10?");
    await run(() => fx.set("price", 500));
    await allow(page);
    await expect(dialog(page)).toContainText("Pay $500?");
    expect(await charged(page)).toEqual([]);
    await allow(page);
    expect([await answer, await charged(page)]).toEqual(["ok", [500]]);
  });

  for (const [what, key, value, code] of [["enabled", "closed", true, "unmounted"], ["choices", "skus", ["b"], "invalid_input"]]) {
    test(`${what} is checked again after approval`, async ({ run, call, page }) => {
      const answer = call("t", { sku: "a" });
      await expect(dialog(page)).toBeVisible();
      await run((change) => fx.set(...change), [key, value]);
      await allow(page);
      expect([(await answer).code, await charged(page)]).toEqual([code, []]);
    });
  }

  for (const how of ["cancel", "unmount", "drop"]) {
    test(`a question is withdrawn on ${how}, and the tool never runs`, async ({ run, page }) => {
      await run((way) => {
        const [caller, dropped] = [new AbortController(), Promise.withResolvers()];
        window.finished = new Promise((resolve) => fx.observe(resolve));
        window.withdraw = { cancel: () => caller.abort(), unmount: () => window.tool.unmount(), drop: dropped.resolve }[way];
        if (way === "drop") window.tool.call({}, dropped.promise);
        else agent.call("t", {}, { signal: caller.signal }).catch(() => {});
      }, how);
      await expect(dialog(page)).toBeVisible();
      const { outcome } = await run(() => (window.withdraw(), window.finished));
      expect(outcome).toBe(how === "unmount" ? "unmounted" : "cancelled");
      await expect(dialog(page)).toHaveCount(0);
      expect(await charged(page)).toEqual([]);
    });
  }

  test("questions come one at a time, in order, from a bounded queue", async ({ run, page }) => {
    await run(async () => {
      await agent.find("t");
      window.answers = [];
      for (let n = 0; n < 100; n++) agent.call("t", { note: `Question ${n}?` }).then((answer) => window.answers.push(answer.code));
    });
    await expect.poll(() => run(() => window.answers)).toEqual(Array(92).fill("busy"));
    for (let n = 0; n < 8; n++) {
      await expect(dialog(page)).toContainText(`Question ${n}?`);
      await deny(page);
    }
    await expect.poll(() => run(() => window.answers.slice(92))).toEqual(Array(8).fill("declined"));
  });

  test("a script cannot approve", async ({ call, page }) => {
    const answer = call("t");
    const button = page.getByRole("button", { name: "Allow" });
    await expect(button).toBeEnabled();
    await button.evaluate(async (element) => {
      element.click();
      element.dispatchEvent(new PointerEvent("click", { bubbles: true }));
      await agent.idle();
      element.closest("dialog").close("allow");
    });
    expect([(await answer).code, await charged(page)]).toEqual(["declined", []]);
  });

  test("a double click does not approve the next question", async ({ run, call, page }) => {
    const answers = Promise.all([call("t"), call("t")]);
    const button = page.getByRole("button", { name: "Allow" });
    await expect(button).toBeEnabled();
    const { x, y } = await button.boundingBox();
    // Both clicks carry their own time, so the test does not depend on the machine's speed.
    const session = await page.context().newCDPSession(page);
    const first = Date.now() / 1000;
    const click = async (timestamp) => {
      for (const type of ["mousePressed", "mouseReleased"]) {
        await session.send("Input.dispatchMouseEvent", { type, x: x + 9, y: y + 9, button: "left", clickCount: 1, timestamp });
      }
    };
    await click(first + 0.02);
    await expect.poll(() => charged(page)).toEqual([10]);
    await run(() => addEventListener("click", (event) => (window.hit = event.composedPath()[0].textContent), { once: true }));
    await click(first + 0.25);
    expect(await run(() => agent.idle().then(() => window.hit))).toBe("Allow");
    await deny(page);
    expect([(await answers).map((answer) => answer.code ?? answer).sort(), await charged(page)]).toEqual([["declined", "ok"], [10]]);
  });

  test("the labels and the time limit are settings, and CSS variables theme the dialog", async ({ run, call, page }) => {
    await run(() => {
      document.documentElement.style.setProperty("--webmcp-accent", "rgb(1, 2, 3)");
      fx.confirm_options({ title: "Bitte", allow: "Ja", deny: "Nein", timeout: () => fx.get("timeout") });
    });
    const answer = call("t");
    await expect(dialog(page)).toHaveAccessibleName("Bitte");
    await expect(page.getByRole("button", { name: "Ja" })).toHaveCSS("background-color", "rgb(1, 2, 3)");
    await page.getByRole("button", { name: "Nein" }).click();
    expect((await answer).code).toBe("declined");
    await run(() => fx.set("timeout", 1));
    expect((await call("t")).text).toContain("Nobody answered");
  });

  test("the app's handler replaces the dialog, and hands an open question back when it leaves", async ({ run, call, page }) => {
    await run(() => {
      window.asked = [];
      window.handler = fx.confirm_handler((message) => (window.asked.push(message), { yes: true, no: false }[message] ?? new Promise(() => {})));
    });
    expect([await call("t", { note: "yes" }), (await call("t", { note: "no" })).code]).toEqual(["ok", "declined"]);
    const open = call("t", { note: "open" });
    await expect.poll(() => run(() => window.asked)).toEqual(["yes", "no", "open"]);
    await expect(dialog(page)).toHaveCount(0);
    await run(() => window.handler.free());
    await allow(page);
    expect(await open).toBe("ok");
  });

  test("the app's view replaces the dialog, with the same rules for clicks", async ({ run, call, page }) => {
    await run(() => void fx.scene("own_prompt"));
    const answer = call("t");
    await expect(page.getByRole("alert")).toHaveText("Pay $10?");
    const shown = await run(() => performance.now());
    await page.waitForFunction((since) => performance.now() > since + 500, shown);
    await page.getByText("Yes").evaluate((button) => (button.click(), agent.idle()));
    expect(await charged(page)).toEqual([]);
    await page.getByText("Yes").click();
    expect(await answer).toBe("ok");
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  test("when the dialog cannot be shown, the answer is no", async ({ run, call }) => {
    await run(() => document.body.remove());
    expect(await call("t")).toEqual({ code: "declined", text: expect.stringContaining("nobody to ask") });
  });
});

test("a question that nobody answers is declined after two minutes", async ({ run, call, page }) => {
  await page.clock.install();
  await run(mountPay);
  const answer = call("t");
  await expect(dialog(page)).toBeVisible();
  await page.clock.fastForward(100_000);
  await expect(dialog(page)).toBeVisible();
  await page.clock.fastForward(20_000);
  expect(await answer).toEqual({ code: "declined", text: "Nobody answered the question in time. The tool did not run." });
  await expect(dialog(page)).toHaveCount(0);
});

test("a question waits no longer for its turn than for its answer", async ({ run, call, page }) => {
  await page.clock.install();
  await run(mountPay);
  const answers = Promise.all([1, 2, 3, 4].map(() => call("t")));
  await expect(dialog(page)).toBeVisible();
  for (let step = 0; step < 2; step++) {
    await run(() => agent.idle());
    await page.clock.fastForward(120_000);
  }
  expect((await answers).map(({ code }) => code)).toEqual(Array(4).fill("declined"));
});

test("a handler can ask in mid-call", async ({ run, call, page }) => {
  await run(() => void fx.tool({ run: async (_, context) => [await context.confirm("First?"), await context.confirm("Second?")] }));
  const answer = call("t");
  await allow(page);
  await expect(dialog(page)).toContainText("Second?");
  await deny(page);
  expect(await answer).toEqual(["yes", "declined"]);
});

test("the dialog works under a strict Content-Security-Policy", async ({ run, call, page }) => {
  await withHeaders(page, STRICT_POLICY);
  await run(mountPay);
  const answer = call("t");
  await expect(dialog(page)).toHaveCSS("border-radius", "14px");
  await allow(page);
  expect(await answer).toBe("ok");
});
