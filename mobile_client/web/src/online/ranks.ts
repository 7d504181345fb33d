import {
  type GetLeaderboardResponse,
  type Leaderboard,
  type LeaderboardEntry,
  LeaderboardKind,
} from "../../generated/match3/v1/api_pb.js";
import { savePlace } from "../saved.js";
import { button, make, setText } from "../screens/page.js";
import { amount, count, describeFailure } from "../screens/wording.js";
import { list, load, showPanel, status } from "./panel.js";
import { ordinal, personRow } from "./people.js";
import type { Scene, Shell } from "./shell.js";

export function nameLeaderboard({ id, kind, title }: Leaderboard): string {
  const subject = id.slice(id.indexOf(".") + 1);
  if (kind === LeaderboardKind.DAILY) return `Daily, ${subject}`;
  if (kind === LeaderboardKind.TIMED) return subject === "all" ? "Timed, all time" : "Timed, this week";
  if (kind === LeaderboardKind.RATING) return subject === "race" ? "Race rating" : "Duel rating";
  return title || subject;
}

/** The leaderboards, one at a time. */
export class Ranks implements Scene {
  private readonly choice = make("select", "field");
  private readonly entries = make("div", "scroller stack");
  private readonly tabs = [false, true].map((around) =>
    button("tab", () => this.show(around), around ? "Around me" : "Top"),
  );
  private around = false;

  /** `wanted` is an id, or the start of one. */
  constructor(
    private readonly shell: Shell,
    wanted = "",
  ) {
    this.choice.setAttribute("aria-label", "Leaderboard");
    this.choice.addEventListener("change", () => this.show(this.around));
    const controls = make("div", "controls");
    showPanel("Ranks", "listing", controls, this.entries);
    void load(
      controls,
      () => shell.api.leaderboards(),
      (boards) => {
        this.offer(boards, wanted);
        return [this.choice, make("div", "tabs", ...this.tabs)];
      },
    );
  }

  leave(): void {
    this.entries.replaceChildren();
  }

  private offer(boards: Leaderboard[], wanted: string): void {
    const levels = Object.assign(make("optgroup", ""), { label: "Levels" });
    for (const board of boards) {
      const isLevel = board.kind === LeaderboardKind.LEVEL;
      const label = `${isLevel ? `${levels.children.length + 1}. ` : ""}${nameLeaderboard(board)}`;
      (isLevel ? levels : this.choice).append(new Option(label, board.id));
    }
    if (levels.hasChildNodes()) this.choice.append(levels);
    const asked = wanted ? boards.find(({ id }) => id.startsWith(wanted)) : undefined;
    const first = asked ?? boards.find(({ mine }) => mine) ?? boards.find(({ players }) => players > 0) ?? boards[0];
    this.choice.value = first?.id ?? "";
    this.show(false);
  }

  private show(around: boolean): void {
    const id = this.choice.value;
    this.around = around;
    savePlace({ screen: "panel", page: "ranks", id });
    this.tabs.forEach((tab, i) => tab.setAttribute("aria-pressed", String(i === Number(around))));
    void load(
      this.entries,
      () => this.shell.api.leaderboard(id, around ? { around: "me" } : {}),
      (page) => this.draw(id, page),
    ).then(() => around && this.entries.querySelector(".mine")?.scrollIntoView({ block: "center" }));
  }

  private draw(id: string, { leaderboard, entries, previous, next }: GetLeaderboardResponse): Node[] {
    if (entries.length === 0) return [status("Nobody is here yet. The first place is free!")];
    const { mine, players = 0 } = leaderboard ?? {};
    const summary = mine?.rank
      ? `You are ${ordinal(mine.rank)} of ${count(players)}`
      : `${amount(players, "player")}. You are not here yet.`;
    const rows = list("Leaderboard", ...this.rowsOf(entries));
    return [status(summary), this.pager(id, "before", previous, rows), rows, this.pager(id, "after", next, rows)];
  }

  private rowsOf(entries: LeaderboardEntry[]): HTMLElement[] {
    return entries.map(({ person, rank, score, provisional }) => {
      const mine = person?.playerId === this.shell.seat.welcome?.playerId;
      return personRow(person, { rank, mine, figure: count(score), below: [provisional ? "Provisional" : ""] });
    });
  }

  /** The button at one end of the list, which is gone once that end is reached. */
  private pager(id: string, side: "before" | "after", firstCursor: string, rows: HTMLElement): HTMLElement {
    let cursor = firstCursor;
    const label = side === "before" ? "Higher" : "More";
    const extend = async (): Promise<void> => {
      more.disabled = true;
      try {
        const page = await this.shell.api.leaderboard(id, { [side]: cursor });
        rows[side === "before" ? "prepend" : "append"](...this.rowsOf(page.entries));
        cursor = side === "before" ? page.previous : page.next;
        setText(more, label);
      } catch (failure) {
        setText(more, describeFailure(failure));
      }
      Object.assign(more, { disabled: false, hidden: cursor === "" });
    };
    const more = button("plain", () => void extend(), label);
    more.hidden = cursor === "";
    return more;
  }
}
