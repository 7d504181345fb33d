// The other machines that a page may come from or through, each on a port of this one.
import { EventEmitter, once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import { extname, join } from "node:path";

import { WebSocket, WebSocketServer } from "ws";

const types = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

async function listen(test, answer) {
  const host = createServer(answer).listen(0, "127.0.0.1");
  await once(host, "listening");
  test.after(() => host.close().closeAllConnections());
  return host;
}

/** The file at a path, as a host gives it that knows nothing of the game, and has no page for a folder. */
export async function staticFile(folder, path) {
  const contentType = types[extname(path)] ?? "application/octet-stream";
  return readFile(join(folder, path)).then(
    (body) => ({ status: 200, contentType, body }),
    () => ({ status: 404, contentType: "text/plain", body: "" }),
  );
}

/** A CDN, which any origin may read. `missed` lists the paths that it did not have. */
export async function staticHost(test, folder) {
  const missed = [];
  const host = await listen(test, async ({ url }, response) => {
    const { pathname } = new URL(url, "http://host");
    const { status, contentType, body } = await staticFile(folder, pathname);
    if (status !== 200) missed.push(pathname);
    response.writeHead(status, { "Content-Type": contentType, "Access-Control-Allow-Origin": "*" }).end(body);
  });
  return { port: host.address().port, missed };
}

/** A games portal, whose one page frames `address`. Without `sandbox` the frame has no such attribute. */
export async function portal(test, address, sandbox) {
  const page = `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
    <body style="margin: 0"><iframe src="${address}" ${sandbox === undefined ? "" : `sandbox="${sandbox}"`}
    style="position: fixed; width: 100%; height: 100%; border: 0"></iframe>`;
  const host = await listen(test, (_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end(page));
  return { port: host.address().port };
}

/** A reverse proxy. It tells of each WebSocket as a page of Playwright's does, so a wiretap can listen to it. */
export class ReverseProxy extends EventEmitter {
  #servers;

  /** `servers` are by their paths, such as "/frog/". A server does not see that part of an address. */
  static async to(test, servers) {
    const proxy = new ReverseProxy();
    proxy.#servers = Object.entries(servers).sort(([a], [b]) => b.length - a.length);
    const host = await listen(test, (asked, response) => proxy.#pass(asked, response));
    const sockets = new WebSocketServer({ noServer: true });
    host.on("upgrade", (asked, socket, head) => {
      const { port, path } = proxy.#route(asked);
      const { host, origin } = asked.headers;
      const far = new WebSocket(`ws://127.0.0.1:${port}${path}`, { origin, headers: { host } });
      socket.on("error", () => far.terminate());
      far.on("error", () => socket.destroy());
      far.on("open", () => sockets.handleUpgrade(asked, socket, head, (near) => proxy.#carry(near, far)));
    });
    test.after(() => sockets.clients.forEach((near) => near.terminate()));
    proxy.port = host.address().port;
    return proxy;
  }

  #route({ url }) {
    const [prefix, server] = this.#servers.find(([prefix]) => url.startsWith(prefix)) ?? [];
    return server ? { port: server.port, path: url.slice(prefix.length - 1) } : {};
  }

  #pass(asked, response) {
    const { port, path } = this.#route(asked);
    if (!port) return response.writeHead(404).end();
    const { method, headers } = asked;
    const passed = request({ host: "127.0.0.1", port, path, method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    asked.pipe(passed).on("error", () => response.destroy());
  }

  #carry(near, far) {
    const frames = new EventEmitter();
    this.emit("websocket", frames);
    for (const [from, to, event] of [
      [near, far, "framesent"],
      [far, near, "framereceived"],
    ]) {
      from.on("message", (payload) => {
        frames.emit(event, { payload });
        to.send(payload);
      });
      // The game's own codes begin at 4000.
      from.on("close", (code) => (code >= 4000 ? to.close(code) : to.terminate()));
    }
  }
}
