// How players do on the campaign's levels.
import { route } from "../api.js";
import { fill, make } from "../dom.js";
import type { Page, Visit } from "../page.js";
import { buttons, card, type Column, table, used, userText } from "../parts.js";
import { type LevelStats, ListLevelStatsResponseSchema, type Share } from "../schema.js";
import { chart, type Series } from "../stats/chart.js";
import { catchingUpNotice, chooser, figureColumns, levelAddress, percent, saveAsCsv } from "../stats/figures.js";
import { count } from "../words.js";

const rowsAtOnce = 25;

type Order = (a: LevelStats, b: LevelStats) => number;

// These go by the kinder end of each interval, so that a level does not come first for a few unlucky games.
const hardest: Order = (a, b) => (a.winRate?.high ?? 1) - (b.winRate?.high ?? 1);
const asListed: Order = () => 0;

/** The last level is where players wait for more, which is no fault of its own. */
function losingMost(lastPlace: number): Order {
  const loss = ({ place, neverCameBack }: LevelStats): number => (place === lastPlace ? 0 : (neverCameBack?.low ?? 0));
  return (a, b) => loss(b) - loss(a) || hardest(a, b);
}

type Pick = (level: LevelStats) => LevelStats | undefined;

const currentVersion: Pick = (level) => level.versions.find(({ current }) => current);
const allVersions: Pick = (level) => (level.games > 0 ? level : undefined);

async function readLevels(visit: Visit): Promise<{ all: LevelStats[]; catchingUp: boolean }> {
  const all: LevelStats[] = [];
  for (let after = ""; ;) {
    const page = await visit.api.ask(ListLevelStatsResponseSchema, route`level-stats?after=${after}`);
    all.push(...page.levels);
    after = page.next;
    if (!after || visit.left) return { all, catchingUp: page.catchingUp };
  }
}

function funnel(campaign: LevelStats[]): HTMLElement {
  return chart({
    title: "Players who got this far, on any version",
    across: "Level",
    places: campaign.map(({ level, place, players, winners }) => ({
      label: String(place),
      hint: `${level}: ${count(players)} reached it, and ${count(winners)} won it`,
      href: levelAddress(level),
    })),
    series: [
      { name: "Reached the level", shape: "bars", values: campaign.map(({ players }) => players) },
      { name: "Won it", shape: "line", values: campaign.map(({ winners }) => winners) },
    ],
  });
}

function difficulty(campaign: LevelStats[], pick: Pick): HTMLElement {
  const picked = campaign.map(pick);
  const words = (share: Share | undefined): string =>
    share ? `${percent(share.rate)} of ${count(share.total)}` : "none";
  const withoutHelp: Series = {
    name: "Without help",
    shape: "line",
    values: picked.map((each) => each?.winRateWithoutHelp?.rate),
  };
  return chart({
    title: "Win rate",
    across: "Level",
    percent: true,
    places: campaign.map(({ level, place }, i) => ({
      label: String(place),
      hint: `${level}: ${words(picked[i]?.winRate)}; without help, ${words(picked[i]?.winRateWithoutHelp)}`,
      href: levelAddress(level),
    })),
    series: [
      {
        name: "All games, with the 95% interval",
        shape: "line",
        values: picked.map((each) => each?.winRate?.rate),
        intervals: picked.map((each) => each?.winRate),
      },
      // Where nobody has had help, it would only hide the first.
      ...(picked.some((each) => each?.winRateWithHelp) ? [withoutHelp] : []),
    ],
  });
}

const columns: Column<LevelStats>[] = [
  {
    heading: "Level",
    cell: ({ level, place }) =>
      make(
        "span",
        {},
        make("a", { href: levelAddress(level) }, userText(level)),
        " ",
        make("small", { class: "quiet" }, place > 0 ? `#${place}` : "retired"),
      ),
  },
  ...figureColumns,
];

const explanation =
  "Never back: the players who stopped here, and have not played for 7 days. Help: any booster or continue. " +
  "Tries are to a first win, the goal left is at a loss, and the moves left are at a win. Small print: 95% intervals.";

export const levels: Page = {
  name: "levels",
  title: "Levels",
  inMenu: true,
  async show(visit) {
    const { all, catchingUp } = await readLevels(visit);
    if (!all.some(({ games }) => games > 0)) {
      const nothing = make("p", { class: "quiet" }, "Nobody has played the campaign yet.");
      return fill(visit.content, catchingUpNotice(catchingUp), nothing);
    }
    const campaign = all.filter(({ place }) => place > 0);
    const [curve, list] = [make("div"), make("div", { class: "content figures" })];
    const worst = losingMost(campaign.length);
    const view = { order: worst, pick: currentVersion, rows: rowsAtOnce };
    const draw = (change: Partial<typeof view> = {}): void => {
      const { order, pick, rows } = Object.assign(view, change);
      const played = all.flatMap((level) => pick(level) ?? []).sort(order);
      const more = played.length > rows && visit.button("More levels", () => draw({ rows: 4 * rows }));
      const empty = "Nobody has played the levels as they are now.";
      fill(list, table(used(columns, played), played.slice(0, rows), empty), buttons(more));
      fill(curve, difficulty(campaign, pick));
    };
    draw();
    const orders: [string, Order][] = [
      ["Most players lost", worst],
      ["Lowest win rate", hardest],
      ["Campaign order", asListed],
    ];
    const picks: [string, Pick][] = [
      ["Current", currentVersion],
      ["All together", allVersions],
    ];
    fill(
      visit.content,
      catchingUpNotice(catchingUp),
      buttons(
        chooser("Versions", picks, (pick) => draw({ pick })),
        saveAsCsv(visit, "level-stats.csv"),
      ),
      campaign.length > 0 &&
        make("div", { class: "columns" }, card("Funnel", funnel(campaign)), card("Difficulty curve", curve)),
      card(
        "Each level",
        buttons(chooser("On top", orders, (order) => draw({ order }))),
        list,
        make("p", { class: "key" }, explanation),
      ),
    );
  },
};
