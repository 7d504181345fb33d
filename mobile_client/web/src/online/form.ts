// Sheets that ask for something, and stay open with the reason if it is not to be had.
import { t } from "../../../shared_web/src/text/messages.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { type Action, closeSheet, isSheetOpen, setSheetText, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";

// The limit is several times any name or code, so that the server can say what is wrong with one.
export const maxTypedLength = 100;

/** A second tap while it is under way does nothing. */
export function attempt(label: string, act: () => Promise<void> | void, explain = describeFailure): Action {
  let busy = false;
  const run = async (): Promise<void> => {
    if (busy) return;
    busy = true;
    try {
      await act();
    } catch (failure) {
      setSheetText(explain(failure));
    }
    busy = false;
  };
  return { label, stays: true, run: () => void run() };
}

export interface Question {
  title: string;
  label: string;
  value?: string;
  isCode?: boolean;
  maxLength?: number;
  text: string;
  verb: string;
  /** The player may close the form while an answer is awaited. */
  answer: (typed: string, isOpen: () => boolean) => Promise<void> | void;
  explain?: (failure: unknown) => string;
  dismiss?: () => void;
}

export function askFor(question: Question): void {
  const { title, label, value = "", isCode, maxLength = maxTypedLength, text, verb, answer, explain } = question;
  const input = make("input", isCode ? "field code" : "field");
  Object.assign(input, { value, dir: "auto", maxLength, autocomplete: "off", spellcheck: false });
  input.setAttribute("aria-label", label);
  if (isCode) input.autocapitalize = "characters";
  const submit = (): Promise<void> | void => {
    if (!isCode || input.value.trim()) return answer(input.value, () => isSheetOpen() && input.isConnected);
    setSheetText(t("room.typeCode"));
  };
  const action = attempt(verb, submit, explain);
  input.addEventListener("keydown", (event) => {
    // Enter also ends the composing of a character.
    if (event.key === "Enter" && !event.isComposing) action.run();
  });
  showSheet({ look: "asking", title, body: [input], text, actions: [action], dismiss: question.dismiss ?? closeSheet });
  input.select();
}

/** The bold button is the one that does nothing. */
export function confirm(title: string, text: string, action: Action, dismiss = closeSheet): void {
  showSheet({ look: "lost", title, text, actions: [{ label: t("action.cancel"), run: dismiss }, action], dismiss });
}
