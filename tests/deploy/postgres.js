// A real PostgreSQL on 127.0.0.1, until the test ends.
import assert from "node:assert/strict";
import { join } from "node:path";

import { checkout, eventually, freeAddresses, start, tempFolder } from "./shell.js";

export class Postgres {
  static async for(test) {
    const postgres = new Postgres();
    // Hooks run in the order of their making, and this one needs the folder.
    test.after(() => postgres.stop());
    postgres.folder = await tempFolder(test);
    const [address] = await freeAddresses(1);
    postgres.url = `postgres://match3:open-sesame@${address}/postgres`;
    await postgres.start();
    return postgres;
  }

  /** A second start has the same port and data. */
  async start() {
    const script = join(checkout, "scripts/postgres.sh");
    this.process = start([script, this.folder, new URL(this.url).port, "-c", "fsync=off"]);
    await eventually(() => assert.match(this.process.err, /ready to accept connections/));
  }

  async stop() {
    this.process?.child.kill("SIGINT");
    await this.process?.ended;
  }
}
