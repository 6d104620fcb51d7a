import { once } from "node:events";
import { createServer, request } from "node:http";
import { text } from "node:stream/consumers";

/** A reverse proxy on loopback. `pick` gives the server for each request. Each page gains `headers`, and `head` at the start of its head. */
export async function startProxy(pick, { headers = {}, head = "" } = {}) {
  const server = createServer((incoming, outgoing) => {
    const relay = async (response) => {
      if (!response.headers["content-type"]?.startsWith("text/html")) {
        return response.pipe(outgoing.writeHead(response.statusCode, response.headers));
      }
      outgoing.writeHead(response.statusCode, { "content-type": response.headers["content-type"], ...headers });
      outgoing.end((await text(response)).replace("<head>", () => `<head>${head}`));
    };
    const forwarded = request(pick() + incoming.url, { method: incoming.method, headers: incoming.headers }, relay);
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}
