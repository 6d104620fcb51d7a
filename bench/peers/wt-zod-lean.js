// Only for its size: this import lets the bundler drop most of zod.
import "webmcp-tools/zod";
import * as z from "zod";
import { zodSchemas } from "./data.js";
import { start } from "./react-app.js";
import { useTool } from "./use-webmcp-tools.js";

start(useTool, zodSchemas({ object: z.object, string: z.string, number: z.number, array: z.array }));
