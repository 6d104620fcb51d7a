import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/browser.js";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./support/servers.js",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  reporter: "dot",
  timeout: 30_000,
  expect: { timeout: 10_000 },
  snapshotPathTemplate: "cases/{arg}{ext}",
  use: { launchOptions: launchOptions({ webmcp: true }) },
});
