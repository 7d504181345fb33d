// The screen that all online pages are drawn into, and the parts that they share.
import { clock } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, element, make, setText } from "../../../shared_web/src/ui/page.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";

// Often enough for a count of seconds to look even.
export const tickMs = 250;

const title = element("panel-title", HTMLElement);
const body = element("panel-body", HTMLElement);
let timers: number[] = [];

export function showPanel(heading: string, look: string, ...children: Node[]): void {
  setText(title, heading);
  body.className = look;
  body.replaceChildren(...children);
  body.scrollTop = 0;
}

/** Also stops whatever `repeat` has started. */
export function clearPanel(): void {
  timers.forEach((timer) => window.clearInterval(timer));
  timers = [];
  showPanel("", "");
}

/** Calls `run` again and again, until the player leaves the screen. */
export function repeat(run: () => void, everyMs = tickMs): void {
  timers.push(window.setInterval(run, everyMs));
}

export function status(text = "", look = "note"): HTMLElement {
  const made = make("p", look, text);
  made.setAttribute("role", "status");
  return made;
}

export function list(label: string, ...rows: HTMLElement[]): HTMLElement {
  const made = make("ol", "people", ...rows);
  made.setAttribute("aria-label", label);
  return made;
}

/** A wait that the server has told of, as it runs down. */
export class Countdown {
  private readonly endsAt: number;

  constructor(leftMs: number) {
    this.endsAt = Date.now() + leftMs;
  }

  get leftMs(): number {
    return Math.max(0, this.endsAt - Date.now());
  }

  get text(): string {
    return clock(Math.ceil(this.leftMs / 1000));
  }
}

/** Fills `target` with an answer, or with why there is none and a way to ask again. */
export async function load<Answer>(
  target: HTMLElement,
  ask: () => Promise<Answer>,
  show: (answer: Answer) => Node[],
): Promise<void> {
  const waiting = status(t("load.loading"), "note late");
  target.replaceChildren(waiting);
  const again = (): void => void load(target, ask, show);
  const outcome = await ask().then(
    (answer) => (): Node[] => show(answer),
    (failure: unknown) => (): Node[] => [
      status(describeFailure(failure)),
      button("plain", again, t("action.tryAgain")),
    ],
  );
  // A later load, or another screen, may have taken its place.
  if (waiting.isConnected) target.replaceChildren(...outcome());
}
