// The image that docker/Dockerfile builds, run as docs/deploying.md says to.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { test } from "node:test";

import { daemon, freeAddresses, run, tempFolder, tool } from "../support/process.js";
import { eventually } from "../support/wait.js";
import { assertServesAGame, signingKey, untilReady } from "./game.js";
import { base, buildServerImage, podman, runCommand, startContainer } from "./podman.js";

const maxBytesOverBase = 50e6;
const lockedDown = ["--read-only", "--read-only-tmpfs=false", "--cap-drop=ALL", "--security-opt=no-new-privileges"];

async function inspect(image) {
  return JSON.parse(await podman(["image", "inspect", image]))[0];
}

test("the image", async (t) => {
  const image = await buildServerImage(t);
  const volume = `match3-check-${randomUUID()}`;
  t.after(() => podman(["volume", "rm", "--force", volume]));
  const flags = [...lockedDown, "--volume", `${volume}:/data`];
  // Published from a network of its own, which only works if it listens on all interfaces.
  const [address] = await freeAddresses(1);
  const deploy = () => startContainer(t, [...flags, "--publish", `${address}:8080`, image]);
  let name = await deploy();
  const inside = (...words) => podman(["exec", name, ...words]);
  const status = async () => JSON.parse(await inside("match3", "admin", "status", "--json"));

  async function stop() {
    await podman(["stop", "--time=60", name]);
    assert.equal(await podman(["inspect", "--format={{.State.ExitCode}}", name]), "0");
    await podman(["rm", name]);
  }

  await t.test("is small", async (t) => {
    const added = (await inspect(image)).Size - (await inspect(base)).Size;
    t.diagnostic(`${(added / 1e6).toFixed(1)} MB over its base`);
    assert.ok(added <= maxBytesOverBase, `${added} bytes`);
  });

  await t.test("has the notices of the libraries in it, and no SDK", async () => {
    assert.match(await inside("cat", "/usr/share/doc/match3/copyright"), /protozero/);
    assert.doesNotMatch(await inside("dpkg", "--listfiles", "match3"), /libmatch3|\/include\//);
  });

  await t.test("serves a game, not as root, and with only its volume to write to", async (t) => {
    await assertServesAGame(t, address);
    assert.equal(await inside("stat", "-c", "%u", "/proc/1"), "10001");
    await assert.rejects(inside("touch", "/tmp/file"), /Read-only/);
    assert.deepEqual((await inspect(image)).Config.Volumes, { "/data": {} });
  });

  await t.test("has a health check that passes, and fails where no server runs", async (t) => {
    await podman(["healthcheck", "run", name]);
    const idle = await startContainer(t, [...lockedDown, "--entrypoint=sleep", image, "infinity"]);
    await assert.rejects(podman(["healthcheck", "run", idle]), /ended with 1\n/);
  });

  await t.test("lets a game go on in a new container", async (t) => {
    const [key, replays, before] = [await signingKey(address), await tempFolder(t), Number((await status()).moves)];
    const game = ["--mode", "solo", "--resign-after", "400", "--save", replays];
    const bot = daemon(t, [tool, "bot", "--json", "--url", `http://${address}`, ...game]);
    await eventually(async () => assert.ok(Number((await status()).moves) > before));
    // Or it might finish before the container does.
    bot.child.kill("SIGSTOP");
    await stop();
    name = await deploy();
    await untilReady(address);
    bot.child.kill("SIGCONT");
    const played = JSON.parse(await bot.ended);
    assert.deepEqual([played.games, played.moves, played.lost_moves, played.doubled_moves], [1, 400, 0, 0]);
    assert.ok(Number((await status()).moves) > 0, "the second container played no move");
    assert.equal(JSON.parse(await run([tool, "verify", "--json", "--key", key, replays])).valid, 1);
  });

  await t.test("is backed up to standard output, and restored from standard input on a new volume", async (t) => {
    const [key, backup] = [await signingKey(address), join(await tempFolder(t), "backup")];
    await run(["sh", "-c", '"$@" >"$0"', backup, "podman", "exec", name, "match3-server", "--backup", "-"]);
    await stop();
    await podman(["volume", "rm", volume]);
    await run(["sh", "-c", '"$@" <"$0"', backup, ...runCommand, "--rm", "-i", ...flags, image, "--restore", "-"]);
    name = await deploy();
    await assertServesAGame(t, address);
    assert.equal(await signingKey(address), key);
  });
});
