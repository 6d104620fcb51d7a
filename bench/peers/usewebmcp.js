import { useWebMCP } from "usewebmcp";
import { z } from "zod";
import { zodSchemas } from "./data.js";
import { start } from "./react-app.js";

start((name, description, inputSchema, execute) => useWebMCP({ name, description, inputSchema, execute }), zodSchemas(z));
