// A real server whose calendar a test sets, through calendar.cpp. Its steady clock, which times games, is left alone.
import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { program, tempFolder } from "../support/process.js";
import { arena } from "./rivals.js";

/** The server starts at noon on 1 March 2020, and `turnTo` sets it to noon of another day in that month. */
export async function arenaWithCalendar(t, settings) {
  const folder = await tempFolder(t);
  const [draft, file] = ["draft", "offset"].map((name) => join(folder, name));
  const turnTo = async (day) => {
    await writeFile(draft, String(Math.round((Date.UTC(2020, 2, day, 12) - Date.now()) / 1000)));
    await rename(draft, file);
  };
  await turnTo(1);
  const env = {
    LD_PRELOAD: program("TESTED_CALENDAR"),
    CALENDAR_OFFSET_FILE: file,
    // AddressSanitizer would otherwise insist on being the first library.
    ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ""}:verify_asan_link_order=0`,
  };
  return { server: await arena(t, settings, { env }), turnTo };
}
