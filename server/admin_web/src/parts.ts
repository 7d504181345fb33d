// Pieces that pages share.
import { type Child, make } from "./dom.js";
import { address } from "./page.js";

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
    make("tr", {}, ...columns.map((column) => make("td", look(column), column.cell(row)))),
  );
  return make("div", { class: "scrolls" }, make("table", {}, make("thead", {}, head), make("tbody", {}, ...body)));
}

/** One line for each seat of a game. */
export function lines(children: Child[]): HTMLElement {
  return make("div", {}, ...children.map((child) => make("div", {}, child)));
}

/** Whether the person pressed the button named `deed`. Cancel has the focus, so a stray Enter does no harm. */
export function confirm(within: Element, question: string, explanation: string, deed: string): Promise<boolean> {
  const cancel = make("button", { type: "button", autofocus: "" }, "Cancel");
  const agree = make("button", { type: "button", class: "danger" }, deed);
  const buttons = make("div", { class: "actions" }, cancel, agree);
  const text = [make("h2", {}, question), make("p", {}, explanation)];
  const dialog = within.appendChild(make("dialog", { "aria-label": question }, ...text, buttons));
  cancel.addEventListener("click", () => dialog.close());
  agree.addEventListener("click", () => dialog.close(deed));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === deed);
    });
  });
}
