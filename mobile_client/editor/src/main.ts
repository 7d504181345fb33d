// The level editor. The address names the open level, as in #levels/pond.toml, or nothing for the list of all.
import english from "../../shared_web/languages/en.json";
import { StillBoard } from "../../shared_web/src/board/still.js";
import { loadCore } from "../../shared_web/src/core/module.js";
import { game } from "../../shared_web/src/game.js";
import { addMessages } from "../../shared_web/src/text/messages.js";
import { button, element, make, setText } from "../../shared_web/src/ui/page.js";
import { chaptersOf } from "./campaign.js";
import { addressOf, Context } from "./context.js";
import { Engine } from "./engine.js";
import type { Source } from "./files/source.js";
import { Workspace } from "./files/workspace.js";
import { LevelView } from "./level_view.js";
import { firstDraft } from "./new_level.js";
import { Overview } from "./overview.js";
import { conflictNotice, save } from "./saving.js";
import { textAt, textsAt } from "./toml/values.js";
import { box, glyphButton, messageOf, refill } from "./ui/controls.js";

const newsMs = 7000;

const news = element("news", HTMLElement);
let newsTimer: number | undefined;

function tell(text: string): void {
  setText(news, text);
  window.clearTimeout(newsTimer);
  newsTimer = window.setTimeout(() => setText(news, ""), newsMs);
}

/** Such a control has its own use for keys and for the clipboard. */
function takesText({ target }: Event): boolean {
  return target instanceof Element && target.closest("dialog, textarea, input:not([type=checkbox])") !== null;
}

class Editor {
  private readonly workspace: Workspace;
  private readonly levelView: LevelView;
  private readonly overview: Overview;
  private readonly trail = box("trail");
  private readonly state = make("span", "state");
  private readonly undo = glyphButton("Undo", "undo", () => this.reveal(this.workspace.undo()));
  private readonly redo = glyphButton("Redo", "redo", () => this.reveal(this.workspace.redo()));
  private readonly saveButton = button("primary", () => this.save());
  private open: Source | undefined;

  constructor(private readonly context: Context) {
    this.workspace = context.workspace;
    this.levelView = new LevelView(context, tell);
    this.overview = new Overview(context);
    element("top", HTMLElement).append(this.trail, this.state, this.undo, this.redo, this.saveButton);
    this.workspace.onChange = (): void => this.show();
    window.addEventListener("hashchange", () => this.show());
    window.addEventListener("focus", () => void this.workspace.refresh().catch(() => undefined));
    window.addEventListener("keydown", (event) => this.type(event));
    window.addEventListener("beforeunload", (event) => this.workspace.changed.length > 0 && event.preventDefault());
    window.addEventListener("paste", (event) => {
      if (!takesText(event)) this.levelView.paste(event.clipboardData?.getData("text/plain") ?? "");
    });
    window.addEventListener("copy", (event) => {
      if (takesText(event) || !this.open || getSelection()?.isCollapsed === false) return;
      event.clipboardData?.setData("text/plain", this.levelView.copy());
      event.preventDefault();
      tell("Copied the board.");
    });
    this.show();
  }

  private show(): void {
    const { workspace } = this;
    const { levels, changed, place } = workspace;
    const wanted = decodeURIComponent(location.hash.slice(1));
    const file = place?.oneFile ? levels[0] : levels.find(({ path }) => path === wanted);
    const broken =
      file?.problem &&
      box("start", make("p", "problem", `${file.path} must be mended in a text editor first: ${file.problem}`));
    this.open = broken ? undefined : file;
    const view = broken || (file ? this.levelView.root : this.overview.root);
    if (!view.isConnected) element("view", HTMLElement).replaceChildren(view);
    if (this.open) this.levelView.show(this.open);
    else this.levelView.close();
    if (!file) this.overview.show();

    this.drawTrail(file);
    const version = place?.version ? `Version ${place.version}` : "Not published yet";
    setText(
      this.state,
      changed.length > 0
        ? `${changed.length} ${changed.length === 1 ? "file" : "files"} changed`
        : workspace.isOnServer
          ? version
          : "Saved",
    );
    setText(this.saveButton, workspace.isOnServer ? "Publish…" : "Save");
    [this.undo.disabled, this.redo.disabled, this.saveButton.disabled] = [
      !workspace.canUndo,
      !workspace.canRedo,
      changed.length === 0,
    ];
    refill(
      element("notices", HTMLElement),
      ...changed.filter(({ theirs }) => theirs).map((each) => conflictNotice(workspace, each)),
    );
  }

  private drawTrail(file: Source | undefined): void {
    const { game: toml, levels, place } = this.workspace;
    const whole = toml ? game.name : (place?.folder.replace(/^.*\//, "") ?? "");
    const title = file ? textAt(file.data, "name") || file.id : whole;
    const played = chaptersOf(toml?.data).flatMap((chapter) => textsAt(chapter, "levels"));
    const ids = file && played.includes(file.id) ? played : levels.map(({ id }) => id);
    const link = (text: string, href: string): HTMLElement => Object.assign(make("a", "", text), { href });
    const neighbor = (text: string, step: number): HTMLElement | undefined => {
      const id = file && ids[ids.indexOf(file.id) + step];
      const other = levels.find((each) => each.id === id);
      return other && link(text, addressOf(other));
    };
    document.title = `${title} · Level editor`;
    refill(
      this.trail,
      file && !place?.oneFile && link("All levels", "#"),
      make("h1", "", title),
      make("span", "quiet", file?.path ?? place?.folder ?? ""),
      neighbor("‹ Previous", -1),
      neighbor("Next ›", 1),
    );
  }

  /** So that nothing is undone out of sight. */
  private reveal(files: Source[]): void {
    const level = files.find((file) => file !== this.workspace.game && file.exists);
    if (files.length > 0 && !(this.open && files.includes(this.open))) location.hash = level ? addressOf(level) : "";
  }

  private save(): void {
    save(this.context, tell).catch((failure: unknown) => tell(`Not saved: ${messageOf(failure)}`));
  }

  private type(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    if (document.querySelector("dialog") || event.altKey) return;
    if (!event.ctrlKey && !event.metaKey) {
      if (key === "p" && !takesText(event) && !(event.target instanceof HTMLSelectElement)) this.levelView.play();
      return;
    }
    if (key === "s") this.save();
    else if (key === "y" || (key === "z" && event.shiftKey)) this.redo.click();
    else if (key === "z") this.undo.click();
    else return;
    event.preventDefault();
  }
}

async function start(): Promise<void> {
  addMessages(english);
  const workspace = new Workspace();
  const [core, engine, board] = await Promise.all([loadCore(), Engine.load(), StillBoard.load(), workspace.refresh()]);
  for (const file of workspace.awaited) workspace.edit(file, (data) => Object.assign(data, firstDraft));
  workspace.forgetHistory();
  new Editor(new Context(core, engine, workspace, board));
}

window.addEventListener("error", ({ message }) => tell(`Something went wrong: ${message}`));
start().catch((failure: unknown) => setText(element("start", HTMLElement), messageOf(failure)));
