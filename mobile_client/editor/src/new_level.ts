import { make } from "../../shared_web/src/ui/page.js";
import { chaptersOf, moveLevel } from "./campaign.js";
import { addressOf } from "./context.js";
import type { Source } from "./files/source.js";
import type { Workspace } from "./files/workspace.js";
import { type Table, textsAt } from "./toml/values.js";
import { ask, field, textInput } from "./ui/controls.js";

/** It can be played, rated and put in a campaign as it is. */
export const firstDraft: Table = { colors: 5, moves: 20 };

interface Wish {
  chapter?: number;
  /** The level to copy. */
  like?: Source;
  /** Runs once the level has been made. */
  then?: () => void;
}

/** The id after this one, as "level-08" comes after "level-07". */
function following(id: string): string {
  const [, stem = id, digits = "1"] = /^(.*?)(\d+)$/.exec(id) ?? [id, `${id}-`];
  return stem + String(Number(digits) + 1).padStart(digits.length, "0");
}

/** Asks for an id, makes the level, and opens it. */
export function askForNewLevel(workspace: Workspace, { chapter, like, then }: Wish): void {
  const { game, levels } = workspace;
  const siblings = textsAt(chaptersOf(game?.data)[chapter ?? -1], "levels");
  const neighbor = like ?? levels.find(({ id }) => id === siblings.at(-1));
  // Some disks take two names that differ only in letter case for one.
  const isTaken = (id: string): boolean => workspace.levels.some((file) => file.id.toLowerCase() === id.toLowerCase());
  let suggested = neighbor && (like ?? /\d$/.test(neighbor.id)) ? neighbor.id : "level-1";
  while (isTaken(suggested)) suggested = following(suggested);
  const input = textInput({
    required: "",
    maxlength: 64,
    pattern: "[\\w\\-]+",
    value: suggested,
    title: "Letters from A to Z, digits, - and _",
  });

  const add = (): void => {
    const id = input.value;
    if (isTaken(id) || id === "game") throw new Error(`There is a file with the id ${id} already.`);
    const folder = neighbor?.path.replace(/[^/]*$/, "") ?? (game ? "levels/" : "");
    const [file, series] = [workspace.at(`${folder}${id}.toml`), Symbol()];
    // A copy has the comments too.
    file.rebase({ ...file.stored, text: like?.stored.text ?? "" }, undefined);
    workspace.edit(
      file,
      (data) => {
        for (const key of Object.keys(data)) delete data[key];
        Object.assign(data, like?.data ?? firstDraft);
      },
      series,
    );
    const before = like && siblings[siblings.indexOf(like.id) + 1];
    if (game && chapter !== undefined) workspace.edit(game, (data) => moveLevel(data, id, chapter, before), series);
    then?.();
    location.hash = addressOf(file);
  };
  const advice = make(
    "p",
    "quiet",
    "The id names its file, and players' stars are kept by it. Players see its name, which you can change at any time.",
  );
  ask(like ? `Copy of ${like.id}` : "New level", "Make it", add, field("Id", input), advice);
  input.select();
}
