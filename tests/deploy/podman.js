// Containers with no Docker engine and no registry: podman, on a base made from this machine's own Debian mirror.
import { randomUUID } from "node:crypto";
import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { checkout, run, tempFolder } from "../support/process.js";

/** Made once, and kept with the layers built on it until "podman rmi" removes them. */
export const base = "localhost/match3-check-base";

// The default runtime fails on hybrid cgroups, and the default limits may be more than this machine allows.
export const engine = ["podman", "--runtime", "runc"];
export const ulimits = { nofile: 20_000, nproc: 4096 };
const limits = Object.entries(ulimits).flatMap(([name, most]) => ["--ulimit", `${name}=${most}:${most}`]);
export const runCommand = [...engine, "run", "--pull=never", ...limits];
const sharedCache = "/var/cache/shared-ccache";

export function podman(words, options) {
  return run([...engine, ...words], options);
}

async function debianSources() {
  const format = ["--format", "deb $(REPO_URI) $(RELEASE) $(COMPONENT)"];
  const only = ["Created-By: Packages", "Origin: Debian", "Component: main"];
  const lines = await run(["apt-get", "indextargets", ...format, ...only]);
  return [...new Set(lines.split("\n"))].filter((line) => / bookworm(-updates|-security)? /.test(line));
}

/** Lets the root reach apt's and npm's packages as this machine does. Returns the variables that this takes. */
async function lendNetworkSettings(root, sources) {
  await writeFile(join(root, "etc/apt/sources.list"), sources.join("\n") + "\n");
  const apt = (await run(["apt-config", "dump", "Acquire"])).split("\n");
  const lent = apt.filter((line) => /::(Proxy|Check-)/i.test(line));
  await writeFile(join(root, "etc/apt/apt.conf.d/50host"), lent.join("\n") + "\n");
  const variables = [`npm_config_registry=${await run(["npm", "config", "get", "registry"])}`];
  if (process.env.NODE_EXTRA_CA_CERTS) {
    await copyFile(process.env.NODE_EXTRA_CA_CERTS, join(root, "etc/host-ca.crt"));
    variables.push("NODE_EXTRA_CA_CERTS=/etc/host-ca.crt");
  }
  return variables;
}

export async function makeBase(test) {
  if (process.getuid() !== 0) throw new Error("debootstrap and these containers need root");
  if (await podman(["images", "--quiet", base])) return;
  const sources = await debianSources();
  const mirror = sources.find((line) => line.includes(" bookworm "))?.split(" ")[1];
  if (!mirror) throw new Error("apt knows no mirror of Debian 12: run apt-get update");
  const root = join(await tempFolder(test), "root");
  await run(["debootstrap", "--variant=minbase", "bookworm", root, mirror]);
  for (const cache of ["var/cache/apt", "var/lib/apt/lists"]) await rm(join(root, cache), { recursive: true });
  const variables = await lendNetworkSettings(root, sources);
  const cacheSize = await run(["ccache", "--get-config", "max_size"]);
  await writeFile(join(root, "etc/ccache.conf"), `cache_dir = ${sharedCache}\nmax_size = ${cacheSize}\n`);
  await run(["tar", "-C", root, "-cf", `${root}.tar`, "."]);
  const changes = variables.flatMap((variable) => ["--change", `ENV ${variable}`]);
  await podman(["import", ...changes, `${root}.tar`, base]);
}

async function build(test, name, dockerfile, context, words = []) {
  await makeBase(test);
  const flags = ["--format", "docker", "--network", "host", "--pull-never", "--layers", "--from", base, ...limits];
  await podman(["build", ...flags, ...words, "--file", dockerfile, "--tag", name, context], { show: true });
  return name;
}

/** The real Dockerfile, with this machine's compiler cache, which spares a second compilation of the same sources. */
export async function buildServerImage(test) {
  const cache = `${await run(["ccache", "--get-config", "cache_dir"])}:${sharedCache}`;
  const lent = ["CI", "LANG"].filter((name) => name in process.env);
  const words = ["--volume", cache, ...lent.flatMap((name) => ["--build-arg", `${name}=${process.env[name]}`])];
  return build(test, "localhost/match3-check", join(checkout, "docker/Dockerfile"), checkout, words);
}

/** The Dockerfile's last stage alone, on what "./dev package" has left, which spares a compilation. */
export async function imageOfThePackage(test) {
  const real = await readFile(join(checkout, "docker/Dockerfile"), "utf8");
  const last = real.slice(real.lastIndexOf("\nFROM ")).replace("--from=build /src/build/package/", "");
  const dockerfile = join(await tempFolder(test), "Dockerfile");
  await writeFile(dockerfile, last);
  return build(test, "localhost/match3-check-package", dockerfile, join(checkout, "build/package"));
}

/** Stands for a later release: the same image, with one more variable. */
export async function imageLike(test, image, variable) {
  const folder = await tempFolder(test);
  const name = `${image}-${randomUUID()}`;
  await writeFile(join(folder, "Dockerfile"), `FROM ${image}\nENV ${variable}`);
  await podman(["build", "--format", "docker", "--pull-never", "--tag", name, folder]);
  test.after(() => podman(["untag", name, name]));
  return name;
}

/** The base with a Debian package, and further lines of a Dockerfile. */
export async function imageWith(test, debianPackage, ...lines) {
  const folder = await tempFolder(test);
  const install = `RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends ${debianPackage} >/dev/null`;
  await writeFile(join(folder, "Dockerfile"), [`FROM ${base}`, install, ...lines].join("\n"));
  return build(test, `localhost/match3-check-${debianPackage}`, join(folder, "Dockerfile"), folder);
}

/** Starts a container that is removed when the test ends. `words` are flags, the image and its arguments. */
export async function startContainer(test, words) {
  const name = `match3-check-${randomUUID()}`;
  test.after(() => podman(["rm", "--force", "--time=0", "--volumes", "--ignore", name]));
  await run([...runCommand, "--detach", "--name", name, ...words]);
  return name;
}
