import "webmcp-tools/zod";
import { z } from "zod";
import { zodSchemas } from "./data.js";
import { start } from "./react-app.js";
import { useTool } from "./use-webmcp-tools.js";

start(useTool, zodSchemas(z));
