// What both views work with.
import type { StillBoard } from "../../shared_web/src/board/still.js";
import type { Theme } from "../../shared_web/src/board/theme.js";
import type { Core } from "../../shared_web/src/core/module.js";
import { useOf } from "./campaign.js";
import type { Engine, Finding } from "./engine.js";
import type { Source } from "./files/source.js";
import type { Workspace } from "./files/workspace.js";
import { directionOf } from "./level/board_text.js";
import { Catalog } from "./level/catalog.js";
import { textAt } from "./toml/values.js";
import { type Look, Stills } from "./ui/stills.js";

export class Context {
  readonly stills: Stills;

  constructor(
    readonly core: Core,
    readonly engine: Engine,
    readonly workspace: Workspace,
    board: StillBoard,
  ) {
    this.stills = new Stills(board);
  }

  lookOf({ data }: Source, theme: Theme): Look {
    return { theme, catalog: Catalog.of(this.engine, data), tile: textAt(data, "tile"), direction: directionOf(data) };
  }

  check(file: Source): Finding[] {
    if (file.problem) return [{ warning: false, message: file.problem, cells: [] }];
    return this.engine.check(file.text, file.id, useOf(this.workspace.game?.data, file.id, file.path));
  }
}

export function addressOf({ path }: Source): string {
  return `#${encodeURI(path)}`;
}
