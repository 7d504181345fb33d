// What a page is given, and what it must be.
import type { Api } from "./api.js";
import { fill, make } from "./dom.js";
import type { Scope } from "./schema.js";
import { clockTime } from "./words.js";

const refreshMs = 2000;

/** A page is shown at #/NAME and #/NAME/ARGUMENT. */
export interface Page {
  name: string;
  title: string;
  inMenu?: boolean;
  /** Without this scope, the page is not offered. */
  needs?: Scope;
  show(visit: Visit, argument: string): Promise<void> | void;
}

export function address(page: string, argument = ""): string {
  return argument ? `#/${page}/${encodeURIComponent(argument)}` : `#/${page}`;
}

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}

/** One stay on a page. Each has elements of its own, so a late answer cannot land on the next page. */
export class Visit {
  readonly content = make("div", { class: "content" });
  readonly problem = make("p", { class: "notice bad", role: "alert" });
  readonly leaving = new AbortController();

  constructor(readonly api: Api) {}

  get left(): boolean {
    return this.leaving.signal.aborted;
  }

  async attempt(work: () => Promise<void> | void): Promise<void> {
    fill(this.problem);
    try {
      await work();
    } catch (failure) {
      fill(this.problem, messageOf(failure));
      this.problem.scrollIntoView({ block: "nearest" });
    }
  }

  /** A press is ignored while the last is still at work. */
  button(label: string, work: () => Promise<void> | void, kind = ""): HTMLButtonElement {
    const button = make("button", { type: "button", class: kind }, label);
    button.addEventListener("click", () => {
      if (button.hasAttribute("aria-disabled")) return;
      button.setAttribute("aria-disabled", "true");
      void this.attempt(work).then(() => button.removeAttribute("aria-disabled"));
    });
    return button;
  }

  /** Repeats `refresh` while the page is in sight. When it fails, what is shown is marked as old. */
  async keepFresh(refresh: () => Promise<void>): Promise<void> {
    const outage = make("p", { class: "notice bad", role: "alert" });
    this.problem.before(outage);
    let age = "";
    while (!this.left) {
      try {
        if (!document.hidden) {
          await refresh();
          age = ` What is shown is from ${clockTime(new Date())}.`;
          fill(outage);
        }
      } catch (failure) {
        const text = messageOf(failure) + age;
        if (outage.textContent !== text) fill(outage, text);
      }
      this.content.classList.toggle("old", outage.hasChildNodes());
      await new Promise((wake) => setTimeout(wake, refreshMs));
    }
  }
}
