// Runs in every page before its own scripts.

/** What the library has asked of the native host: `+name` and `-name`, grouped by synchronous batch. */
window.spy = { batches: [], take: () => spy.batches.splice(0).flat() };
let batch = null;
const record = (operation) => {
  if (!batch) {
    spy.batches.push((batch = []));
    queueMicrotask(() => (batch = null));
  }
  batch.push(operation);
};
if (document.modelContext) {
  const prototype = Object.getPrototypeOf(document.modelContext);
  const registerTool = prototype.registerTool;
  prototype.registerTool = function (tool, options) {
    record(`+${tool.name}`);
    options?.signal?.addEventListener("abort", () => record(`-${tool.name}`));
    return registerTool.call(this, tool, options);
  };
}

const parsed = (text) => {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
};

/** An agent in the page, which can look at the page in the very task that its answer arrives. */
window.agent = {
  names: async () => (await document.modelContext.getTools()).map((tool) => tool.name),

  /** A tool's entry, once it is listed. */
  async find(name) {
    for (;;) {
      const changed = new Promise((resolve) => document.modelContext.addEventListener("toolchange", resolve, { once: true }));
      const tool = (await document.modelContext.getTools()).find((entry) => entry.name === name);
      if (tool) return tool;
      await changed;
    }
  },

  raw: async (name, input = {}, options = {}) => document.modelContext.executeTool(await agent.find(name), input, options),

  /** The answer as clients read it. A failure is shortened to its code and text. */
  async call(name, input, options) {
    const answer = parsed(await agent.raw(name, input, options));
    return answer?.isError ? { code: answer.code, text: answer.content[0].text } : answer;
  },

  /** Lets effects run and the library's batch reach the host: that takes a few turns of the message queue. */
  async idle() {
    for (let turn = 0; turn < 10; turn++) {
      await new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = resolve;
        port2.postMessage(null);
      });
    }
  },

  /** Holds the fixture's code at the gate `name`, and returns the way to release it. */
  hold(name) {
    const { promise, resolve } = Promise.withResolvers();
    window[name] = promise;
    return resolve;
  },

  /** Installs a host like OpenAI's: frozen, with nothing but a `registerTool` that returns nothing. */
  installBareHost(owner = document) {
    const tools = new Map();
    const registerTool = (tool, { signal }) => {
      if (tools.has(tool.name)) throw new Error("Duplicate name");
      tools.set(tool.name, tool);
      signal.addEventListener("abort", () => tools.delete(tool.name));
    };
    Object.defineProperty(owner, "modelContext", { value: Object.freeze({ registerTool }) });
    agent.names = async () => [...tools.keys()].sort();
    agent.find = async (name) => {
      while (!tools.has(name)) await new Promise(requestAnimationFrame);
      return tools.get(name);
    };
    agent.raw = async (name, input = {}) => {
      const answer = await (await agent.find(name)).execute(input);
      return typeof answer === "string" ? answer : JSON.stringify(answer);
    };
  },
};
