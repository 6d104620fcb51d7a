// Hand-written registerTool calls: no framework, no validation, no envelope.
import { ITEMS, JSON_SCHEMAS } from "./data.js";

let count = 0;
const output = document.body.appendChild(document.createElement("output"));
const show = () => (output.textContent = count);

function register(tools) {
  const controllers = tools.map((tool) => {
    const controller = new AbortController();
    document.modelContext.registerTool(tool, { signal: controller.signal });
    return controller;
  });
  return { free: () => controllers.forEach((controller) => controller.abort()) };
}

const add = ({ qty }) => ((count += qty), show(), { ok: true, count });
const annotations = { readOnlyHint: true };

window.app = {
  mount: (tools) =>
    register(Array.from({ length: tools }, (_, n) => ({ name: `t${n}`, description: "Add a product", inputSchema: JSON_SCHEMAS.line, execute: add }))),
  mount_bulk: () =>
    register([
      { name: "items_in", description: "Count items", annotations, inputSchema: JSON_SCHEMAS.lines, execute: ({ items }) => ({ ok: true, count: items.length }) },
      { name: "items_out", description: "List items", annotations, inputSchema: JSON_SCHEMAS.nothing, execute: () => ITEMS },
    ]),
  update: () => show(count++),
};
