import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/browser.js";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./support/servers.js",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  reporter: "dot",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { launchOptions: launchOptions({ webmcp: true }) },
});
