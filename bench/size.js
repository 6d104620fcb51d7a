import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { transform } from "esbuild";
import { bundle, printTable, sites } from "./harness.js";

const gzipped = (bytes) => gzipSync(bytes, { level: 9 }).length;

async function leptos(variant) {
  const file = (name) => readFileSync(join(sites, `bench-${variant}`, "pkg", name));
  return gzipped(file("bench_app_bg.wasm")) + gzipped((await transform(file("bench_app.js"), { minify: true, format: "esm" })).code);
}

const react = async (peer) => gzipped(await bundle(peer));

export default async function size() {
  const rows = [];
  for (const [label, measure, variant, base] of [
    ["Leptos, client-only, no tool", leptos, "bare"],
    ["One typed tool", leptos, "typed", "bare"],
    ["One tool with an explicit schema, without `schemars`", leptos, "explicit", "bare"],
    ["Nine more typed tools", leptos, "ten", "typed"],
    ["`confirm` on the typed tool", leptos, "confirm", "typed"],
    ["One form, and no other tool", leptos, "form", "bare"],
    ["Leptos, hydrating, no tool", leptos, "hydrate-bare"],
    ["One typed tool, hydrating", leptos, "hydrate-typed", "hydrate-bare"],
    ["React, no tool", react, "react-bare"],
    ["webmcp-tools, `import { z }`", react, "wt-zod", "react-bare"],
    ["webmcp-tools, `import * as z`", react, "wt-zod-lean", "react-bare"],
    ["webmcp-tools without zod", react, "wt-json", "react-bare"],
    ["use-webmcp-tool", react, "use-webmcp-tool", "react-bare"],
  ]) {
    const total = await measure(variant);
    rows.push([label, total, base ? total - (await measure(base)) : ""]);
  }
  printTable(["Gzipped bytes", "Whole page", "Added"], rows);
}
