import { fromBinary } from "@bufbuild/protobuf";

import { Booster } from "../../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import { ClientMessageSchema } from "../../../../mobile_client/shared_web/generated/match3/v1/play_pb.js";
import { Client, type ClientEvent, EventKind } from "../core/client.js";
import { lend, now } from "../core/module.js";
import { type Position, type Swap, swapOf } from "./board.js";

export interface Move {
  /** Unspecified for a plain swap or tap. */
  booster: Booster;
  /** A tap names one cell twice. Of a hammer's, a row's or a column's cells, only `from` counts. */
  cells: Swap | undefined;
}

/** A client that takes moves without a view too, and tells of each that it sends, however it was made. */
export class Mover extends Client {
  onMove: (move: Move) => void = () => undefined;

  get canMove(): boolean {
    return this.core._match3_client_can_swap(this.handle) !== 0;
  }

  swap(from: Position, to: Position): boolean {
    return this.withCells(from, to, (cells) => this.core._match3_client_swap(this.handle, now(), cells));
  }

  boost(booster: Booster, from?: Position, to = from): boolean {
    const play = (cells: number): number => this.core._match3_client_boost(this.handle, now(), booster, cells);
    return from && to ? this.withCells(from, to, play) : play(0) !== 0;
  }

  override poll(): ClientEvent | undefined {
    const event = super.poll();
    const sent = event?.kind === EventKind.Send ? fromBinary(ClientMessageSchema, event.data).kind : undefined;
    if (sent?.case !== "move") return event;
    const { kind } = sent.value;
    const { booster, cells } = kind.case === "boost" ? kind.value : { booster: Booster.UNSPECIFIED, cells: kind.value };
    this.onMove({ booster, cells: cells && swapOf(cells) });
    return event;
  }

  free(): void {
    this.core._match3_client_free(this.handle);
  }

  private withCells(from: Position, to: Position, play: (cells: number) => number): boolean {
    const numbers = [from.x, from.y, to.x, to.y];
    // Anything else would become 0, and so another move than the one that was meant.
    if (!numbers.every((one) => one === (one | 0))) throw new TypeError(`cells need whole x and y: ${numbers.join()}`);
    return lend(this.core, new Uint8Array(Int32Array.from(numbers).buffer), play) !== 0;
  }
}
