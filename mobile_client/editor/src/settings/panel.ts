// All of a level's settings but its board.
import { themeNames } from "../../../shared_web/src/board/theme.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { titleCase } from "../level/catalog.js";
import { box, field, refill } from "../ui/controls.js";
import { goal } from "./goal.js";
import { ownBlocks, ownLayers } from "./kinds.js";
import type { Section, Subject } from "./section.js";
import { firstPieces, pieces, spawners } from "./supply.js";

const look: Section = {
  title: "Name and look",
  contents: ({ form, tiles }) => [
    field("Name", form.text(["name"], "The level's id")),
    field("Tip", form.text(["tip"], "Shown before the level starts", 2)),
    box(
      "fields",
      field(
        "Theme",
        form.choice(["theme"], [["", "Its chapter's"], ...themeNames.map((name) => [name, name] as const)]),
      ),
      field(
        "Tiles",
        form.choice(
          ["tile"],
          [...new Set(["checker", ...tiles])].map((name) => [name, name]),
        ),
      ),
    ),
  ],
};

const boosters: Section = {
  title: "Boosters in every game",
  contents: ({ form }) => [
    box(
      "fields three",
      ...["hammer", "row", "column", "free_swap", "shuffle", "extra_moves", "starting_specials"].map((key) =>
        field(titleCase(key.replace("_", " ")), form.number(["boosters", key], { least: 0, most: 99, usual: 0 })),
      ),
    ),
  ],
};

const touches = { swipe_distance: 0.3, swipe_diagonal: 0.45, swipe_straight: 0.15, tap_reach: 0.45 };

const clients: Section = {
  title: "Touch and clients",
  contents: ({ form }) => [
    box(
      "fields",
      ...Object.entries(touches).map(([key, usual]) =>
        field(titleCase(key.replace("_", " ")), form.number(["touch", key], { least: 0, most: 1, step: 0.01, usual })),
      ),
    ),
    field(
      "Rules version",
      form.choice(
        ["rules_version"],
        [
          ["", "The earliest that can play it"],
          ["1", "1, which every client can show"],
          ["2", "2"],
        ],
        Number,
      ),
    ),
  ],
};

export class SettingsPanel {
  private readonly sections = [goal, look, pieces, spawners, boosters, firstPieces, ownBlocks, ownLayers, clients].map(
    (section) => {
      const body = box("contents");
      const root = Object.assign(make("details", "card", make("summary", "", section.title), body), {
        open: !!section.startsOpen,
      });
      // What is folded away is made only when it is opened.
      const draw = (): void => refill(body, ...(root.open && this.subject ? section.contents(this.subject) : []));
      root.addEventListener("toggle", draw);
      return { root, draw };
    },
  );
  readonly root = box("settings", ...this.sections.map(({ root }) => root));
  private subject: Subject | undefined;

  /** The section that holds `typedIn` stays as it is. */
  show(subject: Subject, typedIn?: HTMLElement): void {
    this.subject = subject;
    for (const { root, draw } of this.sections) if (!typedIn || !root.contains(typedIn)) draw();
  }
}
