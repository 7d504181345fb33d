// What "./dev package" leaves, each on a bare Debian 12 that has never seen the checkout.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Postgres } from "../support/postgres.js";
import { checkout, freeAddresses, run } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";
import { assertServesAGame, signingKey, untilReady } from "./game.js";
import { base, imageWith, makeBase, podman, runCommand, startContainer } from "./podman.js";

const folder = join(checkout, "build/package");
const withPackages = ["--network", "host", "--volume", `${folder}:/packages:ro`];

function packageFile(ending) {
  return `/packages/${readdirSync(folder).find((name) => name.endsWith(ending))}`;
}

async function assertTarballServes(t, flags = "") {
  await makeBase(t);
  const [address, admin] = await freeAddresses(2);
  const script = `tar -xf ${packageFile(".tar.gz")} -C /opt --strip-components=1 &&
    exec /opt/bin/match3-server --listen ${address} --admin-listen ${admin} --data /srv/data ${flags}`;
  const name = await startContainer(t, [...withPackages, base, "sh", "-c", script]);
  const match3 = ["podman", "exec", name, "/opt/bin/match3"];
  await assertServesAGame(t, address, { match3, replays: "/srv/replays" });
}

test("the tarball needs no other package", (t) => assertTarballServes(t));

test("nor does it on PostgreSQL", async (t) => assertTarballServes(t, `--database ${(await Postgres.for(t)).url}`));

test("a C compiler and either package are all that the C SDK's example needs", async (t) => {
  const image = await imageWith(t, "gcc", "RUN apt-get install -y -qq --no-install-recommends libc6-dev pkg-config");
  const server = await Server.for(t);
  const ways = {
    "/opt": `tar -xf ${packageFile(".tar.gz")} -C /opt --strip-components=1
      export PKG_CONFIG_PATH=/opt/lib/pkgconfig LD_LIBRARY_PATH=/opt/lib`,
    "/usr": `apt-get install -y -qq --no-install-recommends ${packageFile(".deb")} >/dev/null`,
  };
  for (const [prefix, install] of Object.entries(ways)) {
    const script = `${install}
      cc ${prefix}/share/doc/match3/examples/c/verify.c $(pkg-config --cflags --libs match3-verify)
      cc ${prefix}/share/doc/match3/examples/c/play.c $(pkg-config --cflags --libs match3-network)
      ./a.out ${server.url}`;
    assert.match(
      await run([...runCommand, "--rm", ...withPackages, image, "sh", "-ec", script]),
      /\d+ points, \d stars$/,
    );
  }
});

test("the .deb runs under systemd, and keeps its data through an upgrade and a purge", async (t) => {
  const image = await imageWith(t, "systemd");
  const [address, admin] = await freeAddresses(2);
  // The unit's sandbox takes mounts of its own.
  const name = await startContainer(t, [...withPackages, "--systemd=always", "--cap-add=SYS_ADMIN", image, "systemd"]);
  const shell = (script) => podman(["exec", "--env", "DEBIAN_FRONTEND=noninteractive", name, "sh", "-ec", script]);
  const property = (key) => shell(`systemctl show --value --property ${key} match3`);
  await eventually(() => shell("systemctl is-active multi-user.target"));

  // The container shares this machine's ports, so the usual ones may be taken.
  await shell(`mkdir /etc/systemd/system/match3.service.d
    printf '[Service]\\nEnvironment=MATCH3_LISTEN=${address} MATCH3_ADMIN_LISTEN=${admin}\\n' \\
      >/etc/systemd/system/match3.service.d/ports.conf
    apt-get update -qq && apt-get install -y -qq --no-install-recommends ${packageFile(".deb")}`);
  await assertServesAGame(t, address, { match3: ["podman", "exec", name, "/usr/bin/match3"], replays: "/srv/replays" });
  assert.equal(await property("UnitFileState"), "enabled");
  const [first, key] = [await property("MainPID"), await signingKey(address)];
  assert.equal(await shell(`stat -c %U /proc/${first} /var/lib/match3/match3.db`), "match3\nmatch3");

  await shell(`echo '# mine' >>/etc/match3/match3.toml; dpkg --install ${packageFile(".deb")}`);
  await untilReady(address);
  assert.notEqual(await property("MainPID"), first);
  assert.equal(await signingKey(address), key);
  assert.equal(await shell("tail -n 1 /etc/match3/match3.toml"), "# mine");

  const asService = "runuser -u match3 -- match3-server --config /etc/match3/match3.toml";
  await shell(`${asService} --backup - >/root/backup; systemctl stop match3
    ${asService} --restore - </root/backup; systemctl start match3`);
  await untilReady(address);
  assert.match(await shell(`match3 admin events --url http://${admin}`), / restored /);

  const settings = "/etc/match3/match3.toml";
  await shell(`mkdir /srv/levels; echo 'levels = "/srv/levels"' >>${settings}; systemctl restart match3`);
  await untilReady(address);
  await shell("echo 'mooves = 1' >/srv/levels/bad.toml; systemctl reload match3");
  await eventually(async () => assert.match(await shell(`match3 admin status --url http://${admin}`), /bad.toml:1/));
  await shell("rm /srv/levels/bad.toml");

  await shell("systemctl kill --signal=KILL match3");
  await eventually(async () => assert.equal(await property("NRestarts"), "1"));
  await untilReady(address);

  // By default, systemd would give up after five starts.
  await shell(`echo 'log_level = "loud"' >>${settings}; systemctl restart match3`);
  await eventually(async () => assert.ok(Number(await property("NRestarts")) > 7));
  await shell(`sed -i /loud/d ${settings}`);
  await untilReady(address);
  assert.match(await property("Wants"), /network-online\.target/);

  const postgres = await Postgres.for(t);
  await postgres.stop();
  await shell(`echo ${postgres.url} | install -o match3 -m 400 /dev/stdin /etc/match3/database
    sed -i 's/^# database_file/database_file/' ${settings}; systemctl restart match3`);
  const waiting = await property("MainPID");
  await eventually(async () => assert.match(await shell("journalctl -u match3"), /waiting for the database/));
  await postgres.start();
  await untilReady(address);
  assert.equal(await property("MainPID"), waiting);
  assert.match(await shell(`match3 admin nodes --url http://${admin}`), / leads /);

  await shell("dpkg --purge match3; test ! -e /usr/bin/match3-server; test -s /var/lib/match3/match3.db");
  await assert.rejects(fetch(`http://${address}/healthz`));

  // As on a new machine, where the restore comes before the first start.
  await shell(`rm -r /var/lib/match3; systemctl mask match3; dpkg --install ${packageFile(".deb")}
    test ! -e /var/lib/match3/match3.db; ${asService} --restore - </root/backup
    systemctl unmask match3; systemctl enable --now match3`);
  await untilReady(address);
  assert.equal(await signingKey(address), key);
});
