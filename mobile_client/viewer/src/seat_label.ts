import type { Person } from "../../shared_web/generated/match3/v1/game_pb.js";
import { count } from "../../shared_web/src/text/formats.js";
import { make, setText } from "../../shared_web/src/ui/page.js";
import { avatar, nameTag } from "../../shared_web/src/ui/people.js";

export interface SeatFacts {
  score: number;
  note: string;
  /** Whether it is this seat's move, or its win. */
  lit: boolean;
  away: boolean;
}

/** One seat's name and standing. */
export class SeatLabel {
  readonly root: HTMLElement;
  private readonly score = make("b", "score");
  private readonly note = make("small", "note");

  constructor(person: Person) {
    this.root = make("div", "seat-label", avatar(person), nameTag(person), " ", this.note, " ", this.score);
  }

  show({ score, note, lit, away }: SeatFacts): void {
    setText(this.score, count(score));
    setText(this.note, note);
    this.root.classList.toggle("lit", lit);
    this.root.classList.toggle("away", away);
  }
}
