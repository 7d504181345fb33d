// How many play each day, how many come back, and what they earn and spend.
import { type Child, fill, make } from "../dom.js";
import type { Page } from "../page.js";
import { buttons, card, type Column, table, used, userText } from "../parts.js";
import { type DayStats, ListDailyStatsResponseSchema } from "../schema.js";
import { chart } from "../stats/chart.js";
import { catchingUpNotice, chooser, percent, saveAsCsv, tile, withInterval } from "../stats/figures.js";
import { count, signed } from "../words.js";

// The first shows retention after 30 days for a month's new players.
const periods: [string, number][] = [
  ["60 days", 60],
  ["14 days", 14],
  ["180 days", 180],
  ["A year", 366],
];

const comebacks = [
  ["Day 1", "backNextDay"],
  ["Day 7", "backAfterWeek"],
  ["Day 30", "backAfterMonth"],
] as const;

interface Flow {
  item: string;
  earned: number;
  spent: number;
}

function sum(numbers: number[]): number {
  return numbers.reduce((a, b) => a + b, 0);
}

function placesFor(days: DayStats[], hint: (day: DayStats) => string): { label: string; hint: string }[] {
  return days.map((day) => ({ label: day.day.slice("2027-".length), hint: `${day.day}: ${hint(day)}` }));
}

function tiles(days: DayStats[]): HTMLElement {
  const [today, yesterday] = [days.at(-1), days.at(-2)];
  const retention = comebacks.map(([name, field]) => {
    const [back, of] = [sum(days.map((day) => day[field]?.count ?? 0)), sum(days.map((day) => day[field]?.total ?? 0))];
    const note = of > 0 ? `of ${count(of)} new players` : "too early to tell";
    return tile(`${name} retention`, of > 0 ? percent(back / of) : undefined, note);
  });
  return make(
    "div",
    { class: "tiles" },
    tile("Players today", count(today?.players ?? 0), `${count(yesterday?.players ?? 0)} yesterday`),
    tile("New today", count(today?.newPlayers ?? 0), `${count(yesterday?.newPlayers ?? 0)} yesterday`),
    ...retention,
  );
}

function playersChart(days: DayStats[]): HTMLElement {
  return chart({
    title: "Those who started a game, in any mode",
    across: "Day, in UTC",
    places: placesFor(days, (day) => `${count(day.players)}, of whom ${count(day.newPlayers)} were new`),
    series: [
      { name: "All", shape: "bars", values: days.map(({ players }) => players) },
      { name: "New", shape: "bars", values: days.map(({ newPlayers }) => newPlayers) },
    ],
  });
}

function retentionChart(days: DayStats[]): HTMLElement {
  const rates = (day: DayStats): string[] =>
    comebacks.flatMap(([name, field]) => (day[field] ? [`${name} ${percent(day[field].rate)}`] : []));
  return chart({
    title: "New players who played again exactly so many days later",
    across: "Their first day",
    percent: true,
    places: placesFor(days, (day) => [`${count(day.newPlayers)} new`, ...rates(day)].join(", ")),
    series: comebacks.map(([name, field]) => ({ name, shape: "line", values: days.map((day) => day[field]?.rate) })),
  });
}

function flowOf(days: DayStats[], item: string): Flow {
  const flows = days.flatMap(({ items }) => items.filter((flow) => flow.item === item));
  return {
    item,
    earned: sum(flows.map(({ earned }) => Number(earned))),
    spent: sum(flows.map(({ spent }) => Number(spent))),
  };
}

function itemChart(days: DayStats[], item: string): HTMLElement {
  const flows = days.map((day) => flowOf([day], item));
  const words = ({ earned, spent }: Flow): string => `${count(earned)} earned, ${count(spent)} spent`;
  return chart({
    title: "By all players together",
    across: "Day, in UTC",
    places: placesFor(days, (day) => words(flowOf([day], item))),
    series: [
      { name: "Earned", shape: "line", values: flows.map(({ earned }) => earned) },
      { name: "Spent", shape: "line", values: flows.map(({ spent }) => spent) },
    ],
  });
}

const flowColumns: Column<Flow>[] = [
  { heading: "Item", cell: ({ item }) => userText(item) },
  { heading: "Earned", numeric: true, cell: ({ earned }) => count(earned) },
  { heading: "Spent", numeric: true, cell: ({ spent }) => count(spent) },
  { heading: "Difference", numeric: true, cell: ({ earned, spent }) => signed(earned - spent) },
];

function itemCards(days: DayStats[]): Child {
  const names = new Set(days.flatMap(({ items }) => items.map(({ item }) => item)));
  const flows = [...names].map((item) => flowOf(days, item)).sort((a, b) => b.earned - a.earned);
  if (!flows[0]) return undefined;
  const place = make("div", {}, itemChart(days, flows[0].item));
  const options = flows.map(({ item }): [string, string] => [item, item]);
  const choice = buttons(chooser("Item", options, (item) => fill(place, itemChart(days, item))));
  const totals = card("Items earned and spent", table(flowColumns, flows, ""));
  return make("div", { class: "columns" }, totals, card("Items by day", choice, place));
}

const dayColumns: Column<DayStats>[] = [
  { heading: "Day", cell: ({ day }) => day },
  { heading: "Players", numeric: true, cell: ({ players }) => count(players) },
  { heading: "New", numeric: true, cell: ({ newPlayers }) => count(newPlayers) },
  { heading: "Games", numeric: true, cell: ({ games }) => count(games) },
  ...comebacks.map(([heading, field]) => ({
    heading,
    numeric: true,
    cell: (day: DayStats) => withInterval(day[field]),
  })),
];

function daysCard(days: DayStats[]): HTMLElement {
  const rows = days.filter(({ players }) => players > 0).reverse();
  const list = table(used(dayColumns, rows), rows, "Nobody has played on these days.");
  return card("Each day", make("div", { class: "short figures" }, list));
}

export const activity: Page = {
  name: "activity",
  title: "Activity",
  inMenu: true,
  async show(visit) {
    const figures = make("div", { class: "content" });
    let query = "";
    const draw = async (period: number): Promise<void> => {
      const asked = (query = `?days=${period}`);
      const { days, catchingUp } = await visit.api.ask(ListDailyStatsResponseSchema, `daily-stats${asked}`);
      if (asked !== query) return;
      const charts = [card("Daily players", playersChart(days)), card("Retention", retentionChart(days))];
      fill(
        figures,
        catchingUpNotice(catchingUp),
        tiles(days),
        make("div", { class: "columns" }, ...charts),
        itemCards(days),
        daysCard(days),
      );
    };
    const period = chooser("Period", periods, (days) => void visit.attempt(() => draw(days)));
    fill(
      visit.content,
      buttons(
        period,
        saveAsCsv(visit, "daily-stats.csv", () => query),
      ),
      figures,
    );
    await draw(periods[0]?.[1] ?? 1);
  },
};
