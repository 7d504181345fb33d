// What game.toml says of levels: its chapters, and the other lists that name them.
import type { Use } from "./engine.js";
import { isTable, listAt, numberAt, type Table, textAt, textsAt } from "./toml/values.js";

const starsPerLevel = 3;

export function chaptersOf(game: Table | undefined): Table[] {
  return listAt(game, "chapters").filter(isTable);
}

export function chapterWith(game: Table | undefined, id: string): Table | undefined {
  return chaptersOf(game).find((chapter) => textsAt(chapter, "levels").includes(id));
}

export function useOf(game: Table | undefined, id: string, path: string): Use {
  return {
    inCampaign: game ? chapterWith(game, id) !== undefined : path.startsWith("campaign/"),
    modes: ["timed", "race", "duel"].map((table) => textAt(game, table, "level") === id),
  };
}

/** Empty for the game's main one. */
export function themeOf(game: Table | undefined, id: string, level: Table): string {
  return textAt(level, "theme") || textAt(chapterWith(game, id), "theme");
}

/** Puts a level before another in a chapter, or at its end. With no chapter, it leaves the campaign. */
export function moveLevel(game: Table, id: string, chapter: number | undefined, before?: string): void {
  chaptersOf(game).forEach((each, place) => {
    const levels = textsAt(each, "levels").filter((other) => other !== id);
    if (place === chapter)
      levels.splice(before && levels.includes(before) ? levels.indexOf(before) : levels.length, 0, id);
    each.levels = levels;
  });
}

/** What a server would refuse a chapter for, if anything. */
export function mistakeIn(game: Table, place: number): string {
  const chapters = chaptersOf(game);
  const most = starsPerLevel * chapters.slice(0, place).flatMap((chapter) => textsAt(chapter, "levels")).length;
  if (!textAt(chapters[place], "name")) return "It needs a name.";
  if (textsAt(chapters[place], "levels").length === 0) return "It needs at least one level.";
  return (numberAt(chapters[place], "gate") ?? 0) > most ? `The levels before it give only ${most} stars.` : "";
}
