import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";

import { program, run, tempFolder } from "../support/process.js";

test("a mistake in a provider's table is named with its line", async (t) => {
  const cwd = await tempFolder(t);
  await writeFile(join(cwd, "certificates.json"), '{"key-1": "-----BEGIN CERTIFICATE-----"}');
  const start = '[sign_in.own]\nissuer = "https://id.example.com"\n';
  const mistakes = {
    '[sign_in]\nissuer = "x"': /:2: each provider needs a name/,
    '[sign_in.own]\naudience = "game"': /:1: sign_in.own needs an issuer/,
    [start]: /:1: sign_in.own needs an audience/,
    [`${start}audience = []`]: /:1: sign_in.own needs an audience/,
    [`${start}audiences = "game"`]: /:3: unknown key "audiences".*"audience"/,
    [`${start}audience = "game"\nkeys = "http://id.example.com/keys"`]:
      /:4: sign_in.own.keys must be a file or an https/,
    [`${start}audience = "game"\nkeys = "lost.json"`]: /lost.json/,
    [`${start}audience = "game"\nkeys = "certificates.json"`]: /:4: sign_in.own.keys names a file that is no JWKS/,
    [`${start}client_secret = "hunter2"`]: /:1: sign_in.own has a client's secret, but no client_id/,
    [`${start}client_id = "a"\nteam_id = "b"`]: /needs all of team_id, key_id and private_key_file/,
    [`${start}client_id = "a"\nteam_id = "b"\nkey_id = "c"\nprivate_key_file = "certificates.json"`]: /:6: .*P-256/,
  };
  for (const [settings, cause] of Object.entries(mistakes)) {
    await writeFile(join(cwd, "settings.toml"), settings);
    const checked = run([program("TESTED_SERVER"), "--config", "settings.toml", "--check-config"], { cwd });
    const { err } = await checked.then(assert.fail, (failure) => failure);
    assert.match(err, cause);
    assert.doesNotMatch(err, /hunter2/);
  }
});
