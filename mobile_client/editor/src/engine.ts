// The level reader, the rules and the bots, as WebAssembly. The page has one, and so has each worker.
import { fromBinary } from "@bufbuild/protobuf";
import instantiate, { type Module } from "match3-core/editor.mjs";
import wasmUrl from "match3-core/editor.wasm";

import { type Move } from "../../shared_web/generated/match3/v1/play_pb.js";
import { type Level, LevelSchema } from "../../shared_web/generated/match3/v1/replay_pb.js";
import { lend } from "../../shared_web/src/core/module.js";

export interface Finding {
  /** A server takes the level all the same. */
  warning: boolean;
  message: string;
  cells: [x: number, y: number][];
}

/** What a level is used for, which decides what it must be. */
export interface Use {
  inCampaign: boolean;
  /** Whether timed games, races and duels are played on it. */
  modes: boolean[];
}

export interface Pasted {
  rows?: string[][];
  notes?: string[];
  problem?: string;
}

export const bots = ["random", "greedy", "planner"] as const;
export type Bot = (typeof bots)[number];

/** One bot's games. Shares run from 0 to 1. */
export interface Results {
  games: number;
  wins: number;
  interval: [number, number];
  /** The share of the games that were lost in each way. */
  losses: Record<string, number>;
  /** For each target and then the score: the share of the games that fell short of it, and by how much on average. */
  shortfalls: [share: number, left: number][];
  /** The share that met the goal within 1, 2, 3... moves. Empty if moves do not limit the level. */
  byMoves: number[];
}

export type Report = Partial<Record<Bot, Results>> & { stars?: number[] };

export class Engine {
  private constructor(private readonly module: Module) {}

  static async load(): Promise<Engine> {
    return new Engine(await instantiate({ locateFile: (): string => wasmUrl }));
  }

  /** A level with no board, that has every block, floor and cover which a level with these tables can name. */
  catalog(text: string): Level {
    return fromBinary(
      LevelSchema,
      this.ask(text, (file) => this.module._match3_editor_catalog(file)),
    );
  }

  check(text: string, id: string, { inCampaign, modes }: Use): Finding[] {
    const bits = modes.reduce((sum, used, place) => sum | (Number(used) << place), 0);
    const answer = this.ask(text, (file) =>
      lend(this.module, id, (name) => this.module._match3_editor_check(file, name, Number(inCampaign), bits)),
    );
    return this.json<{ findings: Finding[] }>(answer).findings;
  }

  /** Reads copied cells, with the blocks of the level in `text`. */
  paste(copied: string, text: string): Pasted {
    return this.json(
      this.ask(text, (file) => lend(this.module, copied, (cells) => this.module._match3_editor_paste(cells, file))),
    );
  }

  /** Makes it the level to play and to rate, with another move limit unless that is 0. Nothing if it has mistakes. */
  open(text: string, moves = 0): Level | undefined {
    const bytes = this.ask(text, (file) => this.module._match3_editor_open(file, moves));
    return bytes.length > 0 ? fromBinary(LevelSchema, bytes) : undefined;
  }

  /** Has a bot play the open level once more. */
  playTrial(bot: Bot): void {
    this.module._match3_editor_trial(bots.indexOf(bot));
  }

  report(): Report {
    return this.json(this.take(this.module._match3_editor_report()));
  }

  /** Deals a game of the open level. Gives a Snapshot with only its cells and its state. */
  deal(seed: number): Uint8Array {
    return this.take(this.module._match3_editor_deal(seed));
  }

  /** These two give what a server would send, which may be nothing. */
  move({ kind }: Move, gameMs: number): Uint8Array {
    const { booster = 0, cells } = kind.case === "boost" ? kind.value : { cells: kind.value };
    const { fromX = 0, fromY = 0, toX = 0, toY = 0 } = cells ?? {};
    return this.take(this.module._match3_editor_move(gameMs, booster, fromX, fromY, toX, toY));
  }

  passTime(gameMs: number): Uint8Array {
    return this.take(this.module._match3_editor_pass_time(gameMs));
  }

  private ask(text: string, call: (pointer: number) => number): Uint8Array {
    return lend(this.module, text, (pointer) => this.take(call(pointer)));
  }

  private json<Shape>(bytes: Uint8Array): Shape {
    return JSON.parse(new TextDecoder().decode(bytes)) as Shape;
  }

  private take(answer: number): Uint8Array {
    const [start = 0, size = 0] = this.module.HEAPU32.subarray(answer / 4, answer / 4 + 2);
    return this.module.HEAPU8.slice(start, start + size);
  }
}
