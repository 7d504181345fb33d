// Asking before something is changed, and telling what came of it.
import { RequestFailed } from "./api.js";
import { type Child, fill, make } from "./dom.js";
import { messageOf, type Visit } from "./page.js";
import { buttons } from "./parts.js";
import { sentence } from "./words.js";

export interface Question {
  question: string;
  effect: string;
  verb: string;
  /** The label of the way out, where "Cancel" would be ambiguous. */
  decline?: string;
}

/** What has happened on the server since the page was drawn, if that bears on the change. */
export type News = Child;

export interface Change {
  /** Looks for news. With any, the change is not sent. */
  check(): Promise<News>;
  /** The server takes a repeat for a success, so this gives news if its answer shows that somebody else came first. */
  send(): Promise<News>;
  /** Shows the present state on the page. */
  redraw(): Promise<unknown>;
}

class ChangeDialog {
  private readonly progress = make("p", { class: "notice plain", role: "status" });
  private readonly problem = make("p", { class: "notice bad", role: "alert" });
  private readonly cancel: HTMLButtonElement;
  private readonly submit: HTMLButtonElement;
  private readonly form: HTMLFormElement;
  private readonly element: HTMLDialogElement;

  private phase: "asking" | "checking" | "sending" = "asking";
  /** A request got no answer, so the server may have carried it out. */
  private unanswered = false;
  tried = false;
  done = false;

  constructor(
    private readonly question: Question,
    private readonly change: Change,
    private readonly fields: HTMLElement[],
  ) {
    this.cancel = make("button", { type: "button" }, question.decline ?? "Cancel");
    this.submit = make("button", { class: "primary" }, question.verb);
    this.form = make(
      "form",
      { class: "content" },
      make("h2", {}, question.question),
      make("p", {}, question.effect),
      ...fields,
      this.progress,
      this.problem,
      buttons(this.cancel, this.submit),
    );
    this.element = make("dialog", { "aria-label": question.question }, this.form);
    this.cancel.addEventListener("click", () => this.dismiss());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.phase === "asking") void this.attempt();
    });
  }

  /** Resolves when it has closed. */
  show(): Promise<void> {
    // The dialog stays out of the page's content, which the Back button would take away with the outcome untold.
    document.body.append(this.element);
    this.element.showModal();
    return new Promise((resolve) => {
      this.element.addEventListener("close", () => {
        if (this.phase === "sending") this.stayOpen();
        if (this.element.open) return;
        this.element.remove();
        resolve();
      });
    });
  }

  /** What has been sent cannot be taken back, so the dialog stays for its answer. */
  dismiss(): void {
    if (this.phase !== "sending") this.element.close();
  }

  /** A browser does not let a page refuse the Escape key twice. */
  private stayOpen(): void {
    if (this.element.isConnected && !this.element.open) this.element.showModal();
  }

  private enter(phase: typeof this.phase, progress?: string): void {
    this.phase = phase;
    fill(this.progress, progress);
    this.submit.ariaDisabled = phase === "asking" ? null : "true";
    this.cancel.ariaDisabled = phase === "sending" ? "true" : null;
    for (const field of this.fields) field.inert = phase !== "asking";
  }

  private async attempt(): Promise<void> {
    this.tried = true;
    fill(this.problem);
    this.submit.focus();
    try {
      this.enter("checking", "Checking that nothing has changed…");
      let news = await this.change.check();
      if (!this.element.open) return;
      if (!news) {
        this.enter("sending", "Sent, and too late to cancel. Waiting for the server…");
        news = await this.change
          .send()
          .catch((failure) => this.explain(failure))
          .finally(() => this.stayOpen());
      }
      this.enter("asking");
      if (news) return this.tell(news);
      this.done = true;
      this.element.close();
    } catch (failure) {
      this.enter("asking");
      const doubt = "It may have been done all the same. It is safe to try again.";
      fill(this.problem, sentence(messageOf(failure)), " ", this.unanswered ? doubt : "Nothing was done.");
      if (this.unanswered) fill(this.cancel, "Close");
    }
  }

  /** A refusal may come of something that happened just after the check. */
  private async explain(failure: unknown): Promise<News> {
    const refused = failure instanceof RequestFailed && failure.refused;
    this.unanswered ||= !refused;
    const news = refused && (await this.change.check().catch(() => undefined));
    if (!news) throw failure;
    return news;
  }

  private tell(news: News): void {
    const outcome = this.unanswered
      ? "That may be the work of your request that got no answer. Nothing more was done."
      : "The page was out of date, so nothing was done.";
    fill(this.problem, news, " ", outcome);
    fill(this.cancel, "Show the present state");
    fill(this.form, make("h2", {}, this.question.question), this.problem, buttons(this.cancel));
    this.cancel.focus();
  }
}

/**
 * Gives whether the change was made. After a failure the dialog stays, with the cause and what was typed into `fields`.
 * Once the change has been tried, the page is redrawn, whatever came of it.
 */
export async function confirm(
  visit: Visit,
  question: Question,
  change: Change,
  ...fields: HTMLElement[]
): Promise<boolean> {
  const dialog = new ChangeDialog(question, change, fields);
  visit.leaving.signal.addEventListener("abort", () => dialog.dismiss());
  await dialog.show();
  if (!dialog.tried || visit.left) return dialog.done;
  try {
    await change.redraw();
  } catch (failure) {
    const state = dialog.done ? "It was done, but this page is out of date." : "This page may be out of date.";
    throw new Error(`${state} ${sentence(messageOf(failure))}`);
  }
  return dialog.done;
}
