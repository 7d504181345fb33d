import {
  type GetLeaderboardResponse,
  type Leaderboard,
  type LeaderboardEntry,
  LeaderboardKind,
} from "../../../shared_web/generated/match3/v1/api_pb.js";
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { game } from "../../../shared_web/src/game.js";
import { modes, specOf } from "../../../shared_web/src/modes.js";
import { failedWith } from "../../../shared_web/src/net/api.js";
import { savePlace } from "../../../shared_web/src/saved.js";
import { count, day, sentences } from "../../../shared_web/src/text/formats.js";
import { gameText, t } from "../../../shared_web/src/text/messages.js";
import { button, make, setText } from "../../../shared_web/src/ui/page.js";
import { personRow } from "../../../shared_web/src/ui/people.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { entryFlag } from "./blocks.js";
import type { Scene, Context } from "./context.js";
import { explainUnlisted, writePlace } from "./newcomers.js";
import { list, load, showPanel, status } from "./panel.js";

// Older days are opened from History.
const earlierDays = 14;
// A campaign may have thousands, so the list has those that lead up to the player's.
const levelsListed = 40;
const dayMs = 86_400_000;

function hasPassed(time: Leaderboard["ends"]): boolean {
  return time !== undefined && Number(time.seconds) * 1000 <= Date.now();
}

/** The server announces the closing only of a named leaderboard. */
function isFinal({ final, kind, closes }: Leaderboard): boolean {
  return final || (kind !== LeaderboardKind.NAMED && hasPassed(closes));
}

export function nameLeaderboard(board: Leaderboard): string {
  const { id, kind, title } = board;
  const subject = id.slice(id.indexOf(".") + 1);
  if (kind === LeaderboardKind.DAILY) return t("ranks.daily", { day: day(subject) });
  if (kind === LeaderboardKind.RATING) {
    const rated = modes.map(specOf).find(({ leaderboard }) => leaderboard?.("") === id);
    return t("ranks.rating", { mode: rated?.name ?? subject });
  }
  if (kind === LeaderboardKind.NAMED) return gameText("leaderboard", subject) ?? (title || subject);
  if (kind !== LeaderboardKind.TIMED) return title || subject;
  if (subject === "all") return t("ranks.allTime");
  return hasPassed(board.ends)
    ? t("ranks.week", { day: day(Number(board.starts?.seconds) * 1000) })
    : t("ranks.thisWeek");
}

function daysBefore({ starts }: Leaderboard): HTMLOptionElement[] {
  return Array.from({ length: earlierDays }, (_, i) => {
    const date = new Date(Number(starts?.seconds ?? 0) * 1000 - (i + 1) * dayMs).toISOString().slice(0, 10);
    return new Option(t("ranks.daily", { day: day(date) }), `daily.${date}`);
  });
}

function group(label: string, options: HTMLOptionElement[]): HTMLElement[] {
  return options.length > 0 ? [Object.assign(make("optgroup", "", ...options), { label })] : [];
}

function summarize(board: Leaderboard): string {
  const over = board.final || hasPassed(board.ends);
  const state = isFinal(board) ? t("ranks.final") : over ? t("ranks.closing") : "";
  if (board.mine?.rank) return sentences(state, t("ranks.yourPlace", { place: writePlace(board) }));
  if (board.players === 0) return over ? sentences(state, t("ranks.empty")) : t("ranks.emptyYet");
  return sentences(state, t(over ? "ranks.notHere" : "ranks.notHereYet", { count: board.players }));
}

/** The server leaves out an entry that only its owner sees. It is put in once the entries around it are there. */
function withOwnEntry({ leaderboard, entries, previous, next }: GetLeaderboardResponse): LeaderboardEntry[] {
  const mine = leaderboard?.mine;
  if (!mine?.unlisted || !mine.rank) return entries;
  const above = entries.filter(({ score }) => score >= mine.score);
  const below = entries.slice(above.length);
  const isOutside = (above.length === 0 && previous !== "") || (below.length === 0 && next !== "");
  return isOutside ? entries : [...above, mine, ...below];
}

const views = { top: "ranks.top", around: "ranks.aroundMe", friends: "friends.title" } as const;
type View = keyof typeof views;

/** The leaderboards, one at a time. */
export class Ranks implements Scene {
  private readonly choice = make("select", "field");
  private readonly entries = make("div", "scroller stack");
  private readonly tabs = (Object.keys(views) as View[])
    .filter((view) => view !== "friends" || game.hasFriends)
    .map((view) =>
      Object.assign(
        button("tab", () => this.show(view), t(views[view])),
        { value: view },
      ),
    );
  private view: View = "top";
  private levelOptions: HTMLOptionElement[] = [];

  /** `wanted` is an id, or the start of one up to its dot. */
  constructor(
    private readonly context: Context,
    wanted = "",
  ) {
    this.choice.setAttribute("aria-label", t("ranks.leaderboard"));
    this.choice.addEventListener("change", () => this.show(this.view));
    const controls = make("div", "controls");
    showPanel(t("ranks.title"), "listing", controls, this.entries);
    void load(
      controls,
      () => this.fetchChoices(wanted),
      (boards) => {
        this.offer(boards, wanted);
        return [this.choice, make("div", "tabs", ...this.tabs)];
      },
    );
  }

  leave(): void {
    this.entries.replaceChildren();
  }

  /** The list has no past day or week, and only the named leaderboards that the player was lately on. */
  private async fetchChoices(wanted: string): Promise<Leaderboard[]> {
    const first = Math.max(1, this.context.currentLevel() - levelsListed + 1);
    const boards = await this.context.api.leaderboards(first, levelsListed);
    this.levelOptions = boards
      .filter(({ kind }) => kind === LeaderboardKind.LEVEL)
      .map((board, i) => new Option(t("ranks.level", { number: first + i, title: nameLeaderboard(board) }), board.id));
    if (wanted.endsWith(".") || wanted === "" || boards.some(({ id }) => id === wanted)) return boards;
    // A saved place may name one that is gone, which must not keep the player from the others.
    const page = await this.context.api.leaderboard(wanted, {}).catch((failure: unknown) => {
      if (!failedWith(failure, ErrorCode.NOT_FOUND)) throw failure;
    });
    return page?.leaderboard ? [...boards, page.leaderboard] : boards;
  }

  private offer(boards: Leaderboard[], wanted: string): void {
    const today = boards.find(({ kind }) => kind === LeaderboardKind.DAILY);
    const days = today ? daysBefore(today) : [];
    const levels = this.levelOptions;
    const others = boards
      .filter(({ id }) => ![...days, ...levels].some(({ value }) => value === id))
      .map((board) => new Option(nameLeaderboard(board), board.id));
    this.choice.replaceChildren(...others, ...group(t("ranks.earlierDays"), days), ...group(t("ranks.levels"), levels));
    const asked = boards.find(({ id }) => (wanted.endsWith(".") ? id.startsWith(wanted) : id === wanted));
    const first = asked ?? boards.find(({ mine }) => mine) ?? boards.find(({ players }) => players > 0) ?? boards[0];
    this.choice.value = first?.id ?? "";
    this.show("top");
  }

  private show(view: View): void {
    const id = this.choice.value;
    const around = view === "around";
    this.view = view;
    savePlace({ screen: "panel", page: "ranks", id });
    this.tabs.forEach((tab) => tab.setAttribute("aria-pressed", String(tab.value === view)));
    void load(
      this.entries,
      async () => {
        if (view === "friends") return { page: await this.context.social.leaderboard(id), gamesUntilListed: 0 };
        const page = await this.context.api.leaderboard(id, around ? { around: "me" } : {});
        return { page, gamesUntilListed: await this.context.api.gamesUntilListed([page.leaderboard]) };
      },
      ({ page, gamesUntilListed }) => this.draw(page, gamesUntilListed),
    ).then(() => around && this.entries.querySelector(".mine")?.scrollIntoView({ block: "center" }));
  }

  private draw(shown: GetLeaderboardResponse, gamesUntilListed: number): Node[] {
    const board = shown.leaderboard;
    if (!board) return [];
    const rows = list(t("ranks.leaderboard"), ...this.rowsOf(shown));
    const summary = [status(summarize(board)), status(explainUnlisted(board, gamesUntilListed), "bubble")];
    return [...summary, this.pager(shown, "before", rows), rows, this.pager(shown, "after", rows)];
  }

  private rowsOf(shown: GetLeaderboardResponse): HTMLElement[] {
    return withOwnEntry(shown).map(({ person, rank, score, provisional, unlisted }) => {
      const mine = person?.playerId === this.context.seat.welcome?.playerId;
      const below = [unlisted ? t("ranks.unlisted") : provisional ? t("ranks.provisional") : ""];
      const row = personRow(person, { rank, mine, figure: count(score), below });
      row.append(person && !mine ? entryFlag(this.context, person, shown.leaderboard?.id ?? "") : make("i", "flag"));
      return row;
    });
  }

  /** The button at one end of the list, which adds a page to `shown`, and is gone once that end is reached. */
  private pager(shown: GetLeaderboardResponse, side: "before" | "after", rows: HTMLElement): HTMLElement {
    const [label, cursor] =
      side === "before" ? ([t("ranks.higher"), "previous"] as const) : ([t("ranks.more"), "next"] as const);
    const extend = async (): Promise<void> => {
      more.disabled = true;
      try {
        const page = await this.context.api.leaderboard(shown.leaderboard?.id ?? "", { [side]: shown[cursor] });
        shown.entries[side === "before" ? "unshift" : "push"](...page.entries);
        shown[cursor] = page[cursor];
        rows.replaceChildren(...this.rowsOf(shown));
        setText(more, label);
      } catch (failure) {
        setText(more, describeFailure(failure));
      }
      Object.assign(more, { disabled: false, hidden: shown[cursor] === "" });
    };
    const more = button("plain", () => void extend(), label);
    more.hidden = shown[cursor] === "";
    return more;
  }
}
