// A bad network between a phone and the server: a relay on this machine, below HTTP and the WebSocket alike.
import { once } from "node:events";
import { connect, createServer } from "node:net";

export class Network {
  /** Each way. */
  delayMs = 0;
  /** How many have been sent each way. */
  bytes = { up: 0, down: 0 };
  #down = false;
  #links = new Set();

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
      const pass = (act) => link.lost.includes(direction) || setTimeout(act, this.delayMs);
      from.on("data", (bytes) => {
        this.bytes[direction] += bytes.length;
        pass(() => to.write(bytes));
      });
      from.on("close", () => pass(() => to.end()));
      // A close follows, and is passed on.
      from.on("error", () => undefined);
    }
  }
}
