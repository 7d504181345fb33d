// Taking a decision, undoing one, and the log of both.
import { route } from "./api.js";
import { type Deed, wording } from "./deeds.js";
import { confirm } from "./dialog.js";
import { type Child, make } from "./dom.js";
import type { Visit } from "./page.js";
import { badge, idLink, paged, playerLink, theirs } from "./parts.js";
import { type StaffAction, type ActionKind, ListActionsResponseSchema } from "./schema.js";
import { moment } from "./words.js";

// The server's limits, which it counts in bytes.
const maxNameLength = 100;
const maxReasonLength = 1000;
const nameKey = "staff-name";

export type Subject = { playerId: string } | { gameId: string };

/** Asks who and why, and sends that. False if nothing was sent. */
function ask(visit: Visit, deed: Deed, send: (note: object) => Promise<unknown>): Promise<boolean> {
  const field = (most: number): HTMLInputElement => make("input", { required: "", maxlength: String(most) });
  const [by, reason] = [field(maxNameLength), field(maxReasonLength)];
  by.value = localStorage.getItem(nameKey) ?? "";
  (by.value ? reason : by).autofocus = true;
  const sendNote = (): Promise<unknown> => {
    localStorage.setItem(nameKey, by.value);
    return send({ by: by.value.trim(), reason: reason.value.trim() });
  };
  return confirm(visit, deed, sendNote, make("label", {}, "Your name", by), make("label", {}, "Reason", reason));
}

/** The decisions of one page, which `redraw` shows afresh after each. */
export class Decisions {
  constructor(
    private readonly visit: Visit,
    private readonly redraw: () => Promise<unknown>,
  ) {}

  async standing(subject: Subject): Promise<StaffAction[]> {
    return (await this.visit.api.ask(ListActionsResponseSchema, `actions?standing=true&${filterFor(subject)}`)).actions;
  }

  take(kind: ActionKind, subject: Subject, look = ""): Child {
    const requestKey = crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "_");
    const send = (note: object): Promise<Blob> =>
      this.visit.api.bytes("actions", "POST", { kind, ...subject, ...note, requestKey });
    return this.button(wording[kind]?.take, send, look);
  }

  undo(action: StaffAction, label?: string): Child {
    const deed = wording[action.kind]?.undo;
    const send = (note: object): Promise<Blob> =>
      this.visit.api.bytes(route`actions/${action.actionId}/undo`, "POST", note);
    return this.button(deed && { ...deed, label: label ?? deed.label }, send);
  }

  /** The button that takes the decision, or undoes it if it stands. */
  toggle(kind: ActionKind, subject: Subject, standing: StaffAction[], look = ""): Child {
    const action = standing.find((each) => each.kind === kind);
    return action ? this.undo(action) : this.take(kind, subject, look);
  }

  /** Newest first: those about the subject, or all. */
  log(subject?: Subject): Promise<HTMLElement> {
    return paged<StaffAction>(
      this.visit,
      "Older decisions",
      async (before) => {
        const path = route`actions?before=${before}` + (subject ? `&${filterFor(subject)}` : "");
        const { actions, next } = await this.visit.api.ask(ListActionsResponseSchema, path);
        return [actions, next];
      },
      (actions) =>
        actions.length === 0
          ? make("p", { class: "quiet" }, "Nothing has been decided.")
          : make("ol", { class: "log" }, ...actions.map((action) => this.line(action, !subject))),
    );
  }

  private line(action: StaffAction, withSubject: boolean): HTMLElement {
    const done = wording[action.kind]?.done ?? `Action ${action.kind}`;
    const subject = action.gameId ? idLink("game", action.gameId) : playerLink(action);
    const text = make(
      "div",
      {},
      make("p", {}, make("b", {}, action.undoes ? `Undid “${done}”` : done), " ", withSubject && subject),
      action.reason !== "" && make("p", {}, theirs(action.reason)),
      make("p", { class: "quiet" }, action.by ? theirs(action.by) : "No name given", `, ${moment(action.time)}`),
    );
    return make(
      "li",
      { tabindex: "-1" },
      text,
      action.undoneBy ? badge("undone", "plain") : !action.undoes && this.undo(action, "Undo"),
    );
  }

  private button(deed: Deed | undefined, send: (note: object) => Promise<unknown>, look = ""): Child {
    const work = async (asked: Deed): Promise<void> => {
      if (!(await ask(this.visit, asked, send))) return;
      await this.redraw();
      // The button that had the focus is gone, and the newest line says what happened.
      this.visit.content.querySelector<HTMLElement>(".log li")?.focus({ preventScroll: true });
    };
    return deed && this.visit.button(deed.label, () => work(deed), look);
  }
}

function filterFor(subject: Subject): string {
  return "gameId" in subject ? route`game=${subject.gameId}` : route`player=${subject.playerId}`;
}
