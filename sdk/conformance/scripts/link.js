// The link breaks at the worst moments. Nothing that the player did may be lost, or happen twice.
import assert from "node:assert/strict";

const lose = ({ link }) => link.cut();

/** After a fault during the first move: the game goes on, and the server has played each move once. */
export async function goesOn(client) {
  await client.move();
  assert.equal(client.state.moves, 2, "the server has not played exactly the two moves that were made");
}

export const scripts = [
  {
    name: "a silent link is replaced, and the move is sent again",
    async run(client) {
      await client.start();
      await client.play();
      client.proxy.trap("up", "move", ({ link }) => (link.silent = true));
      await client.move();
      await goesOn(client);
    },
  },
  {
    name: "a killed server loses no move",
    killsServer: true,
    async run(client) {
      await client.start();
      await client.play();
      await client.move();
      let killed;
      client.proxy.trap("up", "move", ({ pass }) => {
        pass();
        killed = client.server.kill();
      });
      client.do("swap", client.findSwap());
      await client.expect("disconnected");
      await killed;
      await client.server.start();
      await client.expect("connected");
      await client.expect("board", { number: 2 });
      await client.move();
      assert.equal(client.state.moves, 3);
    },
  },
  {
    name: "a lost move is sent again",
    async run(client) {
      await client.start();
      await client.play();
      client.proxy.trap("up", "move", lose);
      await client.move();
      await goesOn(client);
    },
  },
  {
    name: "a lost answer does not make a move happen twice",
    async run(client) {
      await client.start();
      await client.play();
      client.proxy.trap("down", "update", lose);
      await client.move();
      await goesOn(client);
    },
  },
  {
    name: "a cut in mid-frame is a lost answer",
    async run(client) {
      await client.start();
      await client.play();
      client.proxy.trap("down", "update", ({ link, frame }) => link.cutWithin(frame));
      await client.move();
      await goesOn(client);
    },
  },
  {
    name: "a start whose answers are lost makes one game, with one nonce",
    async run(client) {
      await client.start();
      client.proxy.trap("down", "gameAssigned", lose);
      client.proxy.trap("up", "ready", lose);
      await client.play();
      const { games } = await client.server.api(client.token, "GET", "games");
      assert.equal(games.length, 1, "it asked again with another request key");
      const nonces = new Set(client.proxy.all("sent", "ready").map(({ nonce }) => nonce));
      assert.equal(nonces.size, 1, "it gave a second nonce, so a server could ask until it liked the deal");
    },
  },
  {
    name: "a lost resignation is sent again",
    async run(client) {
      await client.start();
      const { gameId } = await client.play();
      client.proxy.trap("up", "resign", lose);
      client.do("resign");
      await client.expect("over", { gameId });
      assert.equal(client.state.ending.reason, "END_REASON_RESIGNED");
    },
  },
];
