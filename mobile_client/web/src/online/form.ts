// Sheets that ask for something, and stay open with the reason if it is not to be had.
import { make } from "../screens/page.js";
import { type Action, closeSheet, setSheetText, showSheet } from "../screens/sheet.js";
import { describeFailure } from "../screens/wording.js";

// Several times any name or code, so that the server can say what is wrong with one.
const maxTypedLength = 100;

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
  text: string;
  verb: string;
  answer: (typed: string) => Promise<void> | void;
  explain?: (failure: unknown) => string;
}

export function askFor({ title, label, value = "", isCode, text, verb, answer, explain }: Question): void {
  const input = make("input", isCode ? "field code" : "field");
  Object.assign(input, { value, dir: "auto", maxLength: maxTypedLength, autocomplete: "off", spellcheck: false });
  input.setAttribute("aria-label", label);
  if (isCode) input.autocapitalize = "characters";
  const submit = (): Promise<void> | void => {
    if (!isCode || input.value.trim()) return answer(input.value);
    setSheetText("Type the code first.");
  };
  const action = attempt(verb, submit, explain);
  input.addEventListener("keydown", (event) => {
    // Enter also ends the composing of a character.
    if (event.key === "Enter" && !event.isComposing) action.run();
  });
  showSheet({ look: "asking", title, body: [input], text, actions: [action], dismiss: closeSheet });
  input.select();
}

/** The bold button is the one that does nothing. */
export function confirm(title: string, text: string, action: Action, dismiss = closeSheet): void {
  showSheet({ look: "lost", title, text, actions: [{ label: "Cancel", run: dismiss }, action], dismiss });
}
