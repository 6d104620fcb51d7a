import { useWebMCP } from "use-webmcp-tool";
import { JSON_SCHEMAS } from "./data.js";
import { start } from "./react-app.js";

start((name, description, inputSchema, execute) => useWebMCP({ name, description, inputSchema, execute }), JSON_SCHEMAS);
