// How hard the open level is, and the moves and stars that would make it as hard as the designer wants.
import type { Level } from "../../../shared_web/generated/match3/v1/replay_pb.js";
import { targetIcon } from "../../../shared_web/src/board/icons.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import { button, make, setText, shape } from "../../../shared_web/src/ui/page.js";
import { nameTarget } from "../../../shared_web/src/ui/wording.js";
import { type Bot, bots, type Report, type Results } from "../engine.js";
import { titleCase } from "../level/catalog.js";
import { box, type Child, messageOf, named, percent, withAttributes } from "../ui/controls.js";
import { Rater } from "./rater.js";

// The first two are those of `match3 level rate`, so their figures end up the same as its.
const games = { random: 1000, greedy: 1000, planner: 200 };
const gamesToTune = { greedy: 400, planner: 100 };
// A bot plays a lost game on for as many moves again, so limits of up to twice this are tried.
const leastMovesToTune = 50;
/** The share of its games that the greedy bot should win. */
const difficulties = { Easy: 0.85, Normal: 0.65, Hard: 0.4, "Very hard": 0.2 };
const botHints: Record<Bot, string> = {
  random: "Plays any legal move",
  greedy: "Plays the move that does most at once",
  planner: "Looks ahead through whole cascades",
};

export interface Rated {
  text: string;
  level: Level;
  theme: Theme;
}

function difficultyOf(wins: number): string {
  const distance = ([, share]: [string, number]): number => Math.abs(share - wins);
  if (wins > 0.97 || wins < 0.05) return wins > 0.5 ? "Hardly ever lost" : "Hardly ever won";
  return Object.entries(difficulties).sort((a, b) => distance(a) - distance(b))[0]?.[0] ?? "";
}

function bar(name: Child, share: number, figure: string, look = ""): HTMLElement {
  const filled = make("i", look);
  filled.style.width = `${100 * share}%`;
  return box("bar", box("", name), make("span", "track", filled), make("b", "", figure));
}

/** The greedy bot's wins against the move limit. */
function curve({ byMoves }: Results, moves: number): Child {
  const shown = byMoves.slice(0, moves ? undefined : byMoves.findIndex((share) => share === byMoves.at(-1)) + 5);
  if (shown.length < 2) return false;
  const [width, height] = [300, 46];
  const x = (limit: number): number => (width * limit) / shown.length;
  const line = shown.map((share, i) => `L${x(i + 1)} ${height * (1 - share)}`).join("");
  const plot = shape(
    "svg",
    {
      class: "curve",
      viewBox: `0 -2 ${width} ${height + 17}`,
      role: "img",
      "aria-label": "The greedy bot's wins by move limit",
    },
    shape("path", { class: "area", d: `M0 ${height}${line}V${height}Z` }),
    shape("text", { x: width - 4, y: height - 5, "text-anchor": "end" }, new Text("Wins by move limit")),
    shape("text", { x: width, y: height + 13, "text-anchor": "end" }, new Text(String(shown.length))),
  );
  if (moves > 0 && moves < shown.length) {
    plot.append(
      shape("path", { class: "limit", d: `M${x(moves)} 0V${height}` }),
      shape("text", { x: x(moves), y: height + 13, "text-anchor": "middle" }, new Text(`${moves} moves`)),
    );
  }
  return plot;
}

export class RatingPanel {
  private readonly verdict = make("span", "verdict");
  private readonly figures = box("figures");
  private readonly progress = withAttributes(make("progress", ""), { "aria-label": "Games played" });
  private readonly outcome = withAttributes(make("p", "quiet"), { role: "status" });
  private readonly tuning = box(
    "tuning",
    make("h3", "", "Set moves and stars for"),
    box(
      "row",
      ...Object.entries(difficulties).map(([name, share]) =>
        Object.assign(
          button("", () => void this.tune(share), name),
          { title: `The greedy bot wins ${percent(share)}` },
        ),
      ),
      Object.assign(
        button("", () => void this.tune(undefined), "Stars only"),
        { title: "Keeps the limit as it is" },
      ),
    ),
    this.outcome,
  );
  readonly root = withAttributes(
    make(
      "section",
      "card rating",
      make("h2", "", "Difficulty", this.verdict),
      this.progress,
      this.figures,
      this.tuning,
    ),
    { "aria-label": "Difficulty" },
  );
  private readonly rater = new Rater();
  private readonly tuner = new Rater();
  private rated: Rated | undefined;
  /** Stands for all that the bots' games depend on. */
  private key = "";

  constructor(private readonly apply: (moves: number | undefined, stars: number[] | undefined) => void) {}

  /** With nothing, the level has mistakes, or none is open. */
  show(rated: Rated | undefined): void {
    this.rated = rated;
    const key = rated ? JSON.stringify({ ...rated.level, goal: { ...rated.level.goal, starScores: [] } }) : "none";
    if (key === this.key) return;
    this.key = key;
    this.tuner.stop();
    setText(this.outcome, "");
    this.tuning.hidden = !rated;
    this.root.setAttribute("aria-busy", String(!!rated));
    this.figures.classList.add("old");
    if (!rated) {
      this.rater.stop();
      return this.say("The bots play once the level has no mistakes.");
    }
    this.rater
      .rate({ text: rated.text, moves: 0, games }, ({ report, done }) => {
        this.progress.value = done;
        this.root.setAttribute("aria-busy", String(done < 1));
        this.draw(report, rated);
      })
      .catch((failure: unknown) => this.say(messageOf(failure)));
  }

  private say(text: string): void {
    setText(this.verdict, "");
    this.figures.classList.remove("old");
    this.figures.replaceChildren(make("p", "quiet", text));
  }

  private draw(report: Report, { level, theme }: Rated): void {
    const { greedy } = report;
    const { targets = [], score = 0 } = level.goal ?? {};
    if (!greedy) return;
    const botRow = (bot: Bot): Child => {
      const { wins = 0, games: played = 0, interval: [low, high] = [0, 1] } = report[bot] ?? {};
      const title = `${botHints[bot]}. ${played} games; 95% sure between ${percent(low)} and ${percent(high)}.`;
      return Object.assign(bar(`${titleCase(bot)} bot`, wins, played ? percent(wins) : "…", bot), { title });
    };
    const losses = Object.entries(greedy.losses)
      .filter(([, share]) => share > 0)
      .sort((a, b) => b[1] - a[1]);
    const shortfalls = greedy.shortfalls.map(([share, left], place) => {
      const target = targets[place];
      const name = target ? nameTarget(target, level, Math.round(left)) : "points";
      const icon = target ? targetIcon(theme, target, level, 20) : "★";
      return (
        share > 0 &&
        named(
          `${name} left in ${percent(share)} of the games`,
          withAttributes(
            bar(box("row", icon, `${left.toFixed(left < 10 ? 1 : 0)} short`), share, percent(share), "lost"),
            { role: "img" },
          ),
        )
      );
    });
    setText(this.verdict, targets.length > 0 || score > 0 ? difficultyOf(greedy.wins) : "No goal");
    this.figures.classList.remove("old");
    this.figures.replaceChildren(
      box(
        "",
        ...bots.map(botRow),
        curve(greedy, level.allowance?.moves ?? 0),
        losses.length > 0 && make("h3", "", "How the greedy bot lost"),
        ...losses.map(([way, share]) => bar(titleCase(way.replaceAll("_", " ")), share, percent(share), "lost")),
        ...shortfalls,
      ),
    );
  }

  private async tune(share: number | undefined): Promise<void> {
    const { rated } = this;
    if (!rated) return;
    const play = (moves: number, amounts: Partial<typeof games>): Promise<Report | undefined> =>
      this.tuner.rate({ text: rated.text, moves, games: amounts });
    try {
      setText(this.outcome, "The bots are trying it…");
      let moves = 0;
      if (share !== undefined) {
        const limit = Math.max(rated.level.allowance?.moves ?? 0, leastMovesToTune);
        const { byMoves } = (await play(limit, { greedy: gamesToTune.greedy }))?.greedy ?? {};
        if (!byMoves) return;
        if (byMoves.length === 0) return setText(this.outcome, "Give the level a goal first.");
        moves = byMoves.findIndex((wins) => wins >= share) + 1;
        if (moves === 0) {
          return setText(
            this.outcome,
            `Even with ${byMoves.length} moves, the greedy bot wins only ${percent(byMoves.at(-1) ?? 0)}.`,
          );
        }
      }
      const report = await play(moves, gamesToTune);
      if (!report) return;
      this.apply(moves || undefined, report.stars);
      const stars = report.stars ? `stars at ${report.stars.join(", ")}` : "no stars, since the planner won no game";
      setText(this.outcome, moves ? `Set ${moves} moves, and ${stars}.` : `Set ${stars}.`);
    } catch (failure) {
      setText(this.outcome, messageOf(failure));
    }
  }
}
