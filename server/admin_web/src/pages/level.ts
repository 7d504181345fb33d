// How players do on one version of one level, and where they get stuck.
import { route } from "../api.js";
import { type Child, fill, make } from "../dom.js";
import { address, type Page } from "../page.js";
import { badge, card, type Column, facts, lines, table, used, userText } from "../parts.js";
import {
  GameOutcome,
  type GetLevelStatsResponse,
  GetLevelStatsResponseSchema,
  type GoalPartStats,
  type LevelStats,
  type SampleGame,
} from "../schema.js";
import { chart } from "../stats/chart.js";
import {
  beforeVersion,
  boostersUsed,
  figureColumns,
  levelAddress,
  mean,
  percent,
  tile,
  withInterval,
} from "../stats/figures.js";
import { heatMap } from "../stats/heat_map.js";
import { whatIfPanel } from "../tuning/what_if.js";
import { capitalized, count, named, shortId } from "../words.js";

// Whoever took more is shown with these.
const mostTries = 20;
const percentPerBar = 10;

function tiles(one: LevelStats): HTMLElement {
  const games = (share: { total: number } | undefined): string => `of ${count(share?.total ?? 0)} games`;
  return make(
    "div",
    { class: "tiles" },
    tile("Players", count(one.players), `${count(one.winners)} have won`),
    tile("Never came back", withInterval(one.neverCameBack), `${count(one.neverCameBack?.count ?? 0)} gone for 7 days`),
    tile("Win rate", withInterval(one.winRate), games(one.winRate)),
    tile("Without help", withInterval(one.winRateWithoutHelp), games(one.winRateWithoutHelp)),
    tile("With help", withInterval(one.winRateWithHelp), games(one.winRateWithHelp)),
    tile("Tries to a first win", mean(one.triesToWin), one.triesToWin && `median ${one.triesToWin.median}`),
  );
}

function about(report: GetLevelStatsResponse, one: LevelStats): HTMLElement {
  const boosters = boostersUsed(one).map(([name, times]) => `${name} × ${count(times)}`);
  const state = one.current ? badge("Current", "good") : badge("Not current", "plain");
  return facts({
    Version: make("div", { class: "marked" }, make("span", { class: "id" }, one.version), state),
    Place: one.place > 0 ? `${one.place} in the campaign` : "no longer in the campaign",
    Played: `${one.firstDay} to ${one.lastDay}`,
    "Move limit": report.moveLimit > 0 && count(report.moveLimit),
    Games: `${count(one.wins)} won, ${count(one.losses)} lost, ${count(one.left)} left`,
    "Moves left at a win": mean(one.movesLeft),
    "Goal left at a loss": mean(one.goalLeft, "%"),
    "Losses within 10%": withInterval(one.nearLosses),
    "Boosters used": boosters.length > 0 ? lines(boosters) : "none",
    "Continues used": count(one.continues),
  });
}

function remains(report: GetLevelStatsResponse, { losses }: LevelStats): HTMLElement {
  const heading = "Left on the board at a loss";
  if (losses === 0) return card(heading, make("p", { class: "quiet" }, "No game has been lost."));
  const parts: Column<GoalPartStats>[] = [
    { heading: "Part of the goal", cell: ({ what }) => userText(what) },
    { heading: "Missed in", numeric: true, cell: (part) => percent(part.losses / losses) },
    { heading: "By", numeric: true, cell: (part) => part.losses > 0 && part.meanLeft.toFixed(1) },
  ];
  const goal = heatMap("Part of the goal, in % of losses", report, losses, "goal");
  const differs = report.cells.some((cell) => cell.obstacle !== cell.goal);
  const obstacles = differs && heatMap("An obstacle, in % of losses", report, losses, "obstacle");
  return card(heading, make("div", { class: "actions" }, goal, obstacles), table(parts, report.goalParts, ""));
}

function histogram(title: string, across: string, who: string, bars: [label: string, many: number][]): Child {
  if (!bars.some(([, many]) => many > 0)) return undefined;
  const places = bars.map(([label, many]) => ({ label, hint: `${label}: ${count(many)}` }));
  const values = bars.map(([, many]) => many);
  return make(
    "div",
    { class: "card" },
    chart({ title, across, places, series: [{ name: who, shape: "bars", values }] }),
  );
}

function histograms({ triesToWin, movesLeft, goalLeft }: GetLevelStatsResponse): HTMLElement {
  const sum = (counts: number[]): number => counts.reduce((a, b) => a + b, 0);
  const tries = triesToWin.slice(1, mostTries).map((many, i): [string, number] => [String(i + 1), many]);
  if (triesToWin.length > mostTries) tries.push([`${mostTries}+`, sum(triesToWin.slice(mostTries))]);
  const nearness = Array.from({ length: 100 / percentPerBar }, (_, i): [string, number] => {
    const most = (i + 1) * percentPerBar;
    return [`≤${most}%`, sum(goalLeft.slice(i === 0 ? 0 : most - percentPerBar + 1, most + 1))];
  });
  const spare = movesLeft.map((many, moves): [string, number] => [String(moves), many]);
  return make(
    "div",
    { class: "columns" },
    histogram("How near the losses were", "Goal left", "Losses", nearness),
    histogram("Moves left at a win", "Moves left", "Wins", spare),
    histogram("Tries to a first win", "Tries", "Players", tries),
  );
}

const sampleColumns: Column<SampleGame>[] = [
  {
    heading: "Replay",
    cell: ({ gameId }) => make("a", { class: "id", href: address("game", gameId) }, shortId(gameId)),
  },
  { heading: "Outcome", cell: ({ outcome }) => capitalized(named(GameOutcome, outcome)) },
  { heading: "Moves", numeric: true, cell: ({ moves }) => count(moves) },
  { heading: "Goal left", numeric: true, cell: (game) => game.outcome !== GameOutcome.WON && `${game.goalLeft}%` },
  { heading: "Help", cell: ({ helped }) => helped && "yes" },
  { heading: "Day", cell: ({ day }) => day },
];

function samplesCard({ samples }: GetLevelStatsResponse): HTMLElement {
  const order = [GameOutcome.LOST, GameOutcome.LEFT, GameOutcome.WON];
  const games = order.flatMap((outcome) => samples.filter((game) => game.outcome === outcome));
  return card("Sample replays", table(used(sampleColumns, games), games, "None of its latest games has a replay."));
}

function versionsCard(all: LevelStats, shown: string): HTMLElement {
  const name = ({ level: id, version, current }: LevelStats): Child => {
    if (!version) return "All together";
    const link =
      version === shown
        ? make("b", { class: "id" }, version)
        : make("a", { class: "id", href: levelAddress(id, version) }, version);
    return make("span", {}, link, " ", current && badge("Current", "good"));
  };
  const columns = [
    { heading: "Version", cell: name },
    { heading: "Since", cell: (one: LevelStats): string => one.firstDay },
    ...figureColumns,
  ];
  const rows = [...all.versions].reverse().concat(all);
  return card("Versions", make("div", { class: "figures" }, table(used(columns, rows), rows, "")));
}

export const level: Page = {
  name: "level",
  title: "Level",
  async show(visit, argument) {
    const [id = "", version = ""] = argument.split(beforeVersion);
    const report = await visit.api.ask(GetLevelStatsResponseSchema, route`level-stats/${id}?version=${version}`);
    const heading = make("h2", {}, make("a", { href: address("levels") }, "Levels"), " / ", userText(id));
    const all = report.level;
    const one = all?.versions.find((each) => each.version === report.version);
    if (!all || !one) {
      return fill(visit.content, heading, make("p", { class: "quiet" }, "Nobody has played it in the campaign yet."));
    }
    fill(
      visit.content,
      heading,
      tiles(one),
      make("div", { class: "columns" }, remains(report, one), card("This version", about(report, one))),
      histograms(report),
      report.moveLimit > 0 && whatIfPanel(visit, id, one.version),
      all.versions.length > 1 && versionsCard(all, one.version),
      samplesCard(report),
    );
  },
};
