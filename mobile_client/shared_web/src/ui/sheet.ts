// The one dialog: goals, menus, results and failures all appear in it.
import { t } from "../text/messages.js";
import { button, element, setText } from "./page.js";
import { guardSheet } from "./taps.js";

export interface Action {
  label: string;
  /** The first action is the bold one unless this says otherwise. A link leaves the sheet open. */
  look?: "plain" | "link";
  /** The action leaves the sheet open, whatever its look. */
  stays?: boolean;
  run(): void;
}

export interface Sheet {
  /** A class for the styles. */
  look?: string;
  title: string;
  /** Above the text. */
  body?: Node[];
  text?: string;
  actions: Action[];
  /** Below the actions. */
  foot?: Node[];
  /** The sheet takes no tap or key for a moment, like any that opens unasked, even just after a tap on a button. */
  guarded?: boolean;
  /** What Escape, the close button and a phone's back gesture do. Without it, the player must choose an action. */
  dismiss?: () => void;
}

const dialog = element("sheet", HTMLDialogElement);
const closeButton = element("sheet-close", HTMLElement);
let shown: Sheet | undefined;

export function dismissSheet(): void {
  const dismiss = shown?.dismiss;
  if (!dismiss) return;
  closeSheet();
  dismiss();
}

// A browser closes a dialog on the second Escape whatever the page says, so it is reopened rather than held.
dialog.addEventListener("close", () => {
  if (dialog.open || !shown) return;
  if (shown.dismiss) dismissSheet();
  else dialog.showModal();
});
closeButton.addEventListener("click", dismissSheet);

function buttonFor(action: Action, place: number): HTMLButtonElement {
  const run = (): void => {
    if (action.look !== "link" && !action.stays) closeSheet();
    action.run();
  };
  return button(action.look ?? (place === 0 ? "bold" : "plain"), run, action.label);
}

export function showSheet(sheet: Sheet): void {
  closeSheet();
  shown = sheet;
  dialog.className = sheet.look ?? "";
  closeButton.hidden = !sheet.dismiss;
  setText(element("sheet-title", HTMLElement), sheet.title);
  element("sheet-body", HTMLElement).replaceChildren(...(sheet.body ?? []));
  setSheetText(sheet.text ?? "");
  const buttons = sheet.actions.map(buttonFor);
  element("sheet-actions", HTMLElement).replaceChildren(...buttons);
  element("sheet-foot", HTMLElement).replaceChildren(...(sheet.foot ?? []));
  dialog.showModal();
  guardSheet(dialog, sheet.guarded === true);
}

export function showMessage(title: string, text: string): void {
  showSheet({ title, text, actions: [{ label: t("action.ok"), run: closeSheet }], dismiss: closeSheet });
}

export function setSheetText(text: string): void {
  setText(element("sheet-text", HTMLElement), text);
}

export function currentSheet(): Sheet | undefined {
  return shown;
}

export function isSheetOpen(): boolean {
  return shown !== undefined;
}

export function closeSheet(): void {
  shown = undefined;
  dialog.close();
}
