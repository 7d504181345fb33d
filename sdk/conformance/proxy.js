// Stands between one client and the server. It notes all that passes, and lets a script lose or change any of it.
import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

import { WebSocket, WebSocketServer } from "ws";

import { codecFor } from "./codecs.js";

/** The name of a message's kind, or of the kind inside it if that is the lobby's, and its fields. */
export function kindOf(message) {
  return Object.entries(message.lobby ?? message)[0] ?? [];
}

/** One WebSocket of the client's, and its counterpart at the server. */
class Link {
  /** Nothing passes any more, but both ends stay open. */
  silent = false;

  constructor(near, socket, far, schema) {
    Object.assign(this, { near, socket, far, schema, codec: codecFor(near.protocol) });
  }

  /** Sends the client a message, or a frame's bytes. */
  send(message) {
    const frame = Buffer.isBuffer(message) ? message : this.codec.encode(this.schema, message);
    this.near.send(frame, { binary: this.codec.isBinary });
  }

  /** As when a phone loses its network. */
  cut() {
    this.silent = true;
    this.near.terminate();
    this.far.terminate();
  }

  /** The client gets a WebSocket frame's header and half of its bytes, and then the connection ends. */
  cutWithin(frame) {
    const length = frame.length < 126 ? [frame.length] : [126, frame.length >> 8, frame.length & 0xff];
    const header = Buffer.of(this.codec.isBinary ? 0x82 : 0x81, ...length);
    this.silent = true;
    this.socket.end(Buffer.concat([header, frame.subarray(0, frame.length >> 1)]), () => this.cut());
  }
}

/** It emits "traffic" after anything has passed, and "fault" with a reason when the client breaks the protocol. */
export class Proxy extends EventEmitter {
  links = [];
  /** Every message of the client's and of the server's, as they sent it, whatever became of it. */
  sent = [];
  received = [];
  /** Every HTTP request, with the server's own answer. */
  exchanges = [];
  #traps = [];
  #spoilers = [];
  #listener;

  constructor(server, model) {
    super();
    this.server = server;
    this.schemas = { up: model.message("ClientMessage"), down: model.message("ServerMessage") };
  }

  async listen() {
    const sockets = new WebSocketServer({ noServer: true });
    this.#listener = createServer((request, response) =>
      this.#relay(request, response).catch(() => response.destroy()),
    );
    this.#listener.on("upgrade", (request, socket, head) => {
      const subprotocols = request.headers["sec-websocket-protocol"]?.split(/, */);
      const far = new WebSocket(`ws://127.0.0.1:${this.server.port}${request.url}`, subprotocols);
      socket.on("error", () => far.terminate());
      far.on("error", () => socket.destroy());
      far.on("open", () => sockets.handleUpgrade(request, socket, head, (near) => this.#join(near, socket, far)));
    });
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#listener.address().port}`;
    return this;
  }

  close() {
    for (const link of this.links) link.cut();
    this.#listener.close();
    this.#listener.closeAllConnections();
  }

  get link() {
    return this.links.at(-1);
  }

  /** The fields of each message of one kind that the client has sent, or that the server has. */
  all(list, kind) {
    return this[list].map(kindOf).flatMap(([name, fields]) => (name === kind ? [fields] : []));
  }

  /**
   * The next message of this kind, "up" from the client or "down" from the server, does not pass. It goes to `act`
   * instead, as { link, message, fields, frame, pass }. `pass` sends it on, or another message in its place.
   */
  trap(direction, kind, act) {
    this.#traps.push({ direction, kind, act });
  }

  /** The server gets the next HTTP request, but `act(response, body)` answers it. */
  spoilAnswer(act) {
    this.#spoilers.push(act);
  }

  /** The faults that a script has set up, and that nothing has met. */
  get unsprung() {
    return [...this.#traps.map(({ kind }) => kind), ...this.#spoilers.map(() => "an HTTP request")];
  }

  #join(near, socket, far) {
    const link = new Link(near, socket, far, this.schemas.down);
    this.links.push(link);
    for (const [direction, from, to] of [
      ["up", near, far],
      ["down", far, near],
    ]) {
      from.on("message", (frame) => link.silent || this.#carry(link, direction, frame, to));
      from.on("close", (code) => link.silent || (code >= 4000 ? to.close(code) : to.terminate()));
      // A close follows.
      from.on("error", () => undefined);
    }
  }

  #carry(link, direction, frame, to) {
    const schema = this.schemas[direction];
    let message;
    try {
      message = link.codec.decode(schema, frame);
    } catch (failure) {
      return this.emit("fault", `a frame is no ${schema.name}: ${failure.message}`);
    }
    (direction === "up" ? this.sent : this.received).push(message);
    const pass = (other) => to.send(other ? link.codec.encode(schema, other) : frame, { binary: link.codec.isBinary });
    const [kind, fields] = kindOf(message);
    const place = this.#traps.findIndex((trap) => trap.direction === direction && trap.kind === kind);
    if (place < 0) {
      pass();
    } else {
      const copy = structuredClone(message);
      this.#traps.splice(place, 1)[0].act({ link, message: copy, fields: kindOf(copy)[1] ?? fields, frame, pass });
    }
    return this.emit("traffic");
  }

  async #relay(request, response) {
    const { method, url } = request;
    const body = await buffer(request);
    const passed = ["authorization", "content-type"].filter((name) => request.headers[name]);
    const headers = Object.fromEntries(passed.map((name) => [name, request.headers[name]]));
    const options = { method, headers, body: body.length > 0 ? body : undefined };
    const answer = await fetch(`http://127.0.0.1:${this.server.port}${url}`, options);
    const bytes = Buffer.from(await answer.arrayBuffer());
    this.exchanges.push({ method, url, request: body.toString(), status: answer.status, answer: bytes.toString() });
    response.setHeader("Content-Type", answer.headers.get("content-type"));
    response.statusCode = answer.status;
    (this.#spoilers.shift() ?? (() => response.end(bytes)))(response, bytes);
    this.emit("traffic");
  }
}
