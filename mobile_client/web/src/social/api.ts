// The routes of friends.proto and inbox.proto.
import type { DescMessage, MessageShape } from "@bufbuild/protobuf";

import {
  type GetLeaderboardResponse,
  GetLeaderboardResponseSchema,
} from "../../../shared_web/generated/match3/v1/api_pb.js";
import {
  FriendCodeSchema,
  ListChallengesResponseSchema,
  type ListFriendsResponse,
  ListFriendsResponseSchema,
} from "../../../shared_web/generated/match3/v1/friends_pb.js";
import type { Mode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { type Inbox, InboxSchema } from "../../../shared_web/generated/match3/v1/inbox_pb.js";
import {
  type Challenge,
  ChallengeSchema,
  type Friend,
  FriendSchema,
  FriendState,
} from "../../../shared_web/generated/match3/v1/social_pb.js";
import { game } from "../../../shared_web/src/game.js";
import { parse, posting, request, signed } from "../../../shared_web/src/net/api.js";
import { language } from "../../../shared_web/src/text/language.js";

export class SocialApi {
  constructor(private readonly token: string) {}

  inbox(): Promise<Inbox> {
    return this.ask(InboxSchema, "GET", "inbox");
  }

  markRead(ids: string[]): Promise<Inbox> {
    return this.post(InboxSchema, "inbox-reads", { ids });
  }

  deleteMessage(id: string): Promise<Inbox> {
    return this.ask(InboxSchema, "DELETE", `inbox/${id}`);
  }

  circle(): Promise<ListFriendsResponse> {
    return this.ask(ListFriendsResponseSchema, "GET", "friends");
  }

  /** Without the requests. Those who are online come first, and then those who are furthest. */
  async friends(): Promise<Friend[]> {
    return game.hasFriends ? friendsIn(await this.circle()) : [];
  }

  async code(replace = ""): Promise<string> {
    return (await this.post(FriendCodeSchema, "me/friend-code", { replace })).code;
  }

  askFriend(code: string): Promise<Friend> {
    return this.post(FriendSchema, "friend-requests", { code });
  }

  accept(playerId: string): Promise<unknown> {
    return this.send("PUT", `friends/${playerId}`);
  }

  part(playerId: string): Promise<unknown> {
    return this.send("DELETE", `friends/${playerId}`);
  }

  block(playerId: string): Promise<unknown> {
    return this.send("PUT", `blocks/${playerId}`);
  }

  give(playerId: string): Promise<unknown> {
    return this.send("POST", `friends/${playerId}/gifts`);
  }

  invite(playerId: string, code: string, mode: Mode): Promise<unknown> {
    return request(`friends/${playerId}/invitations`, posting({ code, mode }, this.token));
  }

  leaderboard(id: string): Promise<GetLeaderboardResponse> {
    const path = `leaderboards/${encodeURIComponent(id)}/friends?language=${language}`;
    return this.ask(GetLeaderboardResponseSchema, "GET", path);
  }

  async challenges(): Promise<Challenge[]> {
    return (await this.ask(ListChallengesResponseSchema, "GET", "challenges")).challenges;
  }

  challenge(id: string): Promise<Challenge> {
    return this.ask(ChallengeSchema, "GET", `challenges/${encodeURIComponent(id)}`);
  }

  sendChallenge(gameId: string, friendId = ""): Promise<Challenge> {
    return this.post(ChallengeSchema, "challenges", { gameId, friendId });
  }

  findRecording(mode: Mode): Promise<Challenge> {
    return this.post(ChallengeSchema, "recorded-challenges", { mode });
  }

  private async post<Schema extends DescMessage>(
    answer: Schema,
    path: string,
    body: object,
  ): Promise<MessageShape<Schema>> {
    return parse(answer, await request(path, posting(body, this.token)));
  }

  private async ask<Schema extends DescMessage>(
    answer: Schema,
    method: string,
    path: string,
  ): Promise<MessageShape<Schema>> {
    return parse(answer, await this.send(method, path));
  }

  private send(method: string, path: string): Promise<Blob> {
    return request(path, { ...signed(this.token), method });
  }
}

export function friendsIn({ friends }: ListFriendsResponse): Friend[] {
  return friends
    .filter(({ state }) => state === FriendState.FRIENDS)
    .sort((a, b) => Number(b.online) - Number(a.online) || b.levelNumber - a.levelNumber);
}

export function idOf({ person }: Friend): string {
  return person?.playerId ?? "";
}
