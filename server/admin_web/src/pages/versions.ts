// The published versions of the game, what each changed, and the way back to one.
import { askWhoAndWhy } from "../decisions.js";
import { confirm, type Question } from "../dialog.js";
import { type Child, fill, make } from "../dom.js";
import type { Page, Visit } from "../page.js";
import { badge, buttons, card, facts, userText } from "../parts.js";
import {
  type ChangedFiles,
  type GameVersion,
  GetStatusResponseSchema,
  type ListVersionsResponse,
  ListVersionsResponseSchema,
  Scope,
} from "../schema.js";
import { count, moment, size } from "../words.js";

const gamesGoOn = "Games in progress keep the level that they started with.";

function paths(what: string, changed: ChangedFiles | undefined): Child {
  if (!changed?.count) return false;
  const more = changed.count - changed.paths.length;
  return make(
    "details",
    changed.count <= 5 ? { open: "" } : {},
    make("summary", {}, `${count(changed.count)} ${what}`),
    make(
      "ul",
      {},
      ...changed.paths.map((path) => make("li", {}, userText(path))),
      more > 0 && make("li", { class: "quiet" }, `and ${count(more)} more`),
    ),
  );
}

function changesOf({ changes }: GameVersion): Record<string, Child> {
  const lists = [paths("added", changes?.added), paths("edited", changes?.edited), paths("removed", changes?.removed)];
  return { Replaced: changes?.since ? `version ${changes.since}` : "", Files: make("div", {}, ...lists) };
}

class Versions {
  private shown: ListVersionsResponse | undefined;

  constructor(private readonly visit: Visit) {}

  async draw(): Promise<void> {
    const [list, status] = await Promise.all([this.list(), this.visit.api.ask(GetStatusResponseSchema, "status")]);
    this.shown = list;
    const behind = status.gameVersion !== list.current;
    const served = status.gameVersion ? `version ${status.gameVersion}` : "its own game";
    fill(
      this.visit.content,
      card(
        "What players get",
        make(
          "p",
          {},
          list.current ? `Version ${list.current}.` : "No published version: each node serves its own game.",
        ),
        behind && make("p", { class: "notice bad" }, `This node serves ${served} for now. `, status.levelsProblem),
        make("p", { class: "quiet" }, "To publish a game's folder, run: match3 admin publish DIR"),
        list.current !== 0 &&
          this.visit.api.may(Scope.DESIGN) &&
          buttons(this.visit.button("Unpublish", () => this.unpublish(), "danger")),
      ),
      ...list.versions.map((version) => this.describe(version, list.current)),
    );
  }

  private list(): Promise<ListVersionsResponse> {
    return this.visit.api.ask(ListVersionsResponseSchema, "versions");
  }

  private describe(version: GameVersion, current: number): HTMLElement {
    const { number } = version;
    const verb = number < current ? "Roll back" : "Switch";
    return card(
      `Version ${number}`,
      facts({
        Game: userText(version.name),
        Published: make("span", {}, userText(version.by), `, ${moment(version.time)}`),
        Reason: version.reason && userText(version.reason),
        Levels: count(version.levels),
        Size: size(BigInt(version.bytes)),
        ...changesOf(version),
      }),
      buttons(
        number === current
          ? badge("Current", "good")
          : this.visit.api.may(Scope.DESIGN) &&
              this.visit.button(`${verb} to version ${number}`, () => this.goTo(number, verb)),
      ),
    );
  }

  private goTo(number: number, verb: string): Promise<void> {
    const effect = `Every node serves it within seconds. ${gamesGoOn}`;
    return this.change({ question: `${verb} to version ${number}?`, effect, verb }, "PUT", { number });
  }

  private unpublish(): Promise<void> {
    const effect = `Each node serves the folder of its --game again, or else the built-in game. ${gamesGoOn}`;
    return this.change({ question: "Serve no published version?", effect, verb: "Unpublish" }, "DELETE", {});
  }

  private async change(question: Question, method: string, body: object): Promise<void> {
    const { fields, note } = askWhoAndWhy(this.visit);
    const check = async (): Promise<Child> => {
      const { current } = await this.list();
      if (current === this.shown?.current) return false;
      return current ? `Version ${current} has become the current one.` : "The game has been unpublished.";
    };
    const send = async (): Promise<Child> => {
      await this.visit.api.bytes("current-version", method, { ...body, ...note() });
      return false;
    };
    await confirm(this.visit, question, { check, send, redraw: () => this.draw() }, ...fields);
  }
}

export const versions: Page = {
  name: "versions",
  title: "Versions",
  inMenu: true,
  show: (visit) => new Versions(visit).draw(),
};
