import type { Rival } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import { count } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { make, setText } from "../../../shared_web/src/ui/page.js";
import { avatar, nameTag } from "../../../shared_web/src/ui/people.js";

// Below this score the bars stay short, so that the first match does not fill one.
const shortestTrack = 500;

interface Lane {
  root: HTMLElement;
  rank: HTMLElement;
  fill: HTMLElement;
  score: HTMLElement;
}

/** A place is one more than the number of seats ahead. Whoever has forfeited is behind all who have not. */
function placesOf(seats: Rival[], scores: number[]): number[] {
  const worths = seats.map(({ forfeited }, seat) => (forfeited ? -1 : (scores[seat] ?? 0)));
  return worths.map((own) => 1 + worths.filter((other) => other > own).length);
}

/** A race's live scores, as bars that overtake each other. */
export class Lanes {
  readonly root = make("ol", "lanes");
  private lanes: Lane[] = [];

  /** With more seats than `rows`, the leaders are shown, and the player. */
  constructor(private readonly rows: number) {
    this.root.setAttribute("aria-label", t("race.scores"));
  }

  /** The player's own score follows their board, and not the server's news. */
  show(seats: Rival[], me = -1, myScore = 0): void {
    if (this.lanes.length !== seats.length) this.build(seats, me);
    const scores = seats.map(({ score }, seat) => (seat === me ? myScore : score));
    const places = placesOf(seats, scores);
    const order = [...seats.keys()].sort(
      (a, b) => (places[a] ?? 0) - (places[b] ?? 0) || Number(b === me) - Number(a === me),
    );
    const shown = order.slice(0, this.rows);
    if (me >= 0 && !shown.includes(me)) shown[this.rows - 1] = me;
    const track = Math.max(shortestTrack, ...scores);
    this.lanes.forEach(({ root, rank, fill, score }, seat) => {
      const row = shown.indexOf(seat);
      if (root.hidden !== row < 0) root.hidden = row < 0;
      root.style.transform = `translateY(${100 * row}%)`;
      root.classList.toggle("gone", Boolean(seats[seat]?.forfeited || seats[seat]?.graceLeftMs));
      fill.style.transform = `scaleX(${(scores[seat] ?? 0) / track})`;
      setText(rank, String(places[seat]));
      setText(score, count(scores[seat] ?? 0));
    });
  }

  private build(seats: Rival[], me: number): void {
    this.lanes = seats.map(({ person }, seat) => {
      const [rank, fill, score] = [make("b", "place"), make("i", ""), make("b", "amount")];
      const bar = make(
        "span",
        "lane",
        fill,
        avatar(person),
        seat === me ? make("span", "who", t("person.you")) : nameTag(person),
        " ",
        score,
      );
      return { root: make("li", seat === me ? "mine" : "", rank, " ", bar), rank, fill, score };
    });
    this.root.style.setProperty("--rows", String(Math.min(this.rows, seats.length)));
    this.root.replaceChildren(...this.lanes.map(({ root }) => root));
  }
}
