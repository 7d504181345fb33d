// One board. It is the playing client's core and canvas, watching a game whose frames come from the replay.
import type { Snapshot } from "../../shared_web/generated/match3/v1/play_pb.js";
import { Board, type BoardListener } from "../../shared_web/src/board/board.js";
import { EventKind } from "../../shared_web/src/core/client.js";
import type { Core } from "../../shared_web/src/core/module.js";
import { OfflineClient } from "../../shared_web/src/core/offline.js";
import { type Frame, View } from "../../shared_web/src/core/view.js";
import type { Settings } from "../../shared_web/src/settings.js";
import { make } from "../../shared_web/src/ui/page.js";
import type { Cell } from "./steps.js";

export type ScreenListener = Pick<BoardListener, "themed" | "targetIcon"> & { drawn(): void };

/** The core cannot free a client, so a screen serves one replay after another. */
export class Screen {
  readonly root: HTMLElement;
  /** The latest frame. It is undefined until what was last shown has been drawn. */
  frame: Frame | undefined;
  listener: ScreenListener | undefined;
  private readonly client: OfflineClient;
  private readonly board: Board;
  private readonly area = make("div", "cells");
  private readonly mark = make("i", "next");
  private size = { width: 1, height: 1 };

  constructor(core: Core, settings: Settings) {
    const [tiles, blocks] = [make("canvas", ""), make("canvas", "blocks")];
    this.root = make("div", "stage", tiles, blocks, this.area);
    this.root.setAttribute("aria-hidden", "true");
    this.client = new OfflineClient(core);
    const listener: BoardListener = {
      frame: (frame) => {
        this.frame = frame;
        this.listener?.drawn();
      },
      themed: (theme) => this.listener?.themed?.(theme),
      targetIcon: (index) => this.listener?.targetIcon?.(index),
    };
    this.board = new Board({ stage: this.root, area: this.area, tiles, blocks }, new View(this.client), listener);
    settings.follow(() => {
      this.board.configure({ reducedMotion: settings.reducedMotion, hints: false, theme: settings.chosen.theme });
    });
  }

  get settled(): boolean {
    return this.frame?.settled ?? false;
  }

  clear(): void {
    this.listener = this.frame = undefined;
    this.client.leave();
    this.board.show(undefined);
  }

  /** Cuts to a board at rest. */
  show(snapshot: Snapshot): void {
    this.frame = undefined;
    this.size = snapshot;
    this.client.show(snapshot);
    this.board.show(snapshot);
  }

  /** Returns false if the core did not arrive at the update's checksum. */
  animate(update: Uint8Array): boolean {
    this.frame = undefined;
    this.board.findTargets();
    const followed = this.client.receive(update).includes(EventKind.Updated);
    this.board.wake();
    return followed;
  }

  /** Outlines these cells, or none. */
  pointAt(cells: Cell[]): void {
    if (cells.length === 0) return this.mark.remove();
    const span = (places: number[], whole: number): string[] =>
      [Math.min(...places), whole - 1 - Math.max(...places)].map((gap) => `${(100 * gap) / whole}%`);
    const [columns, rows] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
    const [left, right] = span(columns, this.size.width);
    const [top, bottom] = span(rows, this.size.height);
    Object.assign(this.mark.style, { left, right, top, bottom });
    if (!this.mark.isConnected) this.area.append(this.mark);
  }
}
