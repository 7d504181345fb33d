// A real PostgreSQL on 127.0.0.1, with standbys, poolers and delaying proxies, until the test ends. The scripts that
// scripts/postgres_orders.py imports run them, and say what each method does.
import assert from "node:assert/strict";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { checkout, run, start } from "./process.js";

/** Has a `url` and a `port`. */
class Part {
  #ask;

  constructor(ask, { port, url }) {
    this.#ask = ask;
    Object.assign(this, { port, url });
  }

  order(...words) {
    return this.#ask([this.port, ...words]);
  }

  async make(Kind, ...words) {
    return new Kind(this.#ask, await this.order(...words));
  }

  proxy(roundTripMs = 0) {
    return this.make(DelayingProxy, "proxy", roundTripMs);
  }
}

class DelayingProxy extends Part {
  setRoundTrip = (ms) => this.order("set_round_trip", ms);
  hang = () => this.order("hang");
  resume = () => this.order("resume");
  roundTrips = () => this.order("round_trips");
}

export class Postgres extends Part {
  static async for(test) {
    const wrapper = start(["python3", "-B", join(checkout, "scripts/postgres_orders.py")], { input: true });
    test.after(async () => {
      wrapper.child.stdin.end();
      await wrapper.ended;
    });
    const lines = createInterface(wrapper.child.stdout)[Symbol.asyncIterator]();
    const answer = async () => JSON.parse((await lines.next()).value ?? assert.fail(await wrapper.ended));
    const ask = (order) => {
      wrapper.child.stdin.write(`${JSON.stringify(order)}\n`);
      return answer();
    };
    return new Postgres(ask, await answer());
  }

  /** Gives a line for each row, with "|" between its columns. */
  query(sql) {
    return run(["psql", "-XAtq", this.url, "-c", sql]);
  }

  stop = () => this.order("stop");
  crash = () => this.order("crash");
  /** After a stop, with the same port and data. */
  start = () => this.order("start");
  freeze = () => this.order("freeze");
  thaw = () => this.order("thaw");
  fence = () => this.order("fence");
  set = (name, value) => this.order("set", name, value);
  log = () => this.order("log");
  serveTls = (names) => this.order("serve_tls", names);
  standby = ({ synchronous = false } = {}) => this.make(Standby, "standby", synchronous);
  pgbouncer = (mode) => this.make(Part, "pgbouncer", mode);
}

class Standby extends Postgres {
  catchUp = () => this.order("catch_up");
  fallBehind = () => this.order("fall_behind");
  promote = () => this.order("promote");
}

/** One URL that names each of these as a host, in order. */
export function urlOfAll(...parts) {
  return parts[0].url.replace(/(?<=@)[^/]+/, parts.map(({ port }) => `127.0.0.1:${port}`).join());
}
