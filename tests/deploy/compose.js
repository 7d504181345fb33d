// The real docker-compose on a file of docker/, with podman as its engine.
import { randomUUID } from "node:crypto";
import { access, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { checkout, daemon, freeAddresses, run, tempFolder } from "../support/process.js";
import { eventually } from "../support/wait.js";
import { engine, ulimits } from "./podman.js";

/** The blocks of shell commands under a heading of the manual. */
export async function commandsOfTheManual(page, heading) {
  const [, after] = (await readFile(join(checkout, "docs", page), "utf8")).split(`\n${heading}\n`);
  return [...after.split(/\n#+ /)[0].matchAll(/^```sh\n(.*?)^```/gms)].map(([, commands]) => commands);
}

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

  /**
   * Runs a script at the top of the checkout, as an operator would. Its "docker" is podman and docker-compose on this project, and its
   * "docker compose build" takes the image `built` for its result, since Compose would want a registry.
   */
  async function shell(script, { built, ...more } = {}) {
    const docker = `#!/bin/bash
      if [[ $1 == tag ]]; then exec ${engine.join(" ")} "\${@/#match3/${images.match3}}"; fi
      if [[ $1 != compose ]]; then exec ${engine.join(" ")} "$@"; fi
      if [[ \${*: -1} == build ]]; then exec ${engine.join(" ")} tag ${built} ${images.match3}; fi
      [[ $2 == --file ]] || set -- compose --file compose.yaml "\${@:2}"
      exec docker-compose --file "$3" --file ${override} "\${@:4}"`;
    await writeFile(join(folder, "docker"), docker, { mode: 0o755 });
    return run(["bash", "-ec", script], {
      cwd: checkout,
      env: { ...env, ...more, PATH: `${folder}:${process.env.PATH}` },
    });
  }

  return { play, admin, https, prometheus, env, compose, shell };
}
