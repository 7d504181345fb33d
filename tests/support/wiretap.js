// What the server has said to a page, followed without any of the client's code.
import assert from "node:assert/strict";

import { fromBinary } from "@bufbuild/protobuf";

import {
  ClientMessageSchema,
  ServerMessageSchema,
} from "../../mobile_client/shared_web/generated/match3/v1/play_pb.js";

function pairs(numbers) {
  return numbers.flatMap((number, i) => (i % 2 === 0 ? [[number, numbers[i + 1]]] : []));
}

/** A block travels with its counter. The floor and the cover stay with the cell. */
function withBlock(cell, other) {
  return (cell & ~0xffff) | (other & 0xffff);
}

function applyWave(cells, { cleared, changed, made, moved, entered }) {
  for (const index of cleared) cells[index] = withBlock(cells[index], 0);
  for (const [index, contents] of pairs([...changed, ...made])) cells[index] = contents;
  const before = [...cells];
  for (const [from] of pairs(moved)) cells[from] = withBlock(cells[from], 0);
  for (const [from, to] of pairs(moved)) cells[to] = withBlock(cells[to], before[from]);
  for (const [index, contents] of pairs(entered)) cells[index] = contents;
}

export class Wiretap {
  /** The last snapshot, with its cells and state kept up to date. */
  game;
  playerId;
  snapshots = 0;
  /** The last of a race or a duel. */
  standings;
  refusals = [];
  /** The swaps and the boosts that the page has sent. */
  swaps = [];
  /** The size of each update's frame, and the last update. */
  updateBytes = [];
  update;

  constructor(page) {
    page.on("websocket", (socket) => {
      socket.on("framereceived", ({ payload }) => {
        const { kind } = fromBinary(ServerMessageSchema, payload);
        if (kind.case === "update") this.updateBytes.push(payload.length);
        this.#receive(kind);
      });
      socket.on("framesent", ({ payload }) => {
        const { kind } = fromBinary(ClientMessageSchema, payload);
        if (kind.case === "move") this.swaps.push(kind.value.kind.value);
      });
    });
  }

  /** Rows of each cell's token, with "" in a hole. */
  get board() {
    const { cells, profiles, width, height, state } = this.game;
    const checksum = cells.reduce((hash, contents) => Math.imul(hash ^ contents, 16777619) >>> 0, 2166136261);
    assert.equal(checksum, state.checksum, "the wiretap has lost track of the board");
    const tokens = cells.map((contents) => profiles[(contents & 0xff) - 1]?.token ?? "");
    return Array.from({ length: height }, (_, y) => tokens.slice(y * width, (y + 1) * width));
  }

  #receive({ case: kind, value }) {
    if (kind === "welcome") {
      this.playerId = value.playerId;
    } else if (kind === "snapshot") {
      this.game = value;
      this.snapshots++;
    } else if (kind === "lobby" && value.kind.case === "standings") {
      this.standings = value.kind.value;
    } else if (kind === "refusal") {
      this.refusals.push(value.reason);
    } else if (kind === "update" && value.state.number > this.game.state.number) {
      const { cells, width } = this.game;
      if (value.swap) {
        const from = value.swap.fromY * width + value.swap.fromX;
        const to = value.swap.toY * width + value.swap.toX;
        [cells[from], cells[to]] = [withBlock(cells[from], cells[to]), withBlock(cells[to], cells[from])];
      }
      for (const wave of [...value.waves, ...value.finale, value.aftermath, value.shuffle])
        if (wave) applyWave(cells, wave);
      this.game.state = value.state;
      this.update = value;
    }
  }
}
