// The log of every change that was made through the admin API. Its argument is an actor, an id or "routine".
import { actorLink } from "../access.js";
import { route } from "../api.js";
import { type Child, fill, make } from "../dom.js";
import { address, type Page } from "../page.js";
import { badge, buttons, card, idLink, paged, userText } from "../parts.js";
import { type AdminChange, ListChangesResponseSchema, Scope } from "../schema.js";
import { moment, shortId } from "../words.js";

const schemaName = /^(?:ACTION_KIND|MODE|ROLE|SCOPE|TALLY)_([A-Z_]+)$/;

function filterFor(argument: string): [heading: string, query: string] {
  if (argument === "") return ["All but routine calls", "routine=false"];
  if (argument === "routine") return ["Backends' routine calls", "routine=true"];
  if (/^[0-9a-f]{32}$/.test(argument)) return [`About ${shortId(argument)}`, route`about=${argument}`];
  return [`By ${argument}`, route`actor=${argument}`];
}

function subjectOf({ playerId, gameId }: AdminChange): Child {
  if (gameId) return make("span", {}, "game ", idLink("game", gameId));
  return playerId !== "" && make("span", {}, "player ", idLink("player", playerId));
}

function detailsOf({ details }: AdminChange): Child {
  if (details === "") return false;
  const text = (value: unknown): string => {
    if (Array.isArray(value)) return value.map(text).join(", ");
    if (typeof value !== "string") return JSON.stringify(value);
    return schemaName.exec(value)?.[1]?.toLowerCase().replaceAll("_", " ") ?? value;
  };
  const fields = Object.entries(JSON.parse(details) as object).map(([name, value]) =>
    make("span", {}, make("span", { class: "quiet" }, `${name} `), userText(text(value) || "none")),
  );
  return make("p", { class: "fields" }, ...fields);
}

function line(change: AdminChange): HTMLElement {
  const { actor, summary, method, path, time } = change;
  const text = make(
    "div",
    {},
    make("p", { class: "fields" }, actorLink(actor), make("b", {}, summary), subjectOf(change)),
    detailsOf(change),
    make("p", { class: "quiet" }, `${moment(time)} from ${change.address}, `, userText(`${method} ${path}`)),
  );
  return make("li", {}, text, change.unconfirmed && badge("unconfirmed", "bad"));
}

export const changes: Page = {
  name: "changes",
  title: "Changes",
  inMenu: true,
  needs: Scope.LOG,
  async show(visit, argument) {
    const [heading, query] = filterFor(argument);
    const list = await paged<AdminChange>(
      visit,
      "Older changes",
      async (before) => {
        const page = await visit.api.ask(ListChangesResponseSchema, route`changes?before=${before}&` + query);
        return [page.changes, page.next];
      },
      (rows) =>
        rows.length === 0
          ? make("p", { class: "quiet" }, "There is none.")
          : make("ol", { class: "log" }, ...rows.map(line)),
    );
    const others = buttons(
      argument !== "" && make("a", { href: address("changes") }, "All but routine calls"),
      argument !== "routine" && make("a", { href: address("changes", "routine") }, "Backends' routine calls"),
    );
    fill(visit.content, others, card(heading, list));
  },
};
