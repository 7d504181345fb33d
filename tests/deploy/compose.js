// The real docker-compose on docker/compose.yaml, with podman as its engine.
import { randomUUID } from "node:crypto";
import { access, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { buildServerImage, engine, imageWith, ulimits } from "./podman.js";
import { checkout, daemon, eventually, freeAddresses, run, tempFolder } from "./shell.js";

/** No registry is needed: Debian's Caddy and Prometheus are started as their makers' images start them. */
async function buildImages(test) {
  return {
    match3: await buildServerImage(test),
    caddy: await imageWith(
      test,
      "caddy",
      "ENV XDG_CONFIG_HOME=/config XDG_DATA_HOME=/data",
      'CMD ["caddy", "run", "--config", "/etc/caddy/Caddyfile", "--adapter", "caddyfile"]',
    ),
    prometheus: await imageWith(
      test,
      "prometheus",
      "RUN install -d -o nobody /prometheus",
      "USER nobody",
      'CMD ["prometheus", "--config.file=/etc/prometheus/prometheus.yml", "--storage.tsdb.path=/prometheus"]',
    ),
  };
}

/** A project of its own, on loopback. Gives its addresses, and a way to run commands on it. */
export async function composeProject(test) {
  const images = await buildImages(test);
  // Hooks run in the order of their making, and this one needs the folder and the engine.
  let down = () => {};
  test.after(() => down());
  const folder = await tempFolder(test);
  const [socket, override] = [join(folder, "engine"), join(folder, "override.json")];
  daemon(test, [...engine, "system", "service", "--time=0", `unix://${socket}`]);
  await eventually(() => access(socket));

  const services = Object.entries(images).map(([name, image]) => [name, { image, ulimits }]);
  await writeFile(override, JSON.stringify({ services: Object.fromEntries(services) }));
  const [play, admin, http, https, prometheus] = await freeAddresses(5);
  const env = {
    DOCKER_HOST: `unix://${socket}`,
    COMPOSE_PROJECT_NAME: `match3-check-${randomUUID().slice(0, 8)}`,
    COMPOSE_PROFILES: "",
    DOMAIN: "localhost",
    PLAY_ADDRESS: play,
    ADMIN_ADDRESS: admin,
    HTTP_ADDRESS: http,
    HTTPS_ADDRESS: https,
    PROMETHEUS_ADDRESS: prometheus,
  };
  const command = ["docker-compose", "--file", "compose.yaml", "--file", override];
  const options = { env, cwd: join(checkout, "docker") };
  const compose = (...words) => run([...command, ...words], options);
  compose.redirected = (redirection, ...words) =>
    run(["sh", "-c", `"$@" ${redirection}`, "sh", ...command, ...words], options);
  down = () => compose("--profile=tls", "--profile=monitoring", "down", "--volumes");
  return { play, admin, https, prometheus, images, compose };
}
