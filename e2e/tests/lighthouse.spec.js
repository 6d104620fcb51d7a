import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { QUIET } from "../support/browser.js";
import { expect, test } from "../support/test.js";

const lighthouse = fileURLToPath(new URL("../node_modules/lighthouse/cli/index.js", import.meta.url));

for (const [path, tool] of [["/", "subscribe_to_newsletter"], ["/help", "draft_message"]]) {
  test(`Lighthouse's WebMCP audits pass on ${path}`, async () => {
    test.slow();
    const flags = ["--headless", "--enable-features=WebMCP", ...QUIET, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
    const options = ["--only-categories=agentic-browsing", "--output=json", "--quiet", "--no-enable-error-reporting"];
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [lighthouse, process.env.DEMO_URL + path, ...options, `--chrome-flags=${flags.join(" ")}`],
      { env: { ...process.env, CHROME_PATH: process.env.CHROMIUM }, maxBuffer: 1 << 26 },
    );
    const { audits } = JSON.parse(stdout);
    expect(JSON.stringify(audits["webmcp-registered-tools"].details)).toContain(tool);
    // The products' form is the buttons of the `add_to_cart` tool, which the audit cannot know.
    const plainForms = audits["webmcp-form-coverage"].details?.items ?? [];
    expect(plainForms.filter(({ node }) => !node.snippet.includes("/api/add_to_cart"))).toEqual([]);
    expect(audits["webmcp-schema-validity"].score).toBe(1);
  });
}
