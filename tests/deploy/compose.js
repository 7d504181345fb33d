// The real docker-compose on a file of docker/, with podman as its engine.
import { randomUUID } from "node:crypto";
import { access, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { checkout, daemon, freeAddresses, run, tempFolder } from "../support/process.js";
import { eventually } from "../support/wait.js";
import { engine, ulimits } from "./podman.js";

/** A project of its own, on loopback, with an image for each service. `settings` take the place of those in .env. */
export async function composeProject(test, file, images, settings = {}) {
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
    ...settings,
  };
  const command = ["docker-compose", "--file", file, "--file", override];
  const options = { env, cwd: join(checkout, "docker") };
  const compose = (...words) => run([...command, ...words], options);
  compose.redirected = (redirection, ...words) =>
    run(["sh", "-c", `"$@" ${redirection}`, "sh", ...command, ...words], options);
  down = () => compose("--profile=tls", "--profile=monitoring", "down", "--volumes");
  return { play, admin, https, prometheus, env, compose };
}
