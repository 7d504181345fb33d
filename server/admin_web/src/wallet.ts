// A player's items and their ledger, with grants and refunds.
import { LedgerCause, type LedgerEntry } from "../../../mobile_client/shared_web/generated/match3/v1/items_pb.js";
import {
  ListLedgerResponseSchema,
  type Wallet,
  WalletSchema,
} from "../../../mobile_client/shared_web/generated/match3/v1/wallet_pb.js";
import { noNews } from "./access.js";
import { route } from "./api.js";
import { confirm, type Question } from "./dialog.js";
import { type Child, fill, make } from "./dom.js";
import type { Visit } from "./page.js";
import { buttons, card, type Column, facts, idLink, lines, paged, table, used, userText } from "./parts.js";
import { Scope } from "./schema.js";
import { count, moment, named, randomHex, signed } from "./words.js";

const entriesPerPage = "10";

/** One line for each item. */
export function changesOf(items: Record<string, number>): Child {
  const parts = Object.entries(items).sort();
  return parts.length > 0 && lines(parts.map(([item, amount]) => `${signed(amount)} ${item}`));
}

function balancesOf({ items, refills, spells, streak }: Wallet): HTMLElement {
  const describe = ([item, held]: [string, number]): [string, string] => {
    const full = refills.find((refill) => refill.item === item)?.full;
    const ends = spells.find((spell) => spell.item === item)?.ends;
    return [item, count(held) + (full ? `, full at ${moment(full)}` : ends ? ` minutes, until ${moment(ends)}` : "")];
  };
  const days = streak && `${count(streak.days)}, ${streak.collectedToday ? "with" : "without"} today`;
  return facts({ ...Object.fromEntries(Object.entries(items).sort().map(describe)), "Days in a row": days });
}

function subjectOf({ cause, key, subject }: LedgerEntry): Child {
  const isGame = cause >= LedgerCause.GAME_COST && cause <= LedgerCause.VOID_UNDONE;
  return isGame
    ? make("span", {}, idLink("game", key), " ", userText(subject))
    : (subject || key) && userText(subject || key);
}

class WalletCard {
  readonly place = make("div", { class: "content" });
  private readonly mayGrant: boolean;

  constructor(
    private readonly visit: Visit,
    private readonly playerId: string,
  ) {
    this.mayGrant = visit.api.may(Scope.GRANTS);
  }

  /** Gives whether the game has any items. */
  async draw(): Promise<boolean> {
    const { visit, playerId } = this;
    const wallet = await visit.api.ask(WalletSchema, route`players/${playerId}/wallet`);
    const items = Object.keys(wallet.items).sort();
    if (items.length === 0) return false;
    const readPage = async (before: string): Promise<[LedgerEntry[], string]> => {
      const path = route`players/${playerId}/ledger?limit=${entriesPerPage}&before=${before}`;
      const { entries, next } = await visit.api.ask(ListLedgerResponseSchema, path);
      return [entries, next];
    };
    const ledger = await paged(visit, "Older entries", readPage, (entries) => this.list(entries));
    const grant = this.mayGrant && buttons(visit.button("Grant items", () => this.grant(items)));
    fill(this.place, balancesOf(wallet), grant, ledger);
    return true;
  }

  private list(entries: LedgerEntry[]): HTMLElement {
    // A refund is newer than its grant, and so is on the page already.
    const refunded = new Set(entries.filter(({ cause }) => cause === LedgerCause.REFUND).map(({ key }) => key));
    const stands = ({ cause, key }: LedgerEntry): boolean => cause === LedgerCause.GRANT && !refunded.has(key);
    const columns: Column<LedgerEntry>[] = [
      { heading: "Time", cell: ({ time }) => moment(time) },
      { heading: "Cause", cell: ({ cause }) => named(LedgerCause, cause) },
      { heading: "Change", cell: ({ items }) => changesOf(items) },
      {
        heading: "Left",
        numeric: true,
        cell: ({ balances }) =>
          lines(
            Object.entries(balances)
              .sort()
              .map(([, left]) => count(left)),
          ),
      },
      { heading: "About", cell: subjectOf },
      { heading: "By", cell: ({ by }) => by && userText(by) },
      { heading: "Reason", cell: ({ reason }) => reason && userText(reason) },
      {
        heading: "Actions",
        cell: (entry) =>
          this.mayGrant && stands(entry) && this.visit.button("Take back", () => this.refund(entry), "small danger"),
      },
    ];
    return table(used(columns, entries), entries, "Nothing has changed yet.");
  }

  private async grant(items: string[]): Promise<void> {
    const item = make("select", {}, ...items.map((name) => make("option", {}, name)));
    const amount = make("input", { type: "number", min: "1", max: "1000000000", value: "1", required: "" });
    const requestKey = randomHex(16);
    await this.change(
      { question: "Grant items?", effect: "The player has them at once, and is told so.", verb: "Grant" },
      "grants",
      () => ({ requestKey, items: { [item.value]: amount.valueAsNumber } }),
      make("label", {}, "Item", item),
      make("label", {}, "How many (of a spell, minutes)", amount),
    );
  }

  private async refund({ key }: LedgerEntry): Promise<void> {
    const effect = "If the player has spent it, they are left with less than nothing. This cannot be undone.";
    const question = { question: "Take this grant back?", effect, verb: "Take back" };
    await this.change(question, "refunds", () => ({ requestKey: key }));
  }

  private async change(question: Question, path: string, body: () => object, ...fields: HTMLElement[]): Promise<void> {
    const reason = make("input", { required: "", maxlength: "250" });
    const send = (): Promise<undefined> =>
      this.visit.api
        .bytes(route`players/${this.playerId}/${path}`, "POST", { ...body(), reason: reason.value })
        .then(noNews);
    const change = { check: noNews, send, redraw: (): Promise<boolean> => this.draw() };
    await confirm(this.visit, question, change, ...fields, make("label", {}, "Reason, for staff only", reason));
  }
}

/** There is none in a game with no items. */
export async function walletCards(visit: Visit, playerId: string): Promise<HTMLElement[]> {
  const wallet = new WalletCard(visit, playerId);
  return (await wallet.draw()) ? [card("Wallet", wallet.place)] : [];
}
