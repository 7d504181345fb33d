import { RequestFailed } from "../api.js";
import { type Child, fill, make, patch } from "../dom.js";
import type { Page, Visit } from "../page.js";
import { badge, card, facts, theirs } from "../parts.js";
import { ErrorCode, type GetStatusResponse, GetStatusResponseSchema, ReloadLevelsResponseSchema } from "../schema.js";
import { count, moment, size } from "../words.js";

interface Reading {
  status: GetStatusResponse;
  atMs: number;
}

/** The count starts again with the server, so there is no rate across a restart. */
function movesPerSecond(before: Reading | undefined, now: Reading): string {
  if (!before || moment(before.status.started) !== moment(now.status.started)) return "…";
  const rate = (1000 * Number(now.status.moves - before.status.moves)) / (now.atMs - before.atMs);
  return rate < 10 ? rate.toFixed(1) : count(Math.round(rate));
}

function tile(name: string, value: Child): HTMLElement {
  return make(
    "div",
    { class: "card", role: "group", "aria-label": name },
    make("span", {}, name),
    make("b", {}, value),
  );
}

function trouble(what: string, cause: string): Child {
  return cause !== "" && make("p", { class: "notice bad", role: "alert" }, `${what} `, theirs(cause));
}

function figures(status: GetStatusResponse, rate: string): Child[] {
  const tiles = [
    tile("State", status.ready ? badge("Ready", "good") : badge("Not ready", "bad")),
    tile("Connections", count(status.connections)),
    tile("Live games", count(status.liveGames)),
    tile("Moves a second", rate),
  ];
  const server = facts({
    Version: status.version,
    Started: moment(status.started),
    Database: size(status.databaseBytes),
    "Last backup": moment(status.lastBackup) || badge("never", "bad"),
  });
  const totals = facts({
    Moves: count(status.moves),
    "Games created": count(status.gamesCreated),
    "Games ended": count(status.gamesEnded),
  });
  return [
    trouble("Moves cannot be stored:", status.databaseProblem),
    make("div", { class: "tiles" }, ...tiles),
    make("div", { class: "columns" }, card("Server", server), card("Since the start", totals)),
  ];
}

async function reloadLevels(visit: Visit): Promise<string> {
  const { added, changed, removed } = await visit.api.ask(ReloadLevelsResponseSchema, "levels/reload", "POST");
  const lists = Object.entries({ Added: added, Changed: changed, Removed: removed }).filter(([, ids]) => ids.length);
  return lists.map(([what, ids]) => `${what}: ${ids.join(", ")}.`).join(" ") || "Nothing has changed.";
}

function levelFacts(status: GetStatusResponse): Child[] {
  return [
    make("p", {}, `${count(status.levels)} on offer. A reload changes no game that has started.`),
    trouble("The last reload failed, so the old levels stay:", status.levelsProblem),
  ];
}

export const overview: Page = {
  name: "overview",
  title: "Overview",
  inMenu: true,
  show(visit) {
    const live = make("div", { class: "content" });
    const levels = make("div", { class: "content" });
    const outcome = make("p", { class: "notice good", role: "status" });
    const reload = visit.button("Reload levels", async () => {
      fill(outcome);
      try {
        fill(outcome, await reloadLevels(visit));
      } catch (failure) {
        // The status tells of that one, and for as long as it lasts.
        if (!(failure instanceof RequestFailed && failure.code === ErrorCode.BAD_LEVEL)) throw failure;
      }
      patch(levels, ...levelFacts(await visit.api.ask(GetStatusResponseSchema, "status")));
    });
    fill(visit.content, live, card("Levels", levels, outcome, make("div", { class: "actions" }, reload)));

    let before: Reading | undefined;
    return visit.keepFresh(async () => {
      const status = await visit.api.ask(GetStatusResponseSchema, "status");
      const now = { status, atMs: performance.now() };
      patch(live, ...figures(status, movesPerSecond(before, now)));
      patch(levels, ...levelFacts(status));
      before = now;
    });
  },
};
