// A pass over what a player does beside playing. Every typed answer is held to the server's own.
import assert from "node:assert/strict";

import { attempt, call, sameAsServers } from "./calls.js";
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
