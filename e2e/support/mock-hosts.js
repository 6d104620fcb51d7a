// Hosts that we cannot run. Each function runs in the page, and sets `agent` up to use its host.

/** Like ChatGPT's: only `registerTool`, and every tool is off for good once a cap is passed. */
export function installCappedHost() {
  const tools = new Map();
  window.host = { changes: 0, off: null, listing: "[]" };
  // It looks at the end of each batch of calls, which is as often as any agent could.
  let pending = false;
  const look = () => {
    pending = false;
    const listing = JSON.stringify([...tools.values()].sort((a, b) => (a.name < b.name ? -1 : 1)));
    if (listing !== window.host.listing) window.host.changes++;
    window.host.listing = listing;
    const bytes = new TextEncoder().encode(listing).length;
    if (tools.size > 100 || bytes > 65_536 || window.host.changes > 10) window.host.off ??= `${tools.size} tools, ${bytes} bytes, ${window.host.changes} changes`;
  };
  const changed = () => pending || ((pending = true), queueMicrotask(look));
  const registerTool = (tool, { signal }) => {
    if (tools.has(tool.name)) throw new Error("Duplicate name");
    tools.set(tool.name, tool);
    signal.addEventListener("abort", () => (tools.delete(tool.name), changed()));
    changed();
  };
  Object.defineProperty(document, "modelContext", { value: Object.freeze({ registerTool }) });
  agent.names = async () => [...tools.keys()].sort();
  agent.find = async (name) => {
    while (!tools.has(name)) await new Promise(requestAnimationFrame);
    return tools.get(name);
  };
  // As the specification says, it serializes every result.
  agent.raw = async (name, input = {}) => {
    if (window.host.off) throw new Error(`Every tool is off: ${window.host.off}`);
    return JSON.stringify(await (await agent.find(name)).execute(input));
  };
}

/** Adds Chrome 160's `waitForToolsUntil` to the native host. `looks` gets the tools at the end of each wait. */
export function installReadiness() {
  Object.assign(window, { looks: [], waits: 0 });
  Object.getPrototypeOf(document.modelContext).waitForToolsUntil = (promise) => {
    window.firstWait ??= document.readyState;
    window.waits++;
    promise.then(() => --window.waits === 0 && agent.names().then((names) => window.looks.push(names)));
  };
}
