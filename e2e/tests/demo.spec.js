import { allow, deny, dialog, expect, openSite, test } from "../support/test.js";

/** Calls a tool, and reads the page in the task that the answer arrives in. */
const callAndLook = (page, name, input, selector) =>
  page.evaluate(
    async (sent) => [await agent.call(sent.name, sent.input), [...document.querySelectorAll(sent.selector)].map((node) => node.textContent)],
    { name, input, selector },
  );
const LINES = ".cart li span:first-child";

for (const [build, address] of [["hydrated", "DEMO_URL"], ["client-only", "DEMO_CSR_URL"]]) {
  test.describe(`the ${build} demo`, () => {
    const open = (page, path, tool) => openSite(page, process.env[address] + path, tool);

    test("an agent searches, fills the cart, and is denied and then allowed a removal", async ({ page, call }) => {
      await open(page, "/", "search_products");
      const [found, shown] = await callAndLook(page, "search_products", { query: "shirts" }, ".products h2");
      expect(found.map((product) => product.sku)).toEqual(["home-shirt", "away-shirt"]);
      expect(shown).toEqual(["Home shirt", "Away shirt"]);
      await expect(page.getByLabel("Search")).toHaveValue("shirts");

      expect(await callAndLook(page, "add_to_cart", { sku: "away-shirt", quantity: 2 }, LINES)).toEqual([
        "The cart now has 2 × Away shirt.",
        ["2 × Away shirt"],
      ]);
      await call("add_to_cart", { sku: "scarf" });

      const denied = callAndLook(page, "remove_from_cart", { sku: "scarf" }, LINES);
      await expect(dialog(page)).toContainText("Remove Bar scarf from your cart?");
      await deny(page);
      expect(await denied).toMatchObject([{ code: "declined" }, ["2 × Away shirt", "1 × Bar scarf"]]);

      const allowed = callAndLook(page, "remove_from_cart", { sku: "scarf" }, LINES);
      await allow(page);
      expect(await allowed).toEqual(["Removed.", ["2 × Away shirt"]]);
      expect(await call("get_cart")).toEqual([{ sku: "away-shirt", name: "Away shirt", quantity: 2, pounds: 110 }]);
    });

    test("the cart survives a reload and is one visitor's", async ({ page, call, context }) => {
      await open(page, "/", "add_to_cart");
      await call("get_cart");
      await call("add_to_cart", { sku: "mug" });
      await page.reload();
      expect(await call("get_cart")).toMatchObject([{ sku: "mug" }]);
      await context.clearCookies();
      await page.reload();
      expect(await call("get_cart")).toEqual([]);
    });

    test("tools come and go with their routes, and the FAQ gives its three best answers", async ({ page, call }) => {
      await open(page, "/", "search_products");
      const arrival = await call("navigate", { page: "help" });
      expect(arrival.location).toBe("/help");
      expect(arrival.tools_added).toContain("ask_question");
      expect(arrival.tools_removed).toContain("search_products");
      expect(await page.locator("footer li").allTextContents()).toEqual(await page.evaluate(() => agent.names()));
      const answers = await call("ask_question", { question: "Do I get a refund if the match is postponed?" });
      expect(answers).toHaveLength(3);
      expect(answers[0].question).toBe("Can I get a refund for a postponed match?");
    });

    test("a prepared calendar is really served, and the page's controls give the same one", async ({ page, call }) => {
      await open(page, "/calendar", "prepare_subscription");
      expect(await call("list_subscription_options")).toMatchObject({ teams: ["men", "women", "youth"], defaults: { scope: "club" } });
      const { url } = await call("prepare_subscription", { scope: "team", team: "Women", side: "away", cities: "millbrook", names: "short" });
      const response = await page.request.get(process.env[address] + url);
      expect(response.headers()["content-type"]).toBe("text/calendar; charset=utf-8");
      const lines = (await response.text()).split("\r\n");
      expect([lines[0], lines.at(-2)]).toEqual(["BEGIN:VCALENDAR", "END:VCALENDAR"]);
      expect(lines.filter((line) => line.startsWith("SUMMARY"))).toEqual(["SUMMARY:Athletic v Rovers (Women)"]);

      for (const label of ["Women", "Away", "Millbrook", "Short"]) await page.getByLabel(label, { exact: true }).check();
      await expect(page.locator("a.feed")).toHaveAttribute("href", url);
    });

    test("a wrong calendar request says how to mend it", async ({ page, call }) => {
      await open(page, "/calendar", "prepare_subscription");
      for (const [input, hint] of [
        [{ scope: "team", team: "veterans" }, 'one of "men", "women", "youth"'],
        [{ team: "men" }, 'Set scope to "team"'],
        [{ side: "home", cities: ["Eastwick"] }, "They are in: Saltmarsh."],
        [{ city: "Eastwick" }, 'Did you mean "cities"?'],
      ]) {
        expect(await call("prepare_subscription", input)).toEqual({ code: "invalid_input", text: expect.stringContaining(hint) });
      }
      expect((await call("prepare_subscription", { team: null })).matches).toHaveLength(8);
    });
  });
}
