// Each kind of message, in the player's language. The server sends only data.
import {
  CompetitionKind,
  type CompetitionResult,
  PrizeState,
} from "../../../shared_web/generated/match3/v1/competition_results_pb.js";
import type { InboxMessage, RoomInvitation } from "../../../shared_web/generated/match3/v1/inbox_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { newRequestKey } from "../../../shared_web/src/net/api.js";
import { isolate, sentences } from "../../../shared_web/src/text/formats.js";
import { gameText, t } from "../../../shared_web/src/text/messages.js";
import { ordinal } from "../../../shared_web/src/text/ordinal.js";
import { icon } from "../../../shared_web/src/ui/page.js";
import { mention } from "../../../shared_web/src/ui/people.js";
import type { Context } from "../online/context.js";
import { verdictOf } from "../social/challenge_views.js";
import { giftIcon } from "../social/parts.js";
import type { Items } from "../wallet/amounts.js";

export interface Wording {
  icon: SVGElement;
  title: string;
  detail?: string;
  /** What the wallet has gained, or below 0, lost. */
  items?: Items;
  /** The first is the bold one. If one gives a promise, the inbox is read again after it. */
  actions?: { label: string; run(): Promise<unknown> | void }[];
}

interface Reading {
  context: Context;
  /** Of the other player, for use in a sentence. */
  name: string;
  playerId: string;
}

type Kind = Exclude<InboxMessage["kind"], { case: undefined }>;
type Wordings = { [Each in Kind as Each["case"]]: (value: Each["value"], reading: Reading) => Wording };

export function joinInvitedRoom({ go }: Context, { code }: RoomInvitation): void {
  go({ screen: "panel", page: "room", key: newRequestKey(), code, returning: true });
}

function describeTier({ competition, tier, nextTier, nextTierName }: CompetitionResult): string {
  if (nextTier === 0) return "";
  const name = isolate(gameText("league", `${competition.split(".")[1]}.tier.${nextTier}`) ?? nextTierName);
  return t(nextTier > tier ? "inbox.promoted" : nextTier < tier ? "inbox.relegated" : "inbox.stays", { tier: name });
}

function wordCompetition(result: CompetitionResult): Wording {
  const { competition, kind, place, prize, prizeState, cancelled, corrected } = result;
  const table = kind === CompetitionKind.LEAGUE ? "league" : kind === CompetitionKind.SEASON ? "season" : "tournament";
  const title = gameText(table, `${competition.split(".")[1]}.name`) ?? result.name;
  if (cancelled) return { icon: icon("trophy"), title, detail: t("inbox.cancelled"), items: prize };
  const detail = sentences(
    corrected ? t("inbox.corrected") : "",
    place > 0 ? t("inbox.place", { place: ordinal(place) }) : t("inbox.noPlace"),
    describeTier(result),
    prizeState === PrizeState.HELD ? t("inbox.held") : prizeState === PrizeState.WITHHELD ? t("inbox.withheld") : "",
  );
  return { icon: icon("trophy"), title, detail, items: prizeState === PrizeState.PAID ? prize : {} };
}

const wordings: Wordings = {
  grant: ({ items, refund }) => {
    const gains = Object.values(items).every((amount) => amount >= 0);
    return {
      icon: giftIcon(),
      title: refund ? t("inbox.refund") : gains ? t("inbox.grant") : t("inbox.change"),
      items,
    };
  },
  competitionResult: wordCompetition,
  friendRequest: (_, { context: { social }, name, playerId }) => ({
    icon: icon("friends"),
    title: t("inbox.request", { name }),
    actions: [
      { label: t("invitation.accept"), run: () => social.accept(playerId) },
      { label: t("action.decline"), run: () => social.part(playerId) },
    ],
  }),
  friendAccepted: (_, { name }) => ({ icon: icon("friends"), title: t("friends.nowFriends", { name }) }),
  gift: ({ items }, { name }) => ({ icon: giftIcon(), title: t("inbox.gift", { name }), items }),
  roomInvitation: (room, { context, name }) => ({
    icon: icon(specOf(room.mode).look),
    title: t("invitation.title", { mode: specOf(room.mode).name }),
    detail: t("inbox.waitsInRoom", { name }),
    actions: [{ label: t("room.join"), run: () => joinInvitedRoom(context, room) }],
  }),
  challengeReceived: ({ challengeId: id, score }, { context, name }) => ({
    icon: icon("timed"),
    title: t("challenge.from", { name }),
    detail: t("inbox.beat", { score }),
    actions: [{ label: t("action.play"), run: () => context.go({ screen: "panel", page: "challenge", id }) }],
  }),
  challengeResult: ({ challengeId: id, ownScore, theirScore }, { context, name }) => ({
    icon: icon("timed"),
    title: t("inbox.played", { name }),
    detail: t("inbox.scores", { verdict: verdictOf(ownScore, theirScore), own: ownScore, theirs: theirScore }),
    actions: [{ label: t("inbox.see"), run: () => context.go({ screen: "panel", page: "challenge", id }) }],
  }),
};

/** Nothing for a kind that only a later server has. */
export function word(context: Context, { kind, from }: InboxMessage): Wording | undefined {
  if (kind.case === undefined) return undefined;
  const wording = wordings[kind.case] as (value: unknown, reading: Reading) => Wording;
  return wording(kind.value, { context, name: mention(from), playerId: from?.playerId ?? "" });
}
