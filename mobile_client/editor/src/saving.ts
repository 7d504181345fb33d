// Saving, and what to do when somebody else has changed a file first.
import { button, make } from "../../shared_web/src/ui/page.js";
import { chaptersOf, mistakeIn } from "./campaign.js";
import type { Context } from "./context.js";
import { merge } from "./files/merge.js";
import { Source } from "./files/source.js";
import type { Workspace } from "./files/workspace.js";
import { askForNewLevel } from "./new_level.js";
import { ask, box, field, textInput } from "./ui/controls.js";

// The operations page remembers the name there too.
const nameKey = "staff-name";
// That page says who has signed in, if it is a member of staff. The server goes by their token all the same.
const login = new URLSearchParams(location.search).get("by") ?? "";

export function conflictNotice(workspace: Workspace, file: Source): HTMLElement {
  const theirs = new Source(file.theirs ?? file.stored);
  const merged = theirs.problem ? undefined : merge(file.saved, file.data, theirs.data);
  const drop = (): void => workspace.takeTheirs(file);
  const mayCopy = file !== workspace.game && !workspace.place?.oneFile;
  return box(
    "notice",
    make(
      "p",
      "grow",
      make("b", "", file.path),
      ` was changed elsewhere, so your changes to it have not been saved.${merged ? "" : " Some of them are to the same things."}`,
    ),
    merged && button("primary", () => workspace.takeTheirs(file, merged), "Combine both"),
    mayCopy && button("", () => askForNewLevel(workspace, { like: file, then: drop }), "Keep mine as a copy…"),
    button("", drop, "Drop my changes"),
  );
}

function filesWithMistakes(context: Context): string[] {
  const { changed, game } = context.workspace;
  const isWrong = (file: Source): boolean =>
    file === game
      ? chaptersOf(file.data).some((_, place) => mistakeIn(file.data, place))
      : context.check(file).some(({ warning }) => !warning);
  return changed.filter(isWrong).map(({ path }) => path);
}

/** On a server it first asks why. `tell` is given the outcome. */
export async function save(context: Context, tell: (news: string) => void): Promise<void> {
  const { workspace } = context;
  const { changed } = workspace;
  const wrong = filesWithMistakes(context).join(", ");
  if (changed.length === 0) return;
  if (changed.some(({ theirs }) => theirs)) return tell("First settle what was changed elsewhere.");
  if (!workspace.isOnServer) {
    await workspace.save({});
    return tell(wrong ? `Saved, but a server will not take ${wrong} until the mistakes are mended.` : "Saved.");
  }
  if (wrong) return tell(`Mend the mistakes in ${wrong} first.`);

  const by = textInput({ required: "", maxlength: 100, value: login || (localStorage.getItem(nameKey) ?? "") });
  const reason = textInput({ required: "", maxlength: 1000, ...(by.value ? { autofocus: "" } : {}) });
  const publish = async (): Promise<void> => {
    if (!login) localStorage.setItem(nameKey, by.value);
    await workspace.save({ by: by.value.trim(), reason: reason.value.trim() });
    tell(`Published as version ${workspace.place?.version}.`);
  };
  const first = " From then on, every node serves the published version in place of its own game.";
  ask(
    "Publish a version",
    "Publish",
    publish,
    make(
      "p",
      "",
      `Players get these at once. Games in progress keep their levels.${workspace.place?.version ? "" : first}`,
    ),
    make("ul", "paths", ...changed.map(({ path }) => make("li", "", path))),
    !login && field("Your name", by),
    field("What has changed", reason),
  );
}
