import { allow, deny, dialog, expect, holdRequests, openSite, test } from "../support/test.js";

/** Calls a tool, and reads the page in the task that the answer arrives in. */
const callAndLook = (page, name, input, selector) =>
  page.evaluate(
    async (sent) => [await agent.call(sent.name, sent.input), [...document.querySelectorAll(sent.selector)].map((node) => node.textContent)],
    { name, input, selector },
  );
const LINES = ".cart li span:first-child";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const choice = (page, label) => page.getByLabel(label, { exact: true });
const ticked = (page) => page.locator("label:has(:checked)");
const feed = (page) => page.locator("a.feed");

async function writeMessage(page, email = "fan@saltmarsh.example") {
  await page.getByLabel("Name").fill("Fan");
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Message").fill("Two for Saturday");
}

/** A double click so slow that `between` happens before its second click. */
async function slowDoubleClick(page, target, between) {
  await target.click();
  await between();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

/** Counts the page's own requests to a server function. */
async function countPosts(page, name) {
  await page.evaluate((path) => {
    const send = window.fetch;
    window.posts = 0;
    window.fetch = (request, ...rest) => {
      if (request.url?.includes(path)) window.posts++;
      return send(request, ...rest);
    };
  }, `/api/${name}`);
  return () => page.evaluate(() => agent.idle().then(() => window.posts));
}

/** Runs `steps` while no server function can be reached. */
async function offline(page, logs, steps) {
  await page.route("**/api/**", (route) => route.abort());
  await steps();
  await page.unroute("**/api/**");
  expect(logs.splice(0).filter((line) => !line.includes("ERR_FAILED"))).toEqual([]);
}

for (const [build, address] of [["hydrated", "DEMO_URL"], ["client-only", "DEMO_CSR_URL"], ["split", "DEMO_SPLIT_URL"]]) {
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
      const response = await page.request.get(url);
      expect(response.headers()["content-type"]).toBe("text/calendar; charset=utf-8");
      const lines = (await response.text()).split("\r\n");
      expect([lines[0], lines.at(-2)]).toEqual(["BEGIN:VCALENDAR", "END:VCALENDAR"]);
      expect(lines.filter((line) => line.startsWith("SUMMARY"))).toEqual(["SUMMARY:Athletic v Rovers (Women)"]);
      // Some calendar apps encode the brackets of a list.
      const encoded = await page.request.get(url.replace("[0]", "%5B0%5D"));
      expect([url.includes("[0]"), await encoded.text()]).toEqual([true, await response.text()]);

      await open(page, "/calendar", "prepare_subscription");
      for (const label of ["Women", "Away", "Millbrook", "Short"]) await choice(page, label).check();
      await expect(feed(page)).toHaveAttribute("href", url);
    });

    test("the page shows the calendar that an agent prepared, at an address with a host", async ({ page }) => {
      await open(page, "/calendar", "prepare_subscription");
      await choice(page, "Eastwick").check();
      const wanted = { scope: "team", team: "men", cities: ["Northfell", "Millbrook"] };
      const [{ url }, shown] = await callAndLook(page, "prepare_subscription", wanted, "a.feed, label:has(:checked)");
      expect(shown).toEqual(["Men", "All", "Millbrook", "Northfell", "Full", url]);
      expect(new URL(url).origin).toBe(process.env[address]);
    });

    test("calendar choices and their link survive a reload and Back", async ({ page }) => {
      await open(page, "/calendar", "prepare_subscription");
      for (const label of ["Youth", "Eastwick"]) await choice(page, label).check();
      await expect(page).toHaveURL(/youth.*Eastwick/);
      const leaveByLink = () => page.getByRole("link", { name: "Help" }).click().then(() => page.waitForURL("**/help"));
      for (const leaveAndReturn of [
        () => page.reload(),
        () => leaveByLink().then(() => page.goBack()),
        () => open(page, "/club").then(() => page.goBack()),
      ]) {
        await leaveAndReturn();
        await page.evaluate(() => agent.find("prepare_subscription").then(agent.idle));
        await expect(ticked(page)).toHaveText(["Youth", "All", "Eastwick", "Full"]);
        await expect(feed(page)).toContainText(/youth.*Eastwick/);
      }
    });

    test("get_cart tells of another tab's change, and gets over a network error", async ({ page, call, context, logs }) => {
      await open(page, "/", "get_cart");
      await expect(page.getByText("Nothing here yet.")).toBeVisible();
      const other = await context.newPage();
      await other.goto(process.env[address]);
      await button(other, "Add to cart: Match ball").click();
      await expect(other.locator(LINES)).toHaveCount(1);
      await other.close();
      const fresh = [[{ sku: "ball" }], ["1 × Match ball"]];
      expect(await callAndLook(page, "get_cart", {}, LINES)).toMatchObject(fresh);

      await offline(page, logs, async () => {
        expect(await call("get_cart")).toMatchObject({ code: "failed" });
        await expect(page.getByText("The cart cannot be loaded.")).toBeVisible();
      });
      expect(await callAndLook(page, "get_cart", {}, LINES)).toMatchObject(fresh);
    });

    test("a double click removes one product", async ({ page, call }) => {
      await open(page, "/", "add_to_cart");
      await call("get_cart");
      for (const sku of ["ball", "hat"]) await call("add_to_cart", { sku });
      const posts = await countPosts(page, "remove_from_cart");
      await slowDoubleClick(page, button(page, "Remove Match ball"), () => expect(page.locator(LINES)).toHaveCount(1));
      expect(await posts()).toBe(1);
      await expect(page.locator(LINES)).toHaveText(["1 × Bobble hat"]);
    });

    test("a message is sent once, and its thanks go when a new one is begun", async ({ page, call }) => {
      await open(page, "/help", "draft_message");
      await writeMessage(page);
      const [status, posts] = [page.getByRole("status"), await countPosts(page, "send_message")];
      const requests = await holdRequests(page, "**/api/send_message*");
      await slowDoubleClick(page, button(page, "Send"), async () => {
        await expect(status).toHaveText("Sending…");
        await page.getByLabel("Name").press("Enter");
        await (await requests.next())();
        await expect(status).toContainText("Thank you");
      });
      expect(await posts()).toBe(1);
      await call("draft_message", { message: "One more thing" });
      await expect(page.getByText("Thank you")).toHaveCount(0);
    });

    test("a price with pence filters the shop", async ({ page }) => {
      await open(page, "/", "search_products");
      for (const [price, count] of [["20.00", 3], ["15.99", 2]]) {
        await page.getByLabel("Highest price").fill(price);
        await button(page, "Filter").click();
        await expect(page.locator(".products h2")).toHaveCount(count);
      }
    });

    test("add_to_cart takes the quantities that it advertises", async ({ page, call }) => {
      await open(page, "/", "add_to_cart");
      const { quantity } = await page.evaluate(async () => (await agent.find("add_to_cart")).inputSchema.properties);
      expect(quantity).toMatchObject({ minimum: 1, maximum: 99, description: "How many to add. One if left out." });
      for (const wrong of [0, 100]) expect(await call("add_to_cart", { sku: "mug", quantity: wrong })).toMatchObject({ code: "invalid_input" });
      expect(await call("add_to_cart", { sku: "mug", quantity: 99 })).toContain("99 × Half-time mug");
    });

    test("an error names its real cause, and goes when it no longer holds", async ({ page, call, logs }) => {
      await open(page, "/", "add_to_cart");
      await call("get_cart");
      await call("add_to_cart", { sku: "mug", quantity: 99 });
      const [problem, status] = [page.locator(".cart [role=alert]"), page.getByRole("status")];
      await button(page, "Add to cart: Half-time mug").click();
      await expect(problem).toHaveText("A cart holds 1 to 99 of a product.");
      await button(page, "Remove Half-time mug").click();
      await expect(problem).toHaveText("");
      await page.getByLabel("Email").fill("fan@saltmarsh");
      await button(page, "Subscribe").click();
      await expect(status).toContainText("needs a full domain");
      expect(logs.splice(0)).toEqual(Array(2).fill(expect.stringContaining("500")));

      await call("add_to_cart", { sku: "hat" });
      await page.getByLabel("Email").fill("fan@saltmarsh.example");
      await expect(page.getByText("needs a full domain")).toHaveCount(0);
      await offline(page, logs, async () => {
        await button(page, "Remove Bobble hat").click();
        await expect(problem).toContainText("could not be reached");
        await expect(page.getByText("The cart cannot be loaded.")).toBeVisible();
        await button(page, "Subscribe").click();
        await expect(status).toContainText("could not be reached");
      });
      await button(page, "Try again").click();
      await expect(page.locator(LINES)).toHaveText(["1 × Bobble hat"]);
      await call("navigate", { page: "help" });
      await expect(problem).toHaveText("");
    });

    test("the cart's own errors reach an agent with a code and the field to correct", async ({ page, call, logs }) => {
      await open(page, "/", "add_to_cart");
      await call("get_cart");
      await call("add_to_cart", { sku: "mug", quantity: 97 });
      const addThree = () => page.evaluate(() => agent.raw("add_to_cart", { sku: "mug", quantity: 3 }).then(JSON.parse));
      expect(await addThree()).toMatchObject({ code: "failed", app_code: "cart_limit", fields: { quantity: "must be at most 2" } });
      expect(logs.splice(0)).toEqual([expect.stringContaining("500")]);
      await offline(page, logs, async () => expect(await addThree()).toMatchObject({ app_code: "unreachable" }));
    });

    test("a visitor can let their assistant only look, and is then not even asked", async ({ page, call }) => {
      await open(page, "/", "subscribe_to_newsletter");
      await page.getByLabel("My assistant may only look").check();
      for (const [name, input] of [["remove_from_cart", { sku: "mug" }], ["subscribe_to_newsletter", { email: "fan@saltmarsh.example" }], ["navigate", { page: "help" }]]) {
        expect(await call(name, input), name).toEqual({ code: "declined", text: expect.stringContaining("only look") });
      }
      expect(await call("get_cart")).toEqual([]);
      await page.getByLabel("My assistant may only look").uncheck();
      expect(await call("add_to_cart", { sku: "mug" })).toContain("1 × Half-time mug");
    });

    test("a notice tells of each action of an agent, takes no focus, and goes", async ({ page, call }) => {
      await page.clock.install();
      await open(page, "/", "get_cart");
      await expect(page.getByText("Nothing here yet.")).toBeVisible();
      const notice = page.getByRole("log", { name: "Your assistant" });
      await expect(notice).toHaveText("");
      await page.getByLabel("Search").focus();
      const requests = await holdRequests(page, "**/api/get_cart*");
      const answer = call("get_cart");
      await expect(notice).toHaveText("Assistant: checking your cart…");
      for (let request = 0; request < 2; request++) await (await requests.next())();
      await answer;
      await expect(notice).toHaveText("Assistant: get cart (done)");
      await expect(page.getByLabel("Search")).toBeFocused();

      const removal = call("remove_from_cart", { sku: "mug" });
      await expect(page.locator(".notice")).toHaveText("Assistant: remove from cart (waiting for you)");
      await deny(page);
      await removal;
      await expect(notice).toHaveText("Assistant: remove from cart (not allowed)");
      await page.clock.fastForward(6000);
      await expect(notice).toHaveText("");
    });

    test("each page has a title of its own, and each product's button a name", async ({ page, call }) => {
      await open(page, "/", "search_products");
      for (const name of await page.locator(".products h2").allTextContents()) await expect(button(page, `Add to cart: ${name}`)).toHaveCount(1);
      for (const [key, title] of [["calendar", "Calendar"], ["club", "The club"], ["help", "Help"], ["shop", "Shop"]]) {
        await call("navigate", { page: key });
        await expect(page).toHaveTitle(`${title} · Saltmarsh Rovers`);
      }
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

test.describe("before hydration", () => {
  /** Opens a page whose wasm does not arrive until the returned function is called. */
  async function openUnhydrated(page, path) {
    const wasm = await holdRequests(page, "**/*.wasm");
    await page.goto(process.env.DEMO_URL + path, { waitUntil: "domcontentloaded" });
    return async () => (await wasm.next())();
  }

  test("calendar choices reach the link once the page is ready", async ({ page }) => {
    const hydrate = await openUnhydrated(page, "/calendar");
    for (const label of ["Women", "Millbrook"]) await choice(page, label).check();
    await hydrate();
    await expect(feed(page)).toContainText(/women.*Millbrook/);
    await expect(ticked(page)).toHaveText(["Women", "All", "Millbrook", "Full"]);
    await expect(button(page, "Update the link")).toBeHidden();
  });

  test("a product is added", async ({ page }) => {
    await openUnhydrated(page, "/");
    await button(page, "Add to cart: Bar scarf").click();
    await expect(page.locator(LINES)).toHaveText(["1 × Bar scarf"]);
  });
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the cart is filled and emptied, and says what failed", async ({ page }) => {
    await page.goto(process.env.DEMO_URL);
    await button(page, "Add to cart: Bar scarf").click();
    await expect(page.locator(LINES)).toHaveText(["1 × Bar scarf"]);
    const action = await page.locator("form:has(.products)").getAttribute("action");
    await page.request.post(process.env.DEMO_URL + action, { form: { sku: "scarf", quantity: 98 } });
    await button(page, "Add to cart: Bar scarf").click();
    await expect(page.getByRole("alert")).toHaveText("A cart holds 1 to 99 of a product.");
    await button(page, "Remove Bar scarf").click();
    await expect(page.getByText("Nothing here yet.")).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  test("a form says that it was sent, or why not", async ({ page }) => {
    await page.goto(`${process.env.DEMO_URL}/help`);
    await writeMessage(page);
    await button(page, "Send").click();
    await expect(page.getByText("Your form was sent.")).toBeVisible();
    await page.goto(process.env.DEMO_URL);
    await page.getByLabel("Email").fill("fan@saltmarsh");
    await button(page, "Subscribe").click();
    await expect(page.getByRole("status")).toContainText("needs a full domain");
  });

  test("the calendar's link follows its form", async ({ page }) => {
    await page.goto(`${process.env.DEMO_URL}/calendar`);
    await choice(page, "Youth").check();
    await button(page, "Update the link").click();
    await expect(feed(page)).toContainText(`${process.env.DEMO_URL}/api/fixtures.ics?scope=team&team=youth`);
  });
});

test.describe("on a small phone", () => {
  test.use({ viewport: { width: 320, height: 568 } });
  const pageWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth);

  test("adding a product shows at once, with a way to the cart", async ({ page }) => {
    await openSite(page, process.env.DEMO_URL);
    await button(page, "Add to cart: Home shirt").click();
    const summary = page.getByRole("link", { name: "1 in your cart · £55" });
    await expect(summary).toBeInViewport({ ratio: 1 });
    await summary.click();
    await expect(page.locator(LINES)).toBeInViewport();
  });

  test("no page and no long address is wider than the screen", async ({ page, call }) => {
    const email = `${"supporter".repeat(7)}@saltmarsh.example`;
    await openSite(page, process.env.DEMO_URL, "subscribe_to_newsletter");
    expect(await call("subscribe_to_newsletter", { email })).toContain(email);
    expect(await pageWidth(page)).toBe(320);
    for (const key of ["calendar", "club", "help"]) {
      await call("navigate", { page: key });
      expect(await pageWidth(page), key).toBe(320);
    }
    await writeMessage(page, email);
    await button(page, "Send").click();
    await expect(page.getByRole("status")).toContainText(email);
    expect(await pageWidth(page)).toBe(320);
  });
});
