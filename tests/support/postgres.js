// A real PostgreSQL on 127.0.0.1, until the test ends. scripts/real_postgres.py runs it.
import { join } from "node:path";

import { checkout, run, start } from "./process.js";

export class Postgres {
  #wrapper = start(["python3", join(checkout, "scripts/real_postgres.py")], { input: true });
  #orders = 0;

  static async for(test) {
    const postgres = new Postgres();
    const wrapper = postgres.#wrapper;
    test.after(async () => {
      wrapper.child.stdin.end();
      await wrapper.ended;
    });
    [, postgres.url] = await wrapper.printed(/^(postgres:\S+)\n/);
    return postgres;
  }

  /** Gives a line for each row, with "|" between its columns. */
  query(sql) {
    return run(["psql", "-XAtq", this.url, "-c", sql]);
  }

  stop() {
    return this.#order("stop");
  }

  /** After a stop, with the same port and data. */
  start() {
    return this.#order("start");
  }

  async #order(word) {
    this.#wrapper.child.stdin.write(`${word}\n`);
    await this.#wrapper.printed(RegExp(`(done\n){${++this.#orders}}`));
  }
}
