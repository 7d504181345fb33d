// What the pages about staff and API keys share.
import { copyable } from "./copy.js";
import { type Child, fill, make } from "./dom.js";
import { address } from "./page.js";
import { badge } from "./parts.js";
import { Role, Scope } from "./schema.js";
import { named } from "./words.js";

export const roleTexts: [Role, string][] = [
  [Role.VIEWER, "looks at everything about players and games"],
  [Role.SUPPORT, "also grants, ends games, renames and deletes players"],
  [Role.MODERATOR, "also bans, hides, voids and renames"],
  [Role.DESIGNER, "also publishes the game, and runs named leaderboards"],
  [Role.ADMIN, "does everything, and manages staff and keys"],
];

export const scopeTexts: [Scope, string][] = [
  [Scope.READ, "look at players, games, leaderboards and the feed"],
  [Scope.ACCOUNTS, "make players, and sign in as any of them"],
  [Scope.NAMES, "set players' names"],
  [Scope.ERASE, "delete players"],
  [Scope.GAMES, "start, end and cancel games"],
  [Scope.GRANTS, "give players something, such as a continue"],
  [Scope.MODERATE, "ban, hide and void"],
  [Scope.LEADERBOARDS, "make and change named leaderboards"],
  [Scope.DESIGN, "publish the game"],
  [Scope.OPERATE, "drain nodes, and manage signing keys and the webhook"],
  [Scope.LOG, "read the log of changes"],
];

export function badges(names: Record<number, string>, values: number[]): HTMLElement {
  return make("div", { class: "marked" }, ...values.map((value) => badge(named(names, value), "plain")));
}

/** To the actor's lines in the log of changes. */
export function actorLink(actor: string, text = actor): HTMLElement {
  return make("a", { href: address("changes", actor) }, text);
}

export function nameInput(): HTMLInputElement {
  return make("input", { required: "", maxlength: "64", autocapitalize: "off", spellcheck: "false", autofocus: "" });
}

/** Check boxes, of which at least one must be ticked. */
export function choices<Value extends number>(
  legend: string,
  names: Record<number, string>,
  texts: [Value, string][],
  ticked: Value[] = [],
): { field: HTMLElement; chosen: () => Value[] } {
  const boxes = texts.map(([value, text]) => {
    const input = make("input", { type: "checkbox" });
    input.checked = ticked.includes(value);
    const words = make("span", {}, make("b", {}, named(names, value)), " ", make("span", { class: "quiet" }, text));
    return { value, input, label: make("label", {}, input, words) };
  });
  const chosen = (): Value[] => boxes.filter(({ input }) => input.checked).map(({ value }) => value);
  const validate = (): void => boxes[0]?.input.setCustomValidity(chosen().length > 0 ? "" : "Choose at least one.");
  const field = make("fieldset", {}, make("legend", {}, legend), ...boxes.map(({ label }) => label));
  field.addEventListener("change", validate);
  validate();
  return { field, chosen };
}

/** Where a page shows a password or a token, the one time that it can. */
export class SecretNotice {
  readonly element = make("div", { class: "notice good secret", role: "status", tabindex: "-1" });

  show(text: Child, what: string, secret: string): void {
    fill(this.element, make("p", {}, text, " It cannot be shown again."), copyable(what, secret));
    this.element.focus();
  }

  clear(): void {
    fill(this.element);
  }
}

/** For a dialog whose request the server refuses by itself if it is out of date. */
export function noNews(): Promise<undefined> {
  return Promise.resolve(undefined);
}
