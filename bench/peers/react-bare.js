// Only for its size.
import { start } from "./react-app.js";

start(() => {}, {});
