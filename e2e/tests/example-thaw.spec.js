import { schemaOf } from "../support/forms.js";
import { startClientOnly } from "../support/servers.js";
import { expect, openSite, test } from "../support/test.js";

const booking = { guest: "José Müller", day: "2030-05-17", time: "18:30:00", city: "Lyon", room: "double", breakfast: true, quiet: true, nights: 3, warmth: 22, payment: "later" };

let server;
test.beforeAll(async () => (server = await startClientOnly("thaw-form", "thaw_form")));
test.afterAll(() => server.stop());
test.beforeEach(({ page }) => openSite(page, server.url, "book_room"));

// Chromium warns of a keyword in Thaw's own styles.
test.afterEach(({ logs }) => expect(logs.splice(0).filter((line) => !line.includes("slider-vertical"))).toEqual([]));

test("a form of stock Thaw controls saves exactly what the agent sent", async ({ call, page }) => {
  expect(await call("book_room", booking)).toEqual(booking);
  await expect(page.getByLabel("First night")).toHaveValue("2030-05-17");
  const change = { day: "2031-01-02", time: "09:00:00", city: "Porto", breakfast: false, quiet: false };
  expect(await call("book_room", change)).toEqual({ ...booking, ...change });
});

test('"" empties a date and a choice that are optional', async ({ call, page, run }) => {
  const { properties } = await run(schemaOf, "book_room");
  expect(properties.city.description).toBe('Where the hotel is\n"" empties it.');
  expect(properties.warmth.description).not.toContain("empties");
  await call("book_room", booking);
  expect(await call("book_room", { day: null, city: null, warmth: "" })).toEqual(booking);
  expect(await call("book_room", { day: "", city: "" })).toEqual({ ...booking, day: null, city: null });
  await expect(page.getByLabel("First night")).toHaveValue("");
  await expect(page.getByRole("combobox", { name: "City" })).toHaveValue("");
});

test("what Thaw's controls would not keep is not saved", async ({ call }) => {
  for (const wrong of [{ time: "half past six" }, { city: "Atlantis" }, { day: "17 May" }, { nights: 9 }, { warmth: 40 }]) {
    expect(await call("book_room", { ...booking, ...wrong })).toEqual({ code: "invalid_input", text: expect.stringContaining(`- ${Object.keys(wrong)}: `) });
  }
});

test("what the user picks in a popup during a call is kept, and the form is not sent", async ({ call, page, run }) => {
  const setBusy = (busy) => run((value) => void (document.querySelector("form").ariaBusy = value), busy);
  // Thaw puts the list at the end of the body, so from here on the user never touches the form.
  await page.getByRole("combobox", { name: "City" }).click();
  await setBusy(true);
  const answer = call("book_room", { guest: "Ann", city: "Lyon" });
  await expect(page.getByLabel("Guest")).toHaveValue("Ann");
  await expect(page.getByRole("option", { name: "Lyon" })).toHaveAttribute("aria-selected", "true");
  await page.getByRole("option", { name: "Porto" }).click();
  await setBusy(false);
  expect(await answer).toEqual({ code: "failed", text: expect.stringMatching(/\n- city: the user is working on it$/) });
  await expect(page.getByRole("combobox", { name: "City" })).toHaveValue("Porto");
});

test("a click elsewhere on the page does not keep a bound field from being sent", async ({ call, page, run }) => {
  await run(() => document.body.insertAdjacentHTML("afterbegin", "<h1>Hotel</h1>"));
  await run(() => void (document.querySelector("form").ariaBusy = true));
  const answer = call("book_room", booking);
  await expect(page.getByLabel("Guest")).toHaveValue(booking.guest);
  await page.getByRole("heading").click();
  await run(() => void (document.querySelector("form").ariaBusy = false));
  expect(await answer).toEqual(booking);
});
