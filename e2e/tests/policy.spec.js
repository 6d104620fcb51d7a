import { expect, test, withHeaders } from "../support/test.js";

test("a refusing permissions policy fails the tool with its reason, and local calls still work", async ({ run, page, logs }) => {
  await withHeaders(page, { "permissions-policy": "tools=()" });
  await run(() => void (window.tool = fx.tool({ run: () => "local" })));
  await expect.poll(() => run(() => window.tool.status())).toMatch(/^failed: .*NotAllowedError/);
  expect(await run(() => window.tool.call({}))).toEqual({ ok: "local" });
  expect(logs.splice(0).filter((line) => !line.startsWith("Permissions policy"))).toEqual([expect.stringContaining('"t" failed')]);
});
