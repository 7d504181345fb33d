// Pieces that pages share.
import { type Child, fill, make } from "./dom.js";
import { address, type Visit } from "./page.js";

export function idLink(page: "player" | "game", id: string): HTMLElement {
  return make("a", { class: "id", href: address(page, id) }, id);
}

/** Text that came from outside. It is isolated, so that it cannot reverse the direction of what follows it. */
export function theirs(text: string): HTMLElement {
  return make("bdi", {}, text);
}

export function badge(text: string, tone: "good" | "bad" | "plain"): HTMLElement {
  return make("span", { class: `badge ${tone}` }, text);
}

export function card(heading: string, ...children: Child[]): HTMLElement {
  return make("section", { class: "card", "aria-label": heading }, make("h2", {}, heading), ...children);
}

/** Those with no value are left out. */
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

/** One line for each seat of a game. */
export function lines(children: Child[]): HTMLElement {
  return make("div", {}, ...children.map((child) => make("div", {}, child)));
}

/** A link that reads as their name, or their studio id, or else their id. */
export function playerLink(player: { playerId: string; name: string; studioId: string }): HTMLElement {
  const known = player.name || player.studioId;
  if (!known) return idLink("player", player.playerId);
  return make("a", { href: address("player", player.playerId), title: player.playerId }, theirs(known));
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
