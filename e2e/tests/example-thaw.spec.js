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

test("what Thaw's controls would not keep is not saved", async ({ call }) => {
  for (const wrong of [{ time: "half past six" }, { city: "Atlantis" }, { day: "17 May" }, { nights: 9 }, { warmth: 40 }]) {
    expect(await call("book_room", { ...booking, ...wrong })).toEqual({ code: "invalid_input", text: expect.stringContaining(`- ${Object.keys(wrong)}: `) });
  }
});
