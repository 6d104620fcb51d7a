// The workload app in React, for any hook of (name, description, schema, run, readOnly).
import { createElement as h, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { ITEMS } from "./data.js";

export function start(useTool, schemas) {
  let setShown;
  function Adder({ name, count, setCount }) {
    useTool(name, "Add a product", schemas.line, ({ qty }) => (setCount((n) => n + qty), { ok: true, count: count + qty }), false);
    return null;
  }
  function App({ tools }) {
    const [count, setCount] = useState(0);
    setShown = setCount;
    return [h("output", { key: "count" }, count), Array.from({ length: tools }, (_, n) => h(Adder, { key: n, name: `t${n}`, count, setCount }))];
  }
  function Bulk() {
    useTool("items_in", "Count items", schemas.lines, ({ items }) => ({ ok: true, count: items.length }), true);
    useTool("items_out", "List items", schemas.nothing, () => ITEMS, true);
    return null;
  }
  const mount = (element) => {
    const container = document.body.appendChild(document.createElement("div"));
    const root = createRoot(container);
    flushSync(() => root.render(element));
    return { free: () => (root.unmount(), container.remove()) };
  };
  window.app = {
    mount: (tools) => mount(h(App, { tools })),
    mount_bulk: () => mount(h(Bulk)),
    update: () => flushSync(() => setShown((count) => count + 1)),
  };
}
