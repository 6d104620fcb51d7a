// Starts the sites under test on free loopback ports, and publishes their addresses in the environment.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, openSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import sirv from "sirv";
import { forward, serve } from "./proxy.js";

const target = process.env.WEBMCP_TARGET;
if (!target) throw new Error("Run the browser tests with `cargo xtask e2e`.");
const site = (name) => join(target, "sites", name);

export const serverLog = (name) => join(target, "sites", `${name}.log`);

export async function startServer(name, library, env = {}) {
  mkdirSync(site(name), { recursive: true });
  const child = spawn(join(target, "debug", `${name}-server`), {
    env: { LEPTOS_OUTPUT_NAME: library, LEPTOS_SITE_ROOT: site(name), LEPTOS_SITE_ADDR: "127.0.0.1:0", ...env },
    stdio: ["ignore", "pipe", openSync(serverLog(name), "a")],
  });
  const exited = once(child, "exit").then(() => [`${name} exited; see ${serverLog(name)}`]);
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  const url = line.match(/http:\S+/)?.[0];
  if (!url) throw new Error(line);
  return { url, stop: (signal) => child.kill(signal) && exited };
}

/** The demo, with its usage figures in `database` or else in memory. */
export const startDemo = (database = ":memory:") => startServer("demo", "demo_app", { USAGE_DATABASE: database });

/** Serves a client-only app as Trunk does: its files, one page for every route, and a proxy to `api` if it has one. */
export function startClientOnly(name, library, api) {
  const page = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <link rel="icon" href="data:,"><script type="module">import init from "/pkg/${library}.js"; init();</script><body>`;
  const files = sirv(site(name));
  return serve((incoming, outgoing) => {
    if (/^\/(api\/|webmcp-event)/.test(incoming.url)) return forward(api, incoming, outgoing);
    files(incoming, outgoing, () => outgoing.setHeader("content-type", "text/html").end(page));
  });
}

export default async function setUp() {
  // The fixture's static route is rendered once to this folder, and must not outlive a build.
  for (const stale of [serverLog("demo"), serverLog("fixture"), join(site("fixture"), "app")]) {
    rmSync(stale, { recursive: true, force: true });
  }
  const splitSite = { USAGE_DATABASE: ":memory:", LEPTOS_SITE_ROOT: site("demo-split") };
  const [demo, split, fixture] = await Promise.all([startDemo(), startServer("demo", "demo_app", splitSite), startServer("fixture", "fixture")]);
  const clientOnly = await startClientOnly("demo-csr", "demo_app", demo.url);
  Object.assign(process.env, { DEMO_URL: demo.url, DEMO_SPLIT_URL: split.url, FIXTURE_URL: fixture.url, DEMO_CSR_URL: clientOnly.url });
  return () => [demo, split, fixture, clientOnly].forEach((server) => server.stop());
}
