// Ways to reach the devtools panel.
import { readFileSync } from "node:fs";
import { expect } from "./test.js";

export const button = (page, name) => page.getByRole("button", { name });
export const block = (page, name) => page.getByRole("group", { name, exact: true });
export const answer = (page) => block(page, "What an agent gets");
export const rows = (page, name) => page.getByRole("list", { name, exact: true }).getByRole("listitem");
export const tab = (page, name) => page.getByRole("tab", { name });

export async function openPanel({ run, page }, setUp, name = "Tools") {
  await run(() => (fx.devtools(), agent.idle()));
  await run(setUp);
  await button(page, "WebMCP").click();
  await tab(page, name).click();
}

/** Presses an export button, and reads the file. */
export async function exported(page, name, file) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  expect(download.suggestedFilename()).toBe(file);
  return JSON.parse(readFileSync(await download.path()));
}
