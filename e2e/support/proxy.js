import { once } from "node:events";
import { createServer, request } from "node:http";
import { text } from "node:stream/consumers";

/** Serves `handle` on a free loopback port. */
export async function serve(handle) {
  const server = createServer(handle);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}

const passOn = (response, outgoing) => response.pipe(outgoing.writeHead(response.statusCode, response.headers));

/** Sends a request on to `origin`, and lets `relay` answer with its response. */
export function forward(origin, incoming, outgoing, relay = passOn) {
  const { method, headers } = incoming;
  const forwarded = request(origin + incoming.url, { method, headers }, (response) => relay(response, outgoing));
  incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
}

/** A reverse proxy on loopback. `pick` gives the server for each request. Each page gains `headers`, and `head` at the start of its head. */
export function startProxy(pick, { headers = {}, head = "" } = {}) {
  const relay = async (response, outgoing) => {
    if (!response.headers["content-type"]?.startsWith("text/html")) return passOn(response, outgoing);
    outgoing.writeHead(response.statusCode, { "content-type": response.headers["content-type"], ...headers });
    outgoing.end((await text(response)).replace("<head>", () => `<head>${head}`));
  };
  return serve((incoming, outgoing) => forward(pick(), incoming, outgoing, relay));
}
