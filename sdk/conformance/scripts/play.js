// Games on a sound link.
import assert from "node:assert/strict";

/** The swap that wins the levels "one-swap" and "finale". */
export const winningSwap = { fromX: 2, fromY: 0, toX: 2, toY: 1 };
const movesAmongMechanics = 10;

function flipFirstBit(base64) {
  const bytes = Buffer.from(base64, "base64");
  bytes[0] ^= 1;
  return bytes.toString("base64");
}

async function resign(client) {
  client.do("resign");
  return client.expect("over", { gameId: client.board.gameId });
}

async function boost(client, booster, cells = {}) {
  const { number } = client.board;
  client.do("boost", { booster, fromX: 0, fromY: 0, toX: 0, toY: 0, ...cells });
  await client.expect("board", { number: number + 1 });
  assert.equal(client.proxy.all("received", "update").at(-1).boost?.booster, booster);
}

export const scripts = [
  {
    name: "the campaign: a locked level, a refused swap, and a win that unlocks the level",
    async run(client) {
      await client.start();
      client.do("play", { mode: "MODE_CAMPAIGN", level: "second" });
      await client.expect("failed", { code: "ERROR_CODE_LEVEL_LOCKED" });
      const { gameId } = await client.play("one-swap", "MODE_CAMPAIGN");
      client.do("swap", client.findSwap(false));
      await client.expect("refused", { reason: "REFUSAL_REASON_NO_MATCH" });
      client.do("swap", winningSwap);
      await client.expect("board", { number: 1 });
      await client.expect("over", { gameId });
      await client.play("second", "MODE_CAMPAIGN");
      await client.move();
      client.do("join", { gameId: "0".repeat(32) });
      await client.expect("failed", { code: "ERROR_CODE_NOT_FOUND" });
    },
  },
  {
    name: "the board follows specials, blockers, portals, boosters, a shuffle and a finale",
    async run(client) {
      await client.start();
      await client.play("mechanics");
      client.do("swap", { fromX: 3, fromY: 3, toX: 3, toY: 3 });
      await client.expect("board", { number: 1 });
      await boost(client, "BOOSTER_ROW", { fromY: 5, toY: 5 });
      for (let i = 0; i < movesAmongMechanics && !client.state.ending; i++) await client.move();
      await client.play("plain");
      await boost(client, "BOOSTER_HAMMER", { fromX: 2, fromY: 3, toX: 2, toY: 3 });
      await boost(client, "BOOSTER_SHUFFLE");
      await client.play("finale");
      client.do("swap", winningSwap);
      await client.expect("over");
      assert.ok(client.proxy.all("received", "update").at(-1).finale.length > 0);

      const boards = client.events.filter(({ event }) => event === "board");
      assert.equal(client.proxy.all("sent", "join").length, 3, "it lost track of a board, and had to join again");
      const told = boards.every(({ number, steps }) => number === 0 || steps?.length > 0);
      assert.ok(told || !client.can.includes("waves"), "an update came without its steps");
    },
  },
  {
    name: "the timed and the daily game are played, and probes are answered",
    async run(client) {
      await client.start();
      for (const mode of ["MODE_DAILY", "MODE_TIMED"]) {
        await client.play("", mode);
        await client.move();
        await resign(client);
      }
      const [first] = await client.until(
        "a probe",
        () => client.proxy.received.some(({ probe }) => probe) && client.proxy.all("received", "probe"),
      );
      await client.until("the probe's answer", () =>
        client.proxy.all("sent", "probe").some(({ id }) => id === first.id),
      );
    },
  },
  {
    name: "a fair seed is told from a falsified commitment or secret",
    needs: ["seed"],
    async run(client) {
      await client.start();
      await client.play();
      assert.equal((await resign(client)).seed, "fair");

      // The snapshot's commitment stays true. It came after the nonce, and so proves nothing.
      client.proxy.trap("down", "offer", ({ fields, pass }) => {
        pass({ offer: { ...fields, commitment: flipFirstBit(fields.commitment) } });
      });
      await client.play();
      assert.equal((await resign(client)).seed, "unfair");

      await client.play();
      client.proxy.trap("down", "update", ({ message, fields: { state }, pass }) => {
        state.secret = flipFirstBit(state.secret);
        pass(message);
      });
      assert.equal((await resign(client)).seed, "unfair");
    },
  },
  {
    name: "a swipe swaps, unless it is too short or diagonal",
    needs: ["touch"],
    async run(client) {
      await client.start();
      await client.play("one-swap");
      // Both would be refused, if they were taken for swaps.
      client.do("swipe", { fromX: 0.5, fromY: 0.5, toX: 1.1, toY: 1.1 });
      client.do("swipe", { fromX: 3.5, fromY: 2.5, toX: 3.55, toY: 2.7 });
      client.do("swipe", { fromX: 2.5, fromY: 0.5, toX: 2.55, toY: 0.9 });
      await client.expect("over");
      assert.deepEqual(
        client.proxy.all("sent", "move").map(({ swap }) => swap),
        [winningSwap],
      );
    },
  },
];
