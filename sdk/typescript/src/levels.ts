// "match3-client/levels": reads and checks a level file in your own process, with the server's own reader.
import { fromBinary } from "@bufbuild/protobuf";
import instantiate, { type Module } from "match3-core/editor.mjs";
import readerWasm from "match3-core/editor.wasm";

import { type Level, LevelSchema } from "../../../mobile_client/shared_web/generated/match3/v1/replay_pb.js";
import { lend } from "./core/module.js";
import { answerAt, bytesOf } from "./embedded.js";

export type { Level };

export interface Problem {
  /** A server takes the level all the same. */
  warning: boolean;
  /** From 1, or 0 for the file as a whole. */
  line: number;
  message: string;
  /** Those of the board that it is about. */
  cells: [x: number, y: number][];
}

export interface LoadedLevel {
  /** The board, the goal, the allowance and the kinds of block. Absent if any problem is more than a warning. */
  level: Level | undefined;
  problems: Problem[];
}

// What a server takes.
const maxFileBytes = 256 * 1024;

let loaded: Promise<Module> | undefined;

function refused(line: number, message: string): LoadedLevel {
  return { level: undefined, problems: [{ warning: false, line, message, cells: [] }] };
}

/** A level `inCampaign` is also checked for what the campaign needs of one. */
export async function loadLevel(text: string, { inCampaign = false } = {}): Promise<LoadedLevel> {
  if (new TextEncoder().encode(text).length > maxFileBytes) return refused(0, `it has over ${maxFileBytes} bytes`);
  // The reader would take it for the end of the text.
  if (text.includes("\0")) return refused(text.slice(0, text.indexOf("\0")).split("\n").length, "it has a zero byte");
  const reader = await (loaded ??= instantiate({ wasmBinary: bytesOf(readerWasm) }));
  return lend(reader, text, (file) => {
    const checked = lend(reader, "level", (name) => reader._match3_editor_check(file, name, Number(inCampaign), 0));
    const { findings } = JSON.parse(new TextDecoder().decode(answerAt(reader, checked))) as { findings: Problem[] };
    if (findings.some(({ warning }) => !warning)) return { level: undefined, problems: findings };
    const opened = reader._match3_editor_open(file, 0);
    return { level: fromBinary(LevelSchema, answerAt(reader, opened)), problems: findings };
  });
}
