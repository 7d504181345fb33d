// Asking before something is changed.
import { fill, make } from "./dom.js";
import { messageOf, type Visit } from "./page.js";
import { buttons } from "./parts.js";

export interface Question {
  question: string;
  effect: string;
  verb: string;
}

/** After a failure the dialog stays, with its cause and what was typed into `fields`. False if nothing was sent. */
export function confirm(
  visit: Visit,
  { question, effect, verb }: Question,
  send: () => Promise<unknown>,
  ...fields: HTMLElement[]
): Promise<boolean> {
  const problem = make("p", { class: "notice bad", role: "alert" });
  const cancel = make("button", { type: "button" }, "Cancel");
  const form = make(
    "form",
    { class: "content" },
    make("h2", {}, question),
    make("p", {}, effect),
    ...fields,
    problem,
    buttons(cancel, make("button", { class: "primary" }, verb)),
  );
  const dialog = visit.content.appendChild(make("dialog", { "aria-label": question }, form));
  cancel.addEventListener("click", () => dialog.close());
  dialog.showModal();

  let sent: Promise<void> | undefined;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    sent = send().then(
      () => dialog.close(),
      (failure) => fill(problem, messageOf(failure)),
    );
  });
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(sent?.then(() => true) ?? false);
    });
  });
}
