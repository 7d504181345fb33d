// The experiments of game.toml, and what each has found.
import { route } from "../api.js";
import { type Child, draw, fill, make } from "../dom.js";
import { address, type Page } from "../page.js";
import { badge, card, type Column, facts, leaderboardLink, lines, table, used } from "../parts.js";
import {
  type Arm,
  type ArmMeasure,
  Comparison,
  type Difference,
  type Experiment,
  type ExperimentReport,
  ExperimentReportSchema,
  ListExperimentsResponseSchema,
  type Measure,
  MeasureKind,
} from "../schema.js";
import { experimentLink, experimentState } from "../tuning/arms.js";
import { count, moment } from "../words.js";

function levelLink(id: string): Child {
  return id !== "" && make("a", { href: address("level", id) }, id);
}

const listColumns: Column<Experiment>[] = [
  { heading: "Experiment", cell: ({ name }) => experimentLink(name) },
  { heading: "State", cell: ({ ended }) => experimentState(!ended) },
  { heading: "Level", cell: ({ level }) => levelLink(level) },
  { heading: "Arms", cell: ({ arms }) => arms.map(({ name }) => name).join(", ") },
  { heading: "Started", cell: ({ started }) => moment(started) },
  { heading: "Ended", cell: ({ ended }) => moment(ended) },
];

export const experiments: Page = {
  name: "experiments",
  title: "Experiments",
  inMenu: true,
  async show(visit) {
    const { experiments: all } = await visit.api.ask(ListExperimentsResponseSchema, "experiments");
    const none = "There has been none. To start one, add a table [experiments.NAME] to game.toml, and publish it.";
    fill(visit.content, card("Running and ended", table(used(listColumns, all), all, none)));
  },
};

function armsCard({ arms }: Experiment): HTMLElement {
  const shares = arms.reduce((sum, { share }) => sum + share, 0);
  const columns: Column<Arm>[] = [
    { heading: "Arm", cell: ({ name }) => name },
    { heading: "Share", numeric: true, cell: ({ share }) => `${Number(((100 * share) / shares).toFixed(1))}%` },
    { heading: "Players", numeric: true, cell: ({ players }) => count(players) },
    { heading: "Plays", cell: ({ levelFile }) => levelFile },
    { heading: "Sets", cell: ({ sets }) => sets.length > 0 && lines(sets) },
    { heading: "Leaderboard", cell: ({ leaderboard }) => leaderboard !== "" && leaderboardLink(leaderboard) },
  ];
  return card("Arms", table(used(columns, arms), arms, ""));
}

function titleOf({ kind, item }: Measure, { level }: Experiment): string {
  if (kind === MeasureKind.WIN_RATE) return level ? "Win rate at the first try" : "Win rate in the campaign";
  if (kind === MeasureKind.CAME_BACK) return "Came back after a day";
  return kind === MeasureKind.GAMES ? "Games for each player" : `Spent by each player: ${item}`;
}

const verdicts: Partial<Record<Comparison, string>> = {
  [Comparison.TOO_FEW_PLAYERS]: "Too few players",
  [Comparison.TOO_EARLY]: "Too early to tell",
  [Comparison.HIGHER]: "Higher",
  [Comparison.LOWER]: "Lower",
};

function isFound({ comparison }: Difference): boolean {
  return comparison === Comparison.HIGHER || comparison === Comparison.LOWER;
}

/** The interval beside a line for no difference. `reach` is at the picture's edges. */
function intervalBar(difference: Difference, reach: number): SVGElement {
  const x = (value: number): string => `${50 + (48 * value) / reach}%`;
  return draw(
    "svg",
    { class: isFound(difference) ? "interval found" : "interval", "aria-hidden": "true" },
    draw("line", { class: "zero", x1: "50%", x2: "50%", y1: 0, y2: "100%" }),
    draw("line", { x1: x(difference.low), x2: x(difference.high), y1: "50%", y2: "50%" }),
    draw("circle", { cx: x(difference.value), cy: "50%", r: 4.5 }),
  );
}

function measureCard(measure: Measure, about: Experiment): HTMLElement {
  const isShare = measure.kind === MeasureKind.WIN_RATE || measure.kind === MeasureKind.CAME_BACK;
  const digits = (value: number): string => (isShare ? (100 * value).toFixed(1) : value.toFixed(2));
  const mean = (value: number): string => digits(value) + (isShare ? "%" : "");
  const change = (value: number): string => (value < 0 ? "−" : "+") + digits(Math.abs(value));
  const reach = Math.max(...measure.arms.map(({ difference: each }) => (each ? Math.max(-each.low, each.high) : 0)));
  const ofInterval =
    (cell: (difference: Difference) => Child) =>
    ({ difference }: ArmMeasure): Child =>
      difference && difference.comparison !== Comparison.TOO_FEW_PLAYERS && cell(difference);
  const verdict = ({ difference }: ArmMeasure): Child => {
    if (!difference) return badge("Control", "plain");
    const text = verdicts[difference.comparison] ?? "";
    return isFound(difference) ? make("span", { class: "badge found" }, text) : badge(text, "plain");
  };
  const columns: Column<ArmMeasure>[] = [
    { heading: "Arm", cell: ({ arm }) => make("b", {}, arm) },
    { heading: "So far", numeric: true, cell: ({ meanSoFar }) => mean(meanSoFar) },
    { heading: "Settled", numeric: true, cell: ({ players }) => count(players) },
    { heading: "Their mean", numeric: true, cell: (arm) => arm.players > 0 && mean(arm.mean) },
    {
      heading: "Difference",
      numeric: true,
      cell: ofInterval(({ value }) => change(value) + (isShare ? " points" : "")),
    },
    { heading: "Interval", numeric: true, cell: ofInterval(({ low, high }) => `${change(low)} to ${change(high)}`) },
    { heading: "Beside 0", cell: ofInterval((difference) => intervalBar(difference, reach)) },
    { heading: "Verdict", cell: verdict },
  ];
  return card(titleOf(measure, about), make("div", { class: "stacks measure" }, table(columns, measure.arms, "")));
}

function summaryOf({ summary, splitIsOff }: ExperimentReport): HTMLElement[] {
  return summary.map((line, i) =>
    make("p", splitIsOff && i === 0 ? { class: "notice bad", role: "alert" } : { class: "notice reminder" }, line),
  );
}

export const experiment: Page = {
  name: "experiment",
  title: "Experiment",
  async show(visit, name) {
    const report = await visit.api.ask(ExperimentReportSchema, route`experiments/${name}`);
    const about = report.experiment;
    if (!about) return;
    const details = facts({
      State: make("div", {}, experimentState(!about.ended)),
      Level: levelLink(about.level),
      Started: moment(about.started),
      Edited: moment(about.edited),
      Ended: moment(about.ended),
      "Follows players for": `${about.days} days`,
    });
    const method =
      "Each player counts once. Only settled players are compared: those who have had their first try, or whose days " +
      "are over. The intervals allow for looking every day, and for all of these measures together.";
    fill(
      visit.content,
      ...summaryOf(report),
      make("div", { class: "columns" }, card(about.name, details), armsCard(about)),
      ...report.measures.map((measure) => measureCard(measure, about)),
      make("p", { class: "quiet" }, method),
    );
  },
};
