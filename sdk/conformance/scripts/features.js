// A pass over what a player does beside playing. Every typed answer is held to the server's own.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";

import { attempt, call, callFails, sameAsServers } from "./calls.js";
import { winningSwap } from "./play.js";

async function winFirstLevel(client) {
  const { gameId } = await client.play("one-swap", "MODE_CAMPAIGN");
  client.do("swap", winningSwap);
  await client.expect("over", { gameId });
  return gameId;
}

export const scripts = [
  {
    name: "the map, the history and the leaderboard show a win",
    needs: ["http"],
    async run(client) {
      await client.start();
      const gameId = await winFirstLevel(client);
      const { score } = client.board;
      const { levels } = await call(client, "getMap", { query: { first: "1", limit: "2" } });
      assert.deepEqual(
        levels.map(({ won, unlocked }) => [won, unlocked]),
        [
          [true, true],
          [false, true],
        ],
      );
      assert.equal((await call(client, "getGameById", { variables: [gameId] })).result.score, score);
      const { leaderboard } = await call(client, "getLeaderboard", {
        variables: ["level.one-swap"],
        query: { around: "me" },
      });
      assert.equal(leaderboard.mine.score, score);
    },
  },
  {
    name: "the wallet: a purchase whose answer is lost is made once, and its booster is played from stock",
    needs: ["http"],
    extras: `[items.coins]
      start = 100
      [offers]
      hammers = { price = { coins = 30 }, gives = { hammer = 3 } }
      dear = { price = { coins = 1000 }, gives = { shuffle = 1 } }`,
    async run(client) {
      await client.start();
      assert.equal((await call(client, "getShop")).offers.length, 2);
      const tooDear = { requestKey: randomUUID(), offer: "dear" };
      await callFails(client, "ERROR_CODE_NOT_ENOUGH_ITEMS", "postPurchases", { body: tooDear });
      const body = { requestKey: randomUUID(), offer: "hammers", price: { coins: 30 } };
      client.proxy.spoilAnswer((response) => response.destroy());
      await attempt(client, "postPurchases", { body });
      const { items } = await call(client, "postPurchases", { body });
      assert.deepEqual([items.coins, items.hammer], [70, 3]);

      await winFirstLevel(client);
      await client.play("second", "MODE_CAMPAIGN");
      client.do("boost", { booster: "BOOSTER_HAMMER", fromX: 0, fromY: 0, toX: 0, toY: 0 });
      // The first update only gives the seat the booster, and the second is the move's own.
      await client.expect("board", { number: 2 });
      await client.move();
      assert.equal((await call(client, "getWallet")).items.hammer, 2);
      await call(client, "getWalletLedger");
    },
  },
  {
    name: "a tournament is joined, and counts a win",
    needs: ["http"],
    extras: `[tournaments.cup]
      name = "Cup"
      starts = 2020-01-01
      every = "month"
      counts = ["campaign"]`,
    async run(client) {
      await client.start();
      const { competitions } = await call(client, "getCompetitions");
      const variables = [competitions.find(({ stage }) => stage === "COMPETITION_STAGE_OPEN").id];
      await call(client, "postCompetitionJoin", { variables });
      await winFirstLevel(client);
      assert.equal((await call(client, "getCompetition", { variables })).competition.mine.score, client.board.score);
    },
  },
  {
    name: "a friend is made by a code, and the inbox tells of it",
    needs: ["http"],
    extras: "[friends]",
    async run(client) {
      await client.start();
      const friend = await client.server.api(undefined, "POST", "guests");
      const { code } = await client.server.api(friend.token, "POST", "me/friend-code", {});
      await call(client, "postFriendRequests", { body: { code } });
      await client.server.api(friend.token, "PUT", `friends/${client.playerId}`);
      await client.expect("lobby", { kind: "inboxChanged" });
      assert.ok((await call(client, "getInbox")).messages[0].friendAccepted);
      const { friends } = await call(client, "getFriends");
      assert.deepEqual(
        friends.map(({ state }) => state),
        ["FRIEND_STATE_FRIENDS"],
      );
    },
  },
  {
    name: "every list that a player can ask for is read whole",
    needs: ["http"],
    async run(client) {
      await client.start();
      await winFirstLevel(client);
      const isList = ({ audience, method, variables, gives }) =>
        audience === "player" && method === "GET" && variables.length === 0 && gives;
      for (const { name } of client.suite.model.routes.filter(isList)) {
        const answer = await attempt(client, name);
        const last = client.proxy.exchanges.at(-1);
        // A route that needs a query is refused, and the client must say why.
        if (last.status === 200) sameAsServers(client, answer);
        else assert.equal(answer.code, JSON.parse(last.answer).error.code);
      }
    },
  },
];
