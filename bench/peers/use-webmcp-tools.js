// webmcp-tools has no React wrapper on npm, so this hook stands in for one.
import { useEffect, useRef } from "react";
import { tool } from "webmcp-tools";

export function useTool(name, description, input, run, readOnly) {
  const latest = useRef(run);
  latest.current = run;
  useEffect(() => {
    const registered = tool(name, { description, input, readOnly, run: (sent) => latest.current(sent) });
    return () => registered.unregister();
  }, [name, description, input, readOnly]);
}
