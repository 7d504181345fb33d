// How the webhook is doing, and the way past an event that the receiver will never take.
import { confirm } from "./dialog.js";
import { type Child, make, patch } from "./dom.js";
import type { Visit } from "./page.js";
import { badge, buttons, card, facts, userText } from "./parts.js";
import { GetStatusResponseSchema, Scope, type WebhookStatus } from "./schema.js";
import { count, moment } from "./words.js";

function state({ problem, waiting }: WebhookStatus): Child {
  if (problem !== "") return badge("Failing", "bad");
  return waiting === 0n ? badge("Up to date", "good") : badge("Sending", "plain");
}

export class Webhook {
  private readonly figures = make("div", { class: "content" });
  private readonly actions: HTMLElement;
  readonly card: HTMLElement;
  private oldestCursor = "";

  constructor(private readonly visit: Visit) {
    this.actions = buttons(visit.button("Skip the oldest event", () => this.skip(), "danger"));
    this.card = card("Webhook", this.figures);
  }

  show(status: WebhookStatus): void {
    const { problem, waiting, oldest } = status;
    this.oldestCursor = status.oldestCursor;
    patch(
      this.figures,
      problem !== "" &&
        make("p", { class: "notice bad", role: "alert" }, "The receiver fails, so events wait: ", userText(problem)),
      facts({ State: state(status), "Events waiting": count(waiting), "Oldest of them": moment(oldest) }),
    );
    if (problem === "" || waiting === 0n || !this.visit.api.may(Scope.OPERATE)) this.actions.remove();
    else if (!this.actions.isConnected) this.card.append(this.actions);
  }

  private async read(): Promise<WebhookStatus | undefined> {
    return (await this.visit.api.ask(GetStatusResponseSchema, "status")).webhook;
  }

  private async skip(): Promise<void> {
    const after = this.oldestCursor;
    const effect = "The receiver will not get it, and those behind it go on. It stays in the feed.";
    await confirm(
      this.visit,
      { question: "Skip the oldest event?", effect, verb: "Skip it" },
      {
        check: async () => (await this.read())?.oldestCursor !== after && "The webhook has got past that event.",
        send: () => this.visit.api.bytes("webhook/cursor", "PUT", { after }).then(() => false),
        redraw: () => this.read().then((status) => status && this.show(status)),
      },
    );
  }
}
