// All the levels, and for a game their chapters.
import { loadTheme, themeNames } from "../../shared_web/src/board/theme.js";
import { button, make, setText } from "../../shared_web/src/ui/page.js";
import { chaptersOf, chapterWith, mistakeIn, moveLevel, themeOf } from "./campaign.js";
import { addressOf, type Context } from "./context.js";
import type { Source } from "./files/source.js";
import { readGrid } from "./level/board_text.js";
import { askForNewLevel } from "./new_level.js";
import { Rater } from "./rating/rater.js";
import { Form } from "./settings/form.js";
import { put, type Table, textAt, textsAt } from "./toml/values.js";
import {
  box,
  type Child,
  field,
  glyphButton,
  menu,
  named,
  type Options,
  percent,
  refill,
  withAttributes,
} from "./ui/controls.js";

const thumbnailPixels = 116;
const gamesForCard = 200;

/** What takes time to find out about a level, and so is found out only once its card is in sight. */
interface Glance {
  /** The file's text and theme that it is of. */
  of: string;
  picture: HTMLElement;
  wins: HTMLElement;
}

export class Overview {
  readonly root = box("overview");
  private readonly glances = new Map<Source, Glance>();
  private readonly rater = new Rater();
  private readonly waiting = new Map<Element, () => Promise<void>>();
  private readonly sight = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting))
      void this.waiting.get(target)?.().catch(reportError);
  });
  private ratings: Promise<unknown> = Promise.resolve();
  private dragged = "";
  private isTyping = false;

  constructor(private readonly context: Context) {}

  show(): void {
    if (this.isTyping) return;
    const { game, levels, place } = this.context.workspace;
    const byId = new Map(levels.map((file) => [file.id, file]));
    const chapters = chaptersOf(game?.data);
    const listed = new Set(chapters.flatMap((chapter) => textsAt(chapter, "levels")));
    const others = levels.filter(({ id }) => !listed.has(id));
    this.sight.disconnect();
    this.waiting.clear();
    let number = 0;
    const cards = (ids: string[], chapter: number): HTMLElement[] =>
      ids.map((id) => this.card(id, byId.get(id), chapter, ++number));
    const addChapter = (data: Table): void =>
      void (data.chapters = [...chaptersOf(data), { name: `Chapter ${chapters.length + 1}`, levels: [] }]);
    refill(
      this.root,
      !!game?.problem && make("p", "problem", `game.toml cannot be edited here: ${game.problem}`),
      ...chapters.map((chapter, at) =>
        this.shelf(at, this.chapterHead(chapter, at), cards(textsAt(chapter, "levels"), at)),
      ),
      game &&
        box(
          "row",
          button("", () => this.edit(addChapter), "Add a chapter"),
        ),
      this.shelf(
        undefined,
        [make("h2", "grow", game ? "Not in the campaign" : "Levels")],
        others.map((file) => this.card(file.id, file)),
        !place?.oneFile,
      ),
    );
  }

  private edit(change: (game: Table) => void, typedIn?: HTMLElement): void {
    const { workspace } = this.context;
    this.isTyping = typedIn !== undefined;
    if (workspace.game) workspace.edit(workspace.game, change, typedIn);
    this.isTyping = false;
  }

  private shelf(chapter: number | undefined, head: Child[], cards: HTMLElement[], mayAdd = true): HTMLElement {
    const add = button("", () => askForNewLevel(this.context.workspace, { chapter }), "New level…");
    const list = make("ol", "cards", ...cards, make("li", "end"));
    const shelf = make("section", "card shelf", box("row head", ...head, mayAdd && add), list);
    const unmark = (): void => this.root.querySelector(".target")?.classList.remove("target");
    // It goes before the card that the pointer is on the first half of.
    const targetOf = ({ target, clientX }: DragEvent): HTMLElement => {
      const card = (target as Element).closest("li");
      const { left = 0, width = 0 } = card?.getBoundingClientRect() ?? {};
      return ((clientX > left + width / 2 ? card?.nextElementSibling : card) ??
        list.lastElementChild ??
        list) as HTMLElement;
    };
    shelf.addEventListener("dragover", (event) => {
      if (!this.dragged) return;
      event.preventDefault();
      unmark();
      targetOf(event).classList.add("target");
    });
    shelf.addEventListener("dragend", unmark);
    shelf.addEventListener("drop", (event) => {
      event.preventDefault();
      const [id, before] = [this.dragged, targetOf(event).dataset.id];
      this.dragged = "";
      unmark();
      if (id && id !== before) this.edit((game) => moveLevel(game, id, chapter, before));
    });
    return shelf;
  }

  private chapterHead(chapter: Table, at: number): Child[] {
    const problem = withAttributes(make("p", "problem grow"), { role: "status" });
    const check = (): void => setText(problem, mistakeIn(this.context.workspace.game?.data ?? {}, at));
    const form = new Form(chapter, (change, typedIn) => {
      this.edit((game) => change(chaptersOf(game)[at] ?? {}), typedIn);
      check();
    });
    const rearrange = (to: number | undefined): void =>
      this.edit((game) => {
        const chapters = chaptersOf(game);
        const moved = chapters.splice(at, 1);
        if (to !== undefined) chapters.splice(Math.max(to, 0), 0, ...moved);
        game.chapters = chapters;
      });
    const name = textAt(chapter, "name");
    const remove = glyphButton(`Remove the chapter ${name}, but not its levels`, "remove", () => rearrange(undefined));
    remove.disabled = chaptersOf(this.context.workspace.game?.data).length === 1;
    check();
    return [
      field(`Chapter ${at + 1}`, form.text(["name"], "Its name")),
      field("Stars to enter", form.number(["gate"], { least: 0, most: 1_000_000, usual: 0 })),
      field(
        "Theme",
        form.choice(["theme"], [["", "The main one"], ...themeNames.map((theme) => [theme, theme] as const)]),
      ),
      problem,
      glyphButton(`Move ${name} up`, "up", () => rearrange(at - 1)),
      glyphButton(`Move ${name} down`, "down", () => rearrange(at + 1)),
      remove,
    ];
  }

  private card(id: string, file: Source | undefined, chapter?: number, number?: number): HTMLElement {
    const { game } = this.context.workspace;
    const title = make("b", "", `${number ? `${number}. ` : ""}${id}`);
    const card = withAttributes(make("li", file?.changed ? "level changed" : "level"), {
      "data-id": id,
      draggable: !!game,
    });
    card.addEventListener("dragstart", ({ dataTransfer }) =>
      dataTransfer?.setData("text/plain", (this.dragged = game ? id : "")),
    );
    card.addEventListener("dragend", () => (this.dragged = ""));
    const link =
      file && Object.assign(make("a", "", box("thumbnail"), title), { href: addressOf(file), draggable: false });
    const foot = box("row", box("grow", !file && "No such level"), this.actions(id, file, chapter));
    card.append(link ?? title, foot);
    if (!file) return card;
    this.waiting.set(card, async () => {
      this.sight.unobserve(card);
      setText(title, `${number ? `${number}. ` : ""}${textAt(file.data, "name") || id}`);
      const { picture, wins } = await this.glance(file);
      link?.firstElementChild?.replaceChildren(picture);
      foot.firstElementChild?.replaceChildren(wins);
    });
    this.sight.observe(card);
    return card;
  }

  /** All that dragging does can be done from here too. */
  private actions(id: string, file: Source | undefined, chapter: number | undefined): HTMLElement {
    const { workspace } = this.context;
    const actions = new Map<string, () => void>();
    const list = named(
      `Arrange ${id}`,
      menu("⋯", [], (name) => actions.get(name)?.()),
    );
    const fill = (): void => {
      const game = workspace.game?.data;
      const move = (to: number | undefined, before?: string) => (): void =>
        this.edit((data) => moveLevel(data, id, to, before));
      const siblings = textsAt(chapterWith(game, id), "levels");
      const place = siblings.indexOf(id);
      if (place > 0) actions.set("Move earlier", move(chapter, siblings[place - 1]));
      if (place >= 0 && place < siblings.length - 1) actions.set("Move later", move(chapter, siblings[place + 2]));
      chaptersOf(game).forEach(
        (each, to) => to !== chapter && actions.set(`Move to ${to + 1}. ${textAt(each, "name")}`, move(to)),
      );
      if (chapter !== undefined) actions.set("Take out of the campaign", move(undefined));
      const practice = textsAt(game, "practice", "levels");
      const others = practice.filter((each) => each !== id);
      const offer = (levels: string[]) => (): void =>
        this.edit((data) => put(data, ["practice", "levels"], levels.length > 0 ? levels : undefined));
      if (game && practice.includes(id)) actions.set("Take off the practice list", offer(others));
      else if (game && file) actions.set("Put on the practice list", offer([...others, id]));
      if (file && !file.problem && !workspace.place?.oneFile)
        actions.set("Make a copy…", () => askForNewLevel(workspace, { chapter, like: file }));
      const options: Options = [...actions.keys()].map((name) => [name, name]);
      list.append(...options.map(([value, label]) => new Option(label, value)));
    };
    // With hundreds of chapters, every card's list would be long.
    for (const event of ["focus", "pointerdown"]) list.addEventListener(event, () => list.length === 1 && fill());
    return list;
  }

  private async glance(file: Source): Promise<Glance> {
    const { context } = this;
    const name = themeOf(context.workspace.game?.data, file.id, file.data);
    const of = `${name}\n${file.text}`;
    const known = this.glances.get(file);
    if (known?.of === of) return known;
    const look = context.lookOf(file, await loadTheme(name));
    const picture = context.stills.thumbnail(readGrid(file.data, look.catalog), look, thumbnailPixels);
    const glance = { of, picture, wins: make("span", "quiet") };
    this.glances.set(file, glance);
    if (context.check(file).some(({ warning }) => !warning))
      return Object.assign(glance, { wins: make("span", "problem", "Has mistakes") });
    const rate = async (): Promise<void> => {
      // The level view's own rating should have the processor.
      if (!this.root.isConnected) return void this.glances.delete(file);
      const { greedy } = (await this.rater.rate({ text: file.text, moves: 0, games: { greedy: gamesForCard } })) ?? {};
      if (greedy) setText(glance.wins, `${percent(greedy.wins)} wins`);
      glance.wins.title = `Of ${gamesForCard} games by the greedy bot`;
    };
    this.ratings = this.ratings.then(rate).catch(reportError);
    return glance;
  }
}
