// Frames that are new, repeated, missing, false or malformed. The runner holds every board to the server's own.
import assert from "node:assert/strict";

import { goesOn } from "./link.js";

const maxFrameBytes = 1024 * 1024;

/** Makes a move whose update `spoil` replaces, and expects an error, a new link and the right board. */
async function survives(client, spoil) {
  const { number } = client.board;
  client.proxy.trap("down", "update", ({ link, frame }) => link.send(spoil(link, frame)));
  client.do("swap", client.findSwap());
  await client.expect("error");
  await client.expect("connected");
  await client.expect("board", { number: number + 1 });
}

/** Makes a move whose update `falsify` changes. The client may join again, or reconnect. */
function mends(client, falsify) {
  client.proxy.trap("down", "update", ({ message, fields, pass }) => {
    falsify(fields);
    pass(message);
  });
  return client.move();
}

/** Another of the first two kinds of block. */
const otherPiece = (contents) => (contents === 1 ? 2 : 1);

export const scripts = [
  {
    name: "garbage and a truncated message each give an error and a reconnect",
    async run(client) {
      await client.start();
      await client.play();
      await survives(client, ({ codec }) => codec.garbage);
      await survives(client, (_, frame) => frame.subarray(0, frame.length >> 1));
      await client.move();
    },
  },
  {
    name: "a frame over 1 MiB and a malformed lobby event each give an error and a reconnect",
    async run(client) {
      await client.start();
      await client.play();
      await survives(client, ({ codec, schema }) => codec.strange(schema, [], Buffer.alloc(maxFrameBytes)));
      await survives(client, ({ codec, schema }) => codec.brokenLobbyEvent(schema));
      await client.move();
    },
  },
  {
    name: "a snapshot that contradicts itself is never shown",
    async run(client) {
      await client.start();
      for (const falsify of [(cells) => cells.pop(), (cells) => (cells[0] = otherPiece(cells[0]))]) {
        client.proxy.trap("down", "snapshot", ({ message, fields, pass }) => {
          falsify(fields.cells);
          pass(message);
        });
      }
      await client.play();
      await client.move();
    },
  },
  {
    name: "a falsified update is never shown",
    async run(client) {
      await client.start();
      await client.play();
      await mends(client, (update) => {
        // A shuffle would move it, but not mend it.
        const { entered } = update.waves.at(-1);
        entered[1] = otherPiece(entered[1]);
      });
      await mends(client, ({ waves }) => waves[0].cleared.push(100_000));
      await mends(client, ({ waves }) => (waves.at(-1).entered[1] = 200));
      await client.move();
    },
  },
  {
    name: "an update that comes twice is applied once",
    async run(client) {
      await client.start();
      await client.play();
      client.proxy.trap("down", "update", ({ pass }) => [pass(), pass()]);
      await client.move();
      await goesOn(client);
      assert.deepEqual(
        client.events.filter(({ event }) => event === "board").map(({ number }) => number),
        [0, 1, 2],
      );
    },
  },
  {
    name: "a missing update is noticed",
    async run(client) {
      await client.start();
      const { gameId } = await client.play();
      client.proxy.trap("down", "update", () => undefined);
      client.do("swap", client.findSwap());
      await client.until("the move", () => client.state.number === 1);
      // The ending that a backend brings about is the next update.
      await client.server.admin("POST", `games/${gameId}/end`, { playerId: client.playerId });
      await client.expect("board", { number: 2 });
      await client.expect("over");
    },
  },
  {
    name: "messages and fields of unknown kinds are skipped",
    async run(client) {
      const extend = ({ link, message }) => {
        for (const path of [[], ["lobby"]]) link.send(link.codec.strange(link.schema, path, Buffer.of(8, 1)));
        link.send(link.codec.extended(link.schema, message));
      };
      client.proxy.trap("down", "welcome", ({ link, message }) => link.send(link.codec.extended(link.schema, message)));
      for (const kind of ["offer", "snapshot", "update"]) client.proxy.trap("down", kind, extend);
      await client.start();
      await client.play();
      await client.move();
      await goesOn(client);
      assert.equal(client.proxy.links.length, 1, "it dropped the link");
    },
  },
];
