// The keys that sign replays: making a new one, and revoking one that may have been stolen.
import { confirm, type Question } from "../dialog.js";
import { type Child, fill, make } from "../dom.js";
import type { Page, Visit } from "../page.js";
import { badge, buttons, card, facts } from "../parts.js";
import { type KeyDetails, ListKeysResponseSchema, Scope } from "../schema.js";
import { moment } from "../words.js";

const start = (key: KeyDetails): string => `${key.publicKey.slice(0, 8)}…`;

function keeping(signer: KeyDetails): Child {
  if (!signer.inBackups) return make("p", {}, "It is wrapped, so a backup alone is of no use to a thief.");
  const advice = "Every backup holds it. To keep it out of them, give the server a wrapping-secret.";
  return make("p", { class: "notice plain" }, advice);
}

class Keys {
  constructor(private readonly visit: Visit) {}

  async draw(): Promise<void> {
    const all = await this.list();
    fill(this.visit.content, ...all.map((key, place) => this.describe(key, place === 0)));
  }

  private describe(key: KeyDetails, signs: boolean): HTMLElement {
    const trusted = signs ? badge("Signs now", "good") : badge("Replaced, and still trusted", "plain");
    return card(
      `Key ${start(key)}`,
      facts({
        State: key.revoked ? badge("Revoked", "bad") : trusted,
        "Public key": make("span", { class: "id key" }, key.publicKey),
        Made: moment(key.created),
        Revoked: moment(key.revoked),
      }),
      signs && keeping(key),
      !key.revoked &&
        this.visit.api.may(Scope.OPERATE) &&
        buttons(signs && this.visit.button("Make a new key", () => this.rotate(key)), this.revokeButton(key, signs)),
    );
  }

  private async list(): Promise<KeyDetails[]> {
    return (await this.visit.api.ask(ListKeysResponseSchema, "keys")).details;
  }

  private revokeButton(key: KeyDetails, signs: boolean): HTMLElement {
    const effect =
      "A replay that it has signed will be trusted only while this server holds the same file. " +
      `${signs ? "A new key takes its place. " : ""}This cannot be undone.`;
    const question = { question: `Revoke the key ${start(key)}?`, effect, verb: "Revoke" };
    const news = (all: KeyDetails[]): Child =>
      all.some((each) => each.publicKey === key.publicKey && each.revoked) && "It has been revoked already.";
    const revoke = (): Promise<void> => this.change(question, news, "keys/revoke", { publicKey: key.publicKey });
    const button = this.visit.button("Revoke", revoke, "danger");
    button.ariaLabel = `Revoke ${start(key)}`;
    return button;
  }

  private rotate({ publicKey: replaces }: KeyDetails): Promise<void> {
    const effect = "It signs from now on. The old key stays trusted, so its replays stay valid.";
    const news = ([signer]: KeyDetails[]): Child =>
      signer?.publicKey !== replaces && "A new key has been made already.";
    return this.change({ question: "Make a new key?", effect, verb: "Make it" }, news, "keys/rotate", { replaces });
  }

  private async change(
    question: Question,
    news: (all: KeyDetails[]) => Child,
    path: string,
    body: object,
  ): Promise<void> {
    await confirm(this.visit, question, {
      check: async () => news(await this.list()),
      send: () => this.visit.api.bytes(path, "POST", body).then(() => false),
      redraw: () => this.draw(),
    });
  }
}

export const signingKeys: Page = {
  name: "signing-keys",
  title: "Signing keys",
  show: (visit) => new Keys(visit).draw(),
};
