// Pieces that pages share.
import { type Child, fill, make } from "./dom.js";
import { address, type Visit } from "./page.js";
import { nameOf, shortId, type Named } from "./words.js";

export function idLink(page: "player" | "game", id: string): HTMLElement {
  return make("a", { class: "id", href: address(page, id), title: id }, shortId(id));
}

export function leaderboardLink(id: string): HTMLElement {
  return make("a", { href: address("leaderboard", id) }, id);
}

/** Text that came from outside. It is isolated, so that it cannot reverse the direction of what follows it. */
export function userText(text: string): HTMLElement {
  return make("bdi", {}, text);
}

export function badge(text: string, tone: "good" | "bad" | "plain"): HTMLElement {
  return make("span", { class: `badge ${tone}` }, text);
}

export function card(heading: string, ...children: Child[]): HTMLElement {
  return make("section", { class: "card", "aria-label": heading }, make("h2", {}, heading), ...children);
}

/** A list of facts. Those with no value are left out. */
export function facts(values: Record<string, Child>): HTMLElement {
  const given = Object.entries(values).filter(([, value]) => value);
  return make(
    "dl",
    { class: "facts" },
    ...given.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]),
  );
}

export interface Column<Row> {
  heading: string;
  numeric?: boolean;
  cell(row: Row): Child;
}

export function table<Row>(columns: Column<Row>[], rows: Row[], whenEmpty: string): HTMLElement {
  if (rows.length === 0) return make("p", { class: "quiet" }, whenEmpty);
  const look = (column: Column<Row>): Record<string, string> => (column.numeric ? { class: "number" } : {});
  const head = make("tr", {}, ...columns.map((column) => make("th", look(column), column.heading)));
  const body = rows.map((row) =>
    make(
      "tr",
      {},
      ...columns.map((column) => make("td", { ...look(column), "data-heading": column.heading }, column.cell(row))),
    ),
  );
  return make("div", { class: "scrolls" }, make("table", {}, make("thead", {}, head), make("tbody", {}, ...body)));
}

/** Leaves out the columns that no row has anything for. */
export function used<Row>(columns: Column<Row>[], rows: Row[]): Column<Row>[] {
  return columns.filter((column) => rows.some((row) => column.cell(row)));
}

/** One line for each seat of a game. */
export function lines(children: Child[]): HTMLElement {
  return make("div", {}, ...children.map((child) => make("div", {}, child)));
}

/** Names need not be unique, so the short id is always there. */
export function playerLink(player: Named): HTMLElement {
  const { playerId, name, studioId, bot } = player;
  const link = make("a", { href: address("player", playerId), title: playerId }, userText(nameOf(player)));
  if (!name && !studioId && !bot) return link;
  return make("span", {}, link, " ", make("span", { class: "id quiet" }, shortId(playerId)));
}

export function buttons(...children: Child[]): HTMLElement {
  return make("div", { class: "actions" }, ...children);
}

/** Draws the first page of a list, with a button that adds the next. An empty cursor is the start, or the end. */
export async function paged<Row>(
  visit: Visit,
  more: string,
  fetchPage: (cursor: string) => Promise<[rows: Row[], next: string]>,
  draw: (rows: Row[]) => Child,
): Promise<HTMLElement> {
  const place = make("div", { class: "content" });
  const extend = async (shown: Row[], cursor: string): Promise<void> => {
    const [rows, next] = await fetchPage(cursor);
    const all = [...shown, ...rows];
    fill(place, draw(all), buttons(next !== "" && visit.button(more, () => extend(all, next))));
  };
  await extend([], "");
  return place;
}
