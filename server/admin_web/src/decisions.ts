// Taking a decision, undoing one, and the log of both.
import { route } from "./api.js";
import { askBanTerms, describeBan } from "./ban_terms.js";
import { type DecisionText, decisionTexts } from "./decision_texts.js";
import { confirm, type News } from "./dialog.js";
import { type Child, make } from "./dom.js";
import { address, type Visit } from "./page.js";
import { badge, idLink, paged, playerLink, userText } from "./parts.js";
import { type StaffAction, ActionKind, ListActionsResponseSchema, Scope, StaffActionSchema } from "./schema.js";
import { moment } from "./words.js";

// The server's limits, which it counts in bytes.
const maxNameLength = 100;
const maxReasonLength = 1000;
const nameKey = "staff-name";

export type Subject = { playerId: string } | { gameId: string };

interface Note {
  by: string;
  reason: string;
}

/** The fields of a dialog whose outcome goes in the log. `note` reads them, and keeps the name for the next time. */
export function askWhoAndWhy({ api }: Visit): { fields: HTMLElement[]; note: () => Note } {
  const field = (most: number): HTMLInputElement => make("input", { required: "", maxlength: String(most) });
  const [by, reason] = [field(maxNameLength), field(maxReasonLength)];
  const login = api.caller.member?.login;
  if (login) {
    reason.autofocus = true;
    return { fields: [make("label", {}, "Reason", reason)], note: () => ({ by: login, reason: reason.value.trim() }) };
  }
  by.value = localStorage.getItem(nameKey) ?? "";
  (by.value ? reason : by).autofocus = true;
  const note = (): Note => {
    localStorage.setItem(nameKey, by.value);
    return { by: by.value.trim(), reason: reason.value.trim() };
  };
  return { fields: [make("label", {}, "Your name", by), make("label", {}, "Reason", reason)], note };
}

/** The decisions of one drawing of a page. */
export class Decisions {
  /** The id of the newest line that the page shows about each player or game. */
  private readonly newestShown = new Map<string, string>();

  /** `checkSubject` looks for news of the player or game that is not in the log. */
  constructor(
    private readonly visit: Visit,
    private readonly redraw: () => Promise<unknown>,
    private readonly checkSubject?: () => Promise<News>,
  ) {}

  /** Ask after `log`, so that no button can be older than the line that it is checked against. */
  standing(subject: Subject): Promise<StaffAction[]> {
    return this.list(`standing=true&${filterFor(subject)}`);
  }

  take(kind: ActionKind, subject: Subject, look = "", label?: string): Child {
    const requestKey = crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "_");
    const send = (note: Note): Promise<StaffAction> =>
      this.visit.api.ask(StaffActionSchema, "actions", "POST", { kind, ...subject, ...note, requestKey });
    const text = decisionTexts[kind]?.take;
    const more = kind === ActionKind.BAN ? askBanTerms : undefined;
    return this.button(text && { ...text, label: label ?? text.label, more }, subject, send, look);
  }

  /** It has a route of its own, since support may do it too. */
  clearName(subject: { playerId: string }): Child {
    const send = async (note: Note): Promise<undefined> =>
      void (await this.visit.api.bytes(route`players/${subject.playerId}/name`, "DELETE", note));
    const text = decisionTexts[ActionKind.CLEAR_NAME]?.take;
    return (
      this.visit.api.may(Scope.NAMES) && text && this.visit.button(text.label, () => this.ask(text, subject, send))
    );
  }

  undo(action: StaffAction, label?: string): Child {
    const text = decisionTexts[action.kind]?.undo;
    const send = (note: Note): Promise<StaffAction> =>
      this.visit.api.ask(StaffActionSchema, route`actions/${action.actionId}/undo`, "POST", note);
    return this.button(text && { ...text, label: label ?? text.label }, subjectOf(action), send);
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
        for (const action of actions) {
          const id = idOf(subjectOf(action));
          if (!this.newestShown.has(id)) this.newestShown.set(id, action.actionId);
        }
        return [actions, next];
      },
      (actions) =>
        actions.length === 0
          ? make("p", { class: "quiet" }, "Nothing has been decided.")
          : make("ol", { class: "log" }, ...actions.map((action) => this.line(action, !subject))),
    );
  }

  private line(action: StaffAction, withSubject: boolean): HTMLElement {
    const text = make(
      "div",
      {},
      make("p", {}, make("b", {}, headline(action)), " ", withSubject && subjectLink(action)),
      action.clearedName !== "" && make("p", {}, "“", userText(action.clearedName), "”"),
      describeBan(action.ban),
      action.reason !== "" && make("p", {}, userText(action.reason)),
      make("p", { class: "quiet" }, ...signature(action)),
    );
    return make(
      "li",
      { tabindex: "-1" },
      text,
      action.undoneBy ? badge("undone", "plain") : !action.undoes && this.undo(action, "Undo"),
    );
  }

  private async list(query: string): Promise<StaffAction[]> {
    return (await this.visit.api.ask(ListActionsResponseSchema, `actions?${query}`)).actions;
  }

  private async check(subject: Subject): Promise<News> {
    const [[newest], other] = await Promise.all([this.list(filterFor(subject)), this.checkSubject?.()]);
    return newest && newest.actionId !== this.newestShown.get(idOf(subject)) ? newsOf(newest) : other;
  }

  /** Asks who and why, and sends that. */
  private async ask(
    text: DecisionText,
    subject: Subject,
    request: (note: Note) => Promise<StaffAction | undefined>,
  ): Promise<void> {
    const asked = askWhoAndWhy(this.visit);
    const send = async (): Promise<News> => {
      const note = asked.note();
      const logged = await request({ ...note, ...more?.body() });
      return logged && (logged.by !== note.by || logged.reason !== note.reason) && newsOf(logged);
    };
    const more = text.more?.();
    const redraw = async (): Promise<void> => {
      await this.redraw();
      // The button that had the focus is gone, and the newest line says what happened.
      this.visit.content.querySelector<HTMLElement>(".log li")?.focus({ preventScroll: true });
    };
    await confirm(
      this.visit,
      text,
      { check: () => this.check(subject), send, redraw },
      ...asked.fields,
      ...(more?.fields ?? []),
    );
  }

  private button(
    text: DecisionText | undefined,
    subject: Subject,
    request: (note: Note) => Promise<StaffAction>,
    look = "",
  ): Child {
    if (!this.visit.api.may(Scope.MODERATE)) return false;
    return text && this.visit.button(text.label, () => this.ask(text, subject, request), look);
  }
}

function subjectLink(action: StaffAction): HTMLElement {
  if (action.version) return make("a", { href: address("versions") }, `version ${action.version}`);
  return action.gameId ? idLink("game", action.gameId) : playerLink(action);
}

function headline({ kind, undoes }: StaffAction): string {
  const done = decisionTexts[kind]?.done ?? `Action ${kind}`;
  return undoes ? `Undid “${done}”` : done;
}

/** Only a member of staff's name is certain, so any other comes with the token that it was given with. */
function signature({ by, actor, time }: StaffAction): Child[] {
  const token = actor.startsWith("staff:") ? "" : ` (${actor})`;
  return [by ? userText(by) : "No name given", `, ${moment(time)}${token}`];
}

function newsOf(action: StaffAction): News {
  return make(
    "span",
    {},
    "There is a newer decision: ",
    make("b", {}, headline(action)),
    " (",
    ...signature(action),
    ").",
  );
}

function subjectOf({ gameId, playerId }: StaffAction): Subject {
  return gameId ? { gameId } : { playerId };
}

function idOf(subject: Subject): string {
  return "gameId" in subject ? subject.gameId : subject.playerId;
}

function filterFor(subject: Subject): string {
  return "gameId" in subject ? route`game=${subject.gameId}` : route`player=${subject.playerId}`;
}
