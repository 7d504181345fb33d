// The one dialog: menus, results and failures all appear in it.
import { element, setText } from "./page.js";

export interface Action {
  label: string;
  /** The first action is the bold one unless this says otherwise. A link leaves the sheet open. */
  look?: "plain" | "link";
  run(): void;
}

export interface Sheet {
  emblem?: "won" | "lost";
  title: string;
  figure?: string;
  text?: string;
  actions: Action[];
  /** What Escape and a phone's back gesture do. Without it, the player must choose an action. */
  dismiss?: () => void;
}

const dialog = element("sheet", HTMLDialogElement);
let shown: Sheet | undefined;

// A browser closes a dialog on the second Escape whatever the page says, so it is reopened rather than held.
dialog.addEventListener("close", () => {
  if (dialog.open || !shown) return;
  const { dismiss } = shown;
  if (!dismiss) return dialog.showModal();
  shown = undefined;
  dismiss();
});

function buttonFor(action: Action, place: number): HTMLButtonElement {
  const button = document.createElement("button");
  button.textContent = action.label;
  button.className = action.look ?? (place === 0 ? "bold" : "plain");
  button.addEventListener("click", () => {
    if (action.look !== "link") closeSheet();
    action.run();
  });
  return button;
}

export function showSheet(sheet: Sheet): void {
  closeSheet();
  shown = sheet;
  dialog.dataset.emblem = sheet.emblem ?? "none";
  setText(element("sheet-title", HTMLElement), sheet.title);
  setText(element("sheet-figure", HTMLElement), sheet.figure ?? "");
  setSheetText(sheet.text ?? "");
  element("sheet-actions", HTMLElement).replaceChildren(...sheet.actions.map(buttonFor));
  dialog.showModal();
}

export function setSheetText(text: string): void {
  setText(element("sheet-text", HTMLElement), text);
}

export function closeSheet(): void {
  shown = undefined;
  dialog.close();
}
