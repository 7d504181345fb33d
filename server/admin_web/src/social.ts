// A player's friends, challenges and inbox, for support.
import type { Person } from "../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import type { InboxMessage } from "../../../mobile_client/shared_web/generated/match3/v1/inbox_pb.js";
import {
  type Challenge,
  ChallengeState,
  type ChallengeTry,
  type Friend,
  FriendState,
  SocialDataSchema,
} from "../../../mobile_client/shared_web/generated/match3/v1/social_pb.js";
import { route } from "./api.js";
import { type Child, make } from "./dom.js";
import type { Visit } from "./page.js";
import { badge, card, type Column, idLink, lines, playerLink, table } from "./parts.js";
import { count, moment, named } from "./words.js";

function personLink(person: Person): HTMLElement {
  return playerLink({ ...person, studioId: "" });
}

const standings: Partial<Record<FriendState, string>> = {
  [FriendState.ASKED]: "Asked by this player",
  [FriendState.ASKING]: "Has asked this player",
  [FriendState.FRIENDS]: "Friends",
};

const friendColumns: Column<Friend>[] = [
  { heading: "Player", cell: ({ person }) => person && personLink(person) },
  { heading: "State", cell: ({ state }) => standings[state] },
  { heading: "Since", cell: ({ since }) => moment(since) },
];

function tryLine({ person, gameId, ended, score, voided }: ChallengeTry): Child {
  const outcome = ended ? `${count(score)}${voided ? " (void)" : ""}` : "in play";
  return make("span", {}, person && personLink(person), `: ${outcome}, in game `, idLink("game", gameId));
}

function senderOf({ sender, recorded, rating }: Challenge): Child {
  if (recorded) return `A recorded player, rated about ${rating}`;
  return sender ? personLink(sender) : "A deleted account";
}

const challengeColumns: Column<Challenge>[] = [
  { heading: "From", cell: senderOf },
  { heading: "Score", numeric: true, cell: ({ score, voided }) => `${count(score)}${voided ? " (void)" : ""}` },
  { heading: "State", cell: ({ state }) => named(ChallengeState, state) },
  { heading: "Tries", cell: ({ tries }) => lines(tries.map(tryLine)) },
  { heading: "Created", cell: ({ created }) => moment(created) },
];

function inWords(items: Record<string, number>): string {
  return Object.entries(items)
    .map(([item, amount]) => `${count(amount)} ${item}`)
    .join(", ");
}

function describeMessage({ kind }: InboxMessage): string {
  switch (kind.case) {
    case "grant":
      return `${kind.value.refund ? "Refund" : "Grant"}: ${inWords(kind.value.items)}`;
    case "competitionResult":
      return `Result of ${kind.value.competition}: place ${kind.value.place}. ${inWords(kind.value.prize)}`;
    case "friendRequest":
      return "Friend request";
    case "friendAccepted":
      return "Request accepted";
    case "gift":
      return `Gift: ${inWords(kind.value.items)}`;
    case "roomInvitation":
      return "Invitation to a room";
    case "challengeReceived":
      return `Challenge: ${count(kind.value.score)} to beat`;
    case "challengeResult":
      return `Challenge played: ${count(kind.value.theirScore)} against ${count(kind.value.ownScore)}`;
    default:
      return "Of a later release";
  }
}

const messageColumns: Column<InboxMessage>[] = [
  { heading: "Message", cell: describeMessage },
  { heading: "From", cell: ({ from }) => from && personLink(from) },
  { heading: "Read", cell: ({ read }) => (read ? badge("Read", "good") : badge("Unread", "plain")) },
  { heading: "Time", cell: ({ time }) => moment(time) },
];

/** A card for each of the three that the player has anything of. */
export async function socialCards({ api }: Visit, playerId: string): Promise<HTMLElement[]> {
  const { friends, challenges, inbox } = await api.ask(SocialDataSchema, route`players/${playerId}/social`);
  return [
    friends.length > 0 && card("Friends", table(friendColumns, friends, "")),
    challenges.length > 0 && card("Challenges", table(challengeColumns, challenges, "")),
    inbox.length > 0 && card("Inbox", table(messageColumns, inbox, "")),
  ].filter((each) => each !== false);
}
