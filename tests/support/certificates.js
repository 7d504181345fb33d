// Certificates for 127.0.0.1, from an authority of the test's own.
import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { run, tempFolder } from "./process.js";

export class Authority {
  /** `file` is what SSL_CERT_FILE should name, and `ca` its text. */
  static async for(test) {
    const authority = new Authority();
    authority.folder = await tempFolder(test);
    authority.file = join(authority.folder, "authority.crt");
    authority.ca = (await authority.#make("authority", [])).cert;
    return authority;
  }

  /** Gives `cert`, which is the whole chain, and `key`. */
  async issue(name, days) {
    const signed = ["-CA", "authority.crt", "-CAkey", "authority.key", "-days", String(days)];
    const uses = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"];
    const { cert, key } = await this.#make(name, [...signed, ...uses]);
    return { cert: cert + this.ca, key };
  }

  async #make(name, flags) {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", `${name}.key`];
    await run(["openssl", "req", "-x509", ...key, "-subj", `/CN=${name}`, "-out", `${name}.crt`, ...flags], {
      cwd: this.folder,
    });
    const read = (ending) => readFile(join(this.folder, `${name}.${ending}`), "utf8");
    return { cert: await read("crt"), key: await read("key") };
  }
}
