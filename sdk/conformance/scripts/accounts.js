// The server ends a link for good.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export const scripts = [
  {
    name: "an expired token stops the client",
    async run(client) {
      await client.start();
      await client.play();
      const path = `players/${client.playerId}/tokens`;
      const { token } = await client.server.admin("POST", path, { lifetimeSeconds: 1 });
      const isGood = () => client.server.api(token, "GET", "me").then(Boolean, () => false);
      while (await isGood()) await sleep(200);
      // A token that short might not have lasted until the first Hello, so it takes the good one's place in the second.
      client.proxy.trap("up", "hello", ({ fields, pass }) => pass({ hello: { ...fields, token } }));
      client.proxy.link.cut();
      await client.expect("stopped", { code: 4002 });
      await client.staysAway();
    },
  },
  {
    name: "a second device takes over, until the player asks for the account back",
    async run(client, launch) {
      await client.start();
      const { gameId } = await client.play();
      await client.move();
      const second = await (await launch()).start(client.token);
      await client.expect("stopped", { code: 4004 });
      second.do("join", { gameId });
      await second.expect("board", { number: 1 });
      await second.move();
      await client.staysAway();

      client.do("connect");
      await client.expect("board", { gameId, number: 2 });
      await second.expect("stopped", { code: 4004 });
      await client.move();
      assert.equal(client.state.moves, 3);
    },
  },
];
