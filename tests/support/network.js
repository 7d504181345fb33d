// A bad network between a phone and the server: a relay on this machine, below HTTP and the WebSocket alike.
import { once } from "node:events";
import { connect, createServer } from "node:net";

const packetBytes = 1400;

/** One direction of the network. Its connections take turns, a packet each. */
class Wire {
  #waiting = new Set();
  #freeAt = 0;
  #timer;

  constructor(network) {
    this.network = network;
  }

  /** Gives a function that sends one connection's bytes, in their order. None leaves within the first `waitMs`. */
  sender(waitMs) {
    const packets = [];
    const offer = () => {
      if (waitMs > 0 || packets.length === 0) return;
      if (this.#timer === undefined) this.#freeAt = performance.now();
      this.#waiting.add(packets);
      this.#run();
    };
    const connected = () => {
      waitMs = 0;
      offer();
    };
    if (waitMs > 0) setTimeout(connected, waitMs);
    return (bytes, deliver) => {
      const size = this.network.bytesPerSecond === Infinity ? Infinity : packetBytes;
      for (let at = 0; at === 0 || at < bytes.length; at += size)
        packets.push([bytes.subarray(at, at + size), deliver]);
      offer();
    };
  }

  #run() {
    clearTimeout(this.#timer);
    for (const packets of this.#waiting) {
      if (this.#freeAt > performance.now()) break;
      const [packet, deliver] = packets.shift();
      this.#freeAt += (1000 * packet.length) / this.network.bytesPerSecond;
      setTimeout(deliver, this.network.delayMs, packet);
      this.#waiting.delete(packets);
      if (packets.length > 0) this.#waiting.add(packets);
    }
    const busyMs = this.#freeAt - performance.now();
    this.#timer = busyMs > 0 || this.#waiting.size > 0 ? setTimeout(() => this.#run(), busyMs) : undefined;
  }
}

export class Network {
  /** Each way. */
  delayMs = 0;
  /** What all connections share, each way. */
  bytesPerSecond = Infinity;
  /** Whether a new connection waits for a round trip, as TCP's does. */
  handshakes = false;
  /** How many have been sent each way. */
  bytes = { up: 0, down: 0 };
  #down = false;
  #links = new Set();
  #wires = { up: new Wire(this), down: new Wire(this) };

  /** Give it to a phone in place of the server. */
  static async to(test, server) {
    const network = new Network();
    const relay = createServer({ noDelay: true }, (near) => network.#carry(near, server.port)).listen(0, "127.0.0.1");
    await once(relay, "listening");
    network.port = relay.address().port;
    test.after(() => {
      network.cut();
      relay.close();
    });
    return network;
  }

  /** Ends every connection, and takes no new one. */
  cut() {
    this.#down = true;
    for (const { ends } of this.#links) for (const end of ends) end.destroy();
  }

  mend() {
    this.#down = false;
  }

  /** The connections that are open stay open, and lose all that goes in the given directions. New ones work. */
  swallow(...directions) {
    for (const link of this.#links) link.lost = directions;
  }

  #carry(near, port) {
    if (this.#down) return near.destroy();
    const far = connect({ port, host: "127.0.0.1", noDelay: true });
    const link = { ends: [near, far], lost: [] };
    this.#links.add(link);
    near.on("close", () => this.#links.delete(link));
    for (const [direction, from, to] of [
      ["up", near, far],
      ["down", far, near],
    ]) {
      const send = this.#wires[direction].sender(this.handshakes && direction === "up" ? 2 * this.delayMs : 0);
      const pass = (bytes, act) => link.lost.includes(direction) || send(bytes, act);
      from.on("data", (bytes) => {
        this.bytes[direction] += bytes.length;
        pass(bytes, (part) => to.write(part));
      });
      from.on("close", () => pass(Buffer.of(), () => to.end()));
      // A close follows, and is passed on.
      from.on("error", () => undefined);
    }
  }
}
