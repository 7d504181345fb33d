// The keys that backends call with, for admins.
import { actorLink, badges, choices, nameInput, noNews, scopeTexts, SecretNotice } from "../access.js";
import { route } from "../api.js";
import { confirm } from "../dialog.js";
import { fill, make } from "../dom.js";
import type { Page, Visit } from "../page.js";
import { buttons, card, type Column, table } from "../parts.js";
import { type ApiKey, ApiKeySchema, ListApiKeysResponseSchema, Scope } from "../schema.js";
import { moment } from "../words.js";

class ApiKeys {
  private readonly secret = new SecretNotice();
  private readonly list = make("div", { class: "stacks" });

  constructor(private readonly visit: Visit) {}

  async show(): Promise<void> {
    await this.draw();
    const add = this.visit.button("Make a key", () => this.add(), "primary");
    fill(this.visit.content, this.secret.element, card("Keys", this.list, buttons(add)));
  }

  private async draw(): Promise<void> {
    const { keys } = await this.visit.api.ask(ListApiKeysResponseSchema, "api-keys");
    const revoking = ({ name }: ApiKey): HTMLElement => {
      const button = this.visit.button("Revoke", () => this.revoke(name), "small danger");
      button.ariaLabel = `Revoke ${name}`;
      return button;
    };
    const columns: Column<ApiKey>[] = [
      { heading: "Name", cell: ({ name }) => actorLink(`key:${name}`, name) },
      { heading: "Scopes", cell: ({ scopes }) => badges(Scope, scopes) },
      { heading: "Made", cell: ({ created }) => moment(created) },
      { heading: "By", cell: ({ createdBy }) => createdBy },
      { heading: "Last change", cell: ({ lastChange }) => moment(lastChange) || "none in the log" },
      { heading: "Actions", cell: revoking },
    ];
    fill(this.list, table(columns, keys, "There is none yet. Give each backend or script its own."));
  }

  private async add(): Promise<void> {
    this.secret.clear();
    const name = nameInput();
    const scopes = choices("It may", Scope, scopeTexts);
    const send = async (): Promise<undefined> => {
      const key = await this.visit.api.ask(ApiKeySchema, "api-keys", "POST", {
        keyName: name.value,
        scopes: scopes.chosen(),
      });
      this.secret.show(`This is the token of ${key.name}.`, "token", key.token);
    };
    const question = {
      question: "Make an API key?",
      effect: "Give it only the scopes that it needs.",
      verb: "Make the key",
    };
    const change = { check: noNews, send, redraw: (): Promise<void> => this.draw() };
    if (await confirm(this.visit, question, change, make("label", {}, "Name", name), scopes.field))
      this.secret.element.focus();
  }

  private async revoke(name: string): Promise<void> {
    this.secret.clear();
    const effect = "Every node refuses it from now on. This cannot be undone.";
    const send = (): Promise<undefined> => this.visit.api.bytes(route`api-keys/${name}`, "DELETE").then(noNews);
    await confirm(
      this.visit,
      { question: `Revoke ${name}?`, effect, verb: "Revoke" },
      { check: noNews, send, redraw: () => this.draw() },
    );
  }
}

export const apiKeys: Page = {
  name: "api-keys",
  title: "API keys",
  inMenu: true,
  needs: Scope.STAFF,
  show: (visit) => new ApiKeys(visit).show(),
};
