// All the files, with one history of edits.
import type { ListSourceFilesResponse } from "../../../shared_web/generated/match3/v1/editing_pb.js";
import { same, type Table } from "../toml/values.js";
import { listFiles, type Note, saveFiles, type Stored } from "./api.js";
import { gameToml, Source } from "./source.js";

const mostSteps = 500;
// What is not saved outlives a reload, and a visit to another part of the operations page.
const draftsKey = `drafts of ${location.pathname}${location.search}`;

/** What some files held on the other side of one edit. */
interface Step {
  states: Map<Source, Table | undefined>;
  /** Edits in a row with the same one are undone together, as the cells of a stroke are. */
  series: unknown;
}

export class Workspace {
  place: Omit<ListSourceFilesResponse, "files"> | undefined;
  onChange = (): void => undefined;
  private readonly sources = new Map<string, Source>();
  private done: Step[] = [];
  private undone: Step[] = [];
  /** Listing and saving take turns, or an old list would look like somebody else's change. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor() {
    for (const { stored, edited } of JSON.parse(sessionStorage.getItem(draftsKey) ?? "[]") as Source[]) {
      this.sources.set(stored.path, Object.assign(new Source(stored), { edited }));
    }
  }

  /** Saving publishes a version. */
  get isOnServer(): boolean {
    return !this.place?.folder;
  }

  get game(): Source | undefined {
    const file = this.sources.get(gameToml);
    return file?.exists ? file : undefined;
  }

  get levels(): Source[] {
    const levels = [...this.sources.values()].filter((file) => file.exists && file.path !== gameToml);
    return levels.sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  /** The new file that the editor was asked to open, until it has an edit. */
  get awaited(): Source[] {
    return [...this.sources.values()].filter((file) => !file.exists && file.path !== gameToml);
  }

  get changed(): Source[] {
    return [...this.sources.values()].filter((file) => file.changed);
  }

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  /** A file that is not there yet comes to be with its first edit. */
  at(path: string): Source {
    const file = this.sources.get(path) ?? new Source({ path, text: "", revision: "" });
    this.sources.set(path, file);
    return file;
  }

  edit(file: Source, change: (data: Table) => void, series: unknown = Symbol()): void {
    const data = structuredClone(file.data);
    change(data);
    if (file.problem || (file.exists && same(data, file.data))) return;
    let step = this.done.at(-1);
    if (!step || step.series !== series) this.done.push((step = { states: new Map(), series }));
    if (!step.states.has(file)) step.states.set(file, file.exists ? file.data : undefined);
    if (this.done.length > mostSteps) this.done.shift();
    this.undone = [];
    file.edited = data;
    this.tell();
  }

  forgetHistory(): void {
    [this.done, this.undone] = [[], []];
  }

  /** Both give the files that they changed. */
  undo(): Source[] {
    return this.cross(this.done, this.undone);
  }

  redo(): Source[] {
    return this.cross(this.undone, this.done);
  }

  /** Settles a conflict: the other's text becomes the one that `edited` is saved into, or else all that there is. */
  takeTheirs(file: Source, edited?: Table): void {
    this.replace(file, file.theirs ?? file.stored, edited);
    this.tell();
  }

  /** Takes in what others have stored, except in files that have changes here. */
  refresh(): Promise<void> {
    return this.inTurn(() => this.list());
  }

  save(note: Note): Promise<void> {
    return this.inTurn(async () => {
      const sent = this.changed.map((file): Stored => ({ ...file.stored, text: file.text }));
      try {
        await saveFiles(sent, note);
      } finally {
        // After a failure too: it shows what is in the way, or that only the answer was lost.
        await this.list(sent);
      }
    });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const outcome = this.queue.then(work);
    this.queue = outcome.catch(() => undefined);
    return outcome;
  }

  private async list(sent: Stored[] = []): Promise<void> {
    const { files, ...place } = await listFiles();
    this.place = place;
    const gone = new Set(this.sources.values());
    for (const { path, text, revision, problem } of files) {
      const [file, stored] = [this.at(path), { path, text, revision }];
      if (revision || problem) gone.delete(file);
      else continue;
      const isOurs =
        !problem &&
        (sent.some((each) => each.path === path && each.text === text) || (file.changed && file.text === text));
      if (revision && revision === file.stored.revision) file.theirs = undefined;
      else if (isOurs) file.rebase(stored, file.edited);
      else if (file.changed) file.theirs = stored;
      else this.replace(file, stored, undefined, problem);
    }
    // Saving makes a deleted file anew, if it has changes.
    for (const file of gone) {
      const kept = { ...file.stored, revision: "" };
      if (file.changed) file.rebase(kept, file.edited);
      else if (file.exists) this.replace(file, { ...kept, text: "" });
    }
    this.tell();
  }

  /** An undo would bring back what stood before the other's change, so the file leaves the history. */
  private replace(file: Source, stored: Stored, edited?: Table, problem = ""): void {
    file.rebase(stored, edited, problem);
    const without = (steps: Step[]): Step[] => steps.filter(({ states }) => !states.has(file));
    [this.done, this.undone] = [without(this.done), without(this.undone)];
  }

  private cross(from: Step[], to: Step[]): Source[] {
    const states = from.pop()?.states;
    if (!states) return [];
    for (const [file, data] of states) {
      states.set(file, file.exists ? file.data : undefined);
      file.edited = data;
    }
    to.push({ states, series: Symbol() });
    this.tell();
    return [...states.keys()];
  }

  private tell(): void {
    try {
      sessionStorage.setItem(draftsKey, JSON.stringify(this.changed.map(({ stored, edited }) => ({ stored, edited }))));
    } catch {
      // There is no room, and old drafts would be worse than none. The page still warns before it is left.
      sessionStorage.removeItem(draftsKey);
    }
    this.onChange();
  }
}
