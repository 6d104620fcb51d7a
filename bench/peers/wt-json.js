import { JSON_SCHEMAS } from "./data.js";
import { start } from "./react-app.js";
import { useTool } from "./use-webmcp-tools.js";

start(useTool, JSON_SCHEMAS);
