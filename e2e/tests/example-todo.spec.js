import { startClientOnly } from "../support/servers.js";
import { allow, dialog, expect, openSite, test as base } from "../support/test.js";

const test = base.extend({
  url: async ({}, use) => {
    const server = await startClientOnly("todo", "todo");
    await use(server.url);
    server.stop();
  },
});

test("a person and an agent keep one to-do list", async ({ page, call, url }) => {
  await openSite(page, url, "add_todo");
  expect(await page.evaluate(() => agent.names())).toEqual(["add_todo", "list_todos"]);

  await page.getByLabel("New to-do").fill("Buy milk");
  await page.getByRole("button", { name: "Add" }).click();
  await expect(page.getByLabel("New to-do")).toHaveValue("");
  expect(await call("add_todo", { text: "Post the letter" })).toBe(2);
  expect(await page.getByRole("listitem").allTextContents()).toEqual(["Buy milk", "Post the letter"]);

  expect(await call("mark_todo", { id: 3, done: true })).toMatchObject({ code: "invalid_input" });
  expect(await call("mark_todo", { id: 1, done: true })).toBe("ok");
  await expect(page.getByLabel("Buy milk")).toBeChecked();

  const cleared = call("clear_done");
  await expect(dialog(page)).toContainText("Delete the finished to-dos (1)?");
  await allow(page);
  expect(await cleared).toBe("ok");
  await expect(page.getByLabel("Post the letter")).not.toBeChecked();

  await page.getByLabel("Post the letter").check();
  expect(await call("list_todos")).toEqual([{ id: 2, text: "Post the letter", done: true }]);
});
