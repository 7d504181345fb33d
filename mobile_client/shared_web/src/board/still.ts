// Draws a level's board with no game and no connection, as an editor needs it.
import { create } from "@bufbuild/protobuf";

import { SnapshotSchema, type Snapshot } from "../../generated/match3/v1/play_pb.js";
import { EventKind } from "../core/client.js";
import { type Core, loadCore } from "../core/module.js";
import { OfflineClient } from "../core/offline.js";
import { View } from "../core/view.js";
import { contextOf } from "./brush.js";
import { Flights } from "./flights.js";
import { loadMoreArt } from "./more_art.js";
import { type Layout, Painter } from "./painter.js";
import type { Theme } from "./theme.js";
import { drawTiles } from "./tiles.js";

/** The rules need not accept it. A cell with no block is drawn empty. */
export type StillLevel = Pick<Snapshot, "width" | "height" | "cells" | "profiles" | "terrain"> & { tile?: string };

/** The room around the cells for the frame and for what lies on their edges, in cells. */
const margin = 0.25;

/** As docs/protocol.md defines it. */
function checksum(cells: number[]): number {
  return cells.reduce((hash, contents) => Math.imul(hash ^ contents, 16777619) >>> 0, 2166136261);
}

/** The core cannot free a client, so make one of these, and draw any number of levels with it. */
export class StillBoard {
  private readonly client: OfflineClient;
  private readonly view: View;

  private constructor(core: Core) {
    this.client = new OfflineClient(core);
    this.view = new View(this.client);
  }

  static async load(): Promise<StillBoard> {
    const [core] = await Promise.all([loadCore(), loadMoreArt()]);
    return new StillBoard(core);
  }

  /** Gives the canvas the size that cells of `cell` whole pixels need, draws on it, and says where the cells are. */
  draw(canvas: HTMLCanvasElement, theme: Theme, level: StillLevel, cell: number): Layout {
    const { width, height, cells, profiles, terrain, tile } = level;
    // A game that has had a move is shown without its deal.
    const state = { number: 1, checksum: checksum(cells) };
    const board = { width, height, cells, profiles, terrain, look: { tile } };
    const snapshot = create(SnapshotSchema, { ...board, gameId: "still", watching: true, state });
    if (!this.client.show(snapshot).includes(EventKind.Snapshot)) {
      throw new RangeError("the level's size is out of range, or it names a cell or a profile that it does not have");
    }
    const edge = Math.ceil(margin * cell);
    const layout = { left: edge, top: edge, cell };
    Object.assign(canvas, { width: width * cell + 2 * edge, height: height * cell + 2 * edge });
    const context = contextOf(canvas);
    context.setTransform(cell, 0, 0, cell, edge, edge);
    drawTiles(context, theme, snapshot);
    context.resetTransform();
    const flights = new Flights(document.createElement("div"), theme, snapshot, cell);
    const painter = new Painter(context, theme, snapshot, layout, flights);
    this.view.frame(painter.draw, () => undefined);
    painter.end();
    painter.retire();
    return layout;
  }
}
