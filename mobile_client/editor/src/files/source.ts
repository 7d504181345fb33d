// One file: as it is stored, and as the designer has it.
import { type Layout, readToml, rewrite } from "../toml/rewrite.js";
import { same, type Table } from "../toml/values.js";
import type { Stored } from "./api.js";

export const gameToml = "game.toml";

const layouts: Record<"level" | "game", Layout> = {
  level: {
    order: (
      "name tip theme tile rules_version width height colors deal specials tap gravity exits moves seconds goal " +
      "stars move_bonus finale boosters spawn refill touch board"
    ).split(" "),
    sections: ["blocks", "floors", "covers", "spawners"],
  },
  game: { order: [], sections: ["chapters", "practice"] },
};

export class Source {
  /** Set once it has been edited. Tables here are never changed in place. */
  edited: Table | undefined;
  /** What somebody else has stored since, while this has changes of its own. */
  theirs: Stored | undefined;
  private parsed: { saved: Table; problem: string } | undefined;
  private written: { data: Table; text: string } | undefined;

  constructor(
    public stored: Stored,
    private unreadable = "",
  ) {}

  get path(): string {
    return this.stored.path;
  }

  get id(): string {
    return this.path.replace(/^.*\/|\.toml$/gi, "");
  }

  get exists(): boolean {
    return this.stored.revision !== "" || this.edited !== undefined || this.unreadable !== "";
  }

  /** Why it cannot be edited, if it cannot. */
  get problem(): string {
    return this.unreadable || this.parse().problem;
  }

  get saved(): Table {
    return this.parse().saved;
  }

  get data(): Table {
    return this.edited ?? this.saved;
  }

  get changed(): boolean {
    return this.edited !== undefined && (this.stored.revision === "" || !same(this.edited, this.saved));
  }

  /** What saving would write. It is made from the stored text each time, so an edit that is taken back leaves no trace. */
  get text(): string {
    const { edited } = this;
    if (!edited) return this.stored.text;
    if (this.written?.data !== edited) {
      this.written = {
        data: edited,
        text: rewrite(this.stored.text, edited, layouts[this.path === gameToml ? "game" : "level"]),
      };
    }
    return this.written.text;
  }

  /** From now on, edits are made to this text. */
  rebase(stored: Stored, edited: Table | undefined, unreadable = ""): void {
    [this.stored, this.edited, this.unreadable] = [stored, edited, unreadable];
    this.parsed = this.written = this.theirs = undefined;
  }

  // A game may have ten thousand levels, of which few are looked at.
  private parse(): { saved: Table; problem: string } {
    try {
      return (this.parsed ??= { saved: readToml(this.stored.text), problem: "" });
    } catch (failure) {
      const { lineNumber = 1, message } = failure as Error & { lineNumber?: number };
      return (this.parsed = { saved: {}, problem: `line ${lineNumber} is not TOML: ${message}` });
    }
  }
}
