import { readdirSync } from "node:fs";
import { join } from "node:path";
import { bundle, gzip, printTable, shipped, sites } from "./harness.js";

const isChunk = (file) => /^(split|chunk)_/.test(file);

/** The gzipped bytes of a variant's first load, and of its chunks. */
async function leptos(variant) {
  const sizes = { first: 0, later: 0 };
  for (const file of readdirSync(join(sites, `bench-${variant}`, "pkg"))) {
    // It has no form, and so never fetches their chunk.
    if (variant === "split-typed" && file.includes("webmcp_forms")) continue;
    sizes[isChunk(file) ? "later" : "first"] += gzip(await shipped(variant, file)).length;
  }
  return sizes;
}

const react = async (peer) => ({ first: gzip(await bundle(peer)).length });

export default async function size() {
  const rows = [];
  for (const [label, measure, variant, base] of [
    ["Unsplit: no tool", leptos, "bare"],
    ["One typed tool", leptos, "typed", "bare"],
    ["One tool with an explicit schema, without `schemars`", leptos, "explicit", "bare"],
    ["Nine more typed tools", leptos, "ten", "typed"],
    ["`confirm` on the typed tool", leptos, "confirm", "typed"],
    ["One form, and no other tool", leptos, "form", "bare"],
    ["Split: no tool, one trivial `#[lazy]` function", leptos, "split-bare"],
    ["A typed tool, confirm and the forms hook, in `use_lazy_tools`", leptos, "split-tools", "split-bare"],
    ["The same in an app with a panic hook", leptos, "split-hook-tools", "split-hook-bare"],
    ["One `tool_form`, code unchanged", leptos, "split-form", "split-bare"],
    ["One typed tool, code unchanged", leptos, "split-typed", "split-bare"],
    ["A hydrating shop, unsplit: no tool", leptos, "site-bare"],
    ["Its four tools", leptos, "site-tools", "site-bare"],
    ["The shop, split: no tool", leptos, "split-site-bare"],
    ["Its four tools, code unchanged", leptos, "split-site-tools", "split-site-bare"],
    ["The same, all but the form in `use_lazy_tools`", leptos, "split-site-lazy", "split-site-bare"],
    ["React, no tool", react, "react-bare"],
    ["webmcp-tools, `import { z }`", react, "wt-zod", "react-bare"],
    ["webmcp-tools, `import * as z`", react, "wt-zod-lean", "react-bare"],
    ["webmcp-tools without zod", react, "wt-json", "react-bare"],
    ["use-webmcp-tool", react, "use-webmcp-tool", "react-bare"],
  ]) {
    const { first, later } = await measure(variant);
    rows.push([label, first, base ? first - (await measure(base)).first : "", (base && later) || ""]);
  }
  printTable(["Gzipped bytes", "First load", "Added", "Only with a host"], rows);
}
