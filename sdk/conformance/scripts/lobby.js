// Two copies of the client find each other.
import assert from "node:assert/strict";

const lose = ({ link }) => link.cut();

/** Each waits for the first board of a game that is not `before`. */
async function meet(players, before) {
  const boards = [];
  for (const player of players) {
    let board;
    do board = await player.expect("board", { number: 0 });
    while (board.gameId === before);
    boards.push(board);
  }
  assert.equal(new Set(boards.map(({ gameId }) => gameId)).size, 1, "the players are in different games");
  return boards[0].gameId;
}

export const scripts = [
  {
    name: "the queue outlives a lost link, and leads to a duel, a draw and a rematch",
    async run(client, launch) {
      await client.start();
      client.proxy.trap("down", "queued", lose);
      client.do("enterQueue", { mode: "MODE_DUEL" });
      await client.expect("lobby", { kind: "queued" });
      const rival = await (await launch()).start();
      rival.do("enterQueue", { mode: "MODE_DUEL" });
      const players = [client, rival];
      const gameId = await meet(players);

      const seatOf = (player) => player.proxy.all("received", "snapshot").at(-1).seat;
      const mover = players.find((player) => seatOf(player) === player.state.turn.seat);
      await mover.move();
      await players.find((player) => player !== mover).expect("board", { number: 1 });

      for (const player of players) player.do("draw", { wanted: true });
      for (const player of players) await player.expect("over", { gameId });
      assert.equal(client.state.ending.reason, "END_REASON_DRAW_AGREED");
      for (const player of players) player.do("rematch");
      await meet(players, gameId);
    },
  },
  {
    name: "a room outlives its host's lost link, and leads to a race",
    async run(client, launch) {
      await client.start();
      client.do("createRoom", { mode: "MODE_RACE" });
      const { code } = await client.expect("lobby", { kind: "room" });
      const guest = await (await launch()).start();
      guest.do("joinRoom", { code: "NO-SUCH" });
      await guest.expect("failed", { code: "ERROR_CODE_BAD_CODE" });
      guest.do("joinRoom", { code });
      await guest.expect("lobby", { kind: "room", code });

      client.proxy.link.cut();
      await client.expect("connected");
      await client.expect("lobby", { kind: "room", code });
      client.do("startRoom");
      await meet([client, guest]);
      await client.move();
      await guest.move();
      assert.ok(
        client.events.some(({ kind }) => kind === "standings"),
        "it passed no standings on",
      );
    },
  },
  {
    name: "a player leaves the queue, and watches a duel",
    async run(client, launch) {
      await client.start();
      client.do("enterQueue", { mode: "MODE_RACE" });
      await client.expect("lobby", { kind: "queued" });
      client.do("stopWaiting");
      await client.until("StopWaiting", () => client.proxy.all("received", "waitEnded").length > 0);

      const player = await (await launch()).start();
      const { gameId } = await player.play("", "MODE_DUEL");
      client.do("watch", { gameId, seat: 0 });
      await client.expect("board", { gameId });
      player.do("resign");
      await client.expect("over", { gameId });
    },
  },
];
