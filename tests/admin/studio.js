// A studio's game in a folder, and the commands that take it to a server.
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

import { run, tempFolder, tool } from "../support/process.js";

/** The options of a test that costs too much for every run. */
export const deep = { skip: !process.env.MATCH3_ALL_JOBS && "./dev deep publishing runs it" };

export const picture = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="4"/></svg>';

export function gameToml(name, more = "") {
  return `name = ${JSON.stringify(name)}\n${more}\n[[chapters]]\nname = "First"\nlevels = ["pond"]\n`;
}

export function level(moves) {
  return `moves = ${moves}\ngoal = { score = 100000 }\n`;
}

/** A WAV file of that many bytes. No part of it is the same as another, or as one with another seed. */
export function sound(bytes, seed = 0) {
  const file = Buffer.alloc(bytes);
  for (let at = 12; at + 4 <= bytes; at += 4) file.writeUInt32LE(at + seed, at);
  file.write("RIFF\0\0\0\0WAVE");
  return file;
}

export async function write(folder, files) {
  for (const [path, contents] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), contents);
  }
  return folder;
}

export async function makeGame(t, name, files = {}) {
  return write(await tempFolder(t), { "game.toml": gameToml(name), "levels/pond.toml": level(7), ...files });
}

/** Each file's bytes, by its path. */
export async function contentsOf(folder, within = "") {
  const files = {};
  for (const entry of await readdir(join(folder, within), { withFileTypes: true })) {
    const path = join(within, entry.name);
    if (entry.isDirectory()) Object.assign(files, await contentsOf(folder, path));
    else files[path] = await readFile(join(folder, path));
  }
  return files;
}

export function adminCommand(server, ...words) {
  return [tool, "admin", ...words, "--url", server.adminUrl, "--data", server.data];
}

/** Gives the JSON that it prints. */
export async function admin(server, ...words) {
  return JSON.parse(await run([...adminCommand(server, ...words), "--json"]));
}

/** As both the page and the API give it, or else both. */
export async function nameServed(server) {
  const [, title] = /<title>(.*?)<\/title>/.exec(await (await fetch(server.url)).text());
  const { name } = await (await server.api(undefined, "GET", "game")).json();
  return title === name ? name : [title, name];
}
