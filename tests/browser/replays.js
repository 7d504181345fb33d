// Finished games to look at, played by simulated players who try one swap after another.
import { randomUUID } from "node:crypto";

/** Runs in a page of the server's. The last of several players loses its link after one move, and comes back. */
function playSeat({ token, gameId, drops }) {
  return new Promise((ended, failed) => {
    let game;
    let tries = 0;
    const connect = () => {
      const socket = new WebSocket(`ws://${location.host}/ws`, "match3.json");
      const send = (message) => socket.send(JSON.stringify(message));
      const move = () => {
        const { width, height, state, seat } = game;
        if (state.ending) return ended(state.ending);
        if (state.finished || (state.turn && state.turn.seat !== seat)) return;
        if (drops && state.moves === 1) {
          drops = false;
          socket.onmessage = null;
          socket.onclose = connect;
          return socket.close();
        }
        const down = tries++ % 2;
        const cell = (Math.floor(tries / 2) + 11 * seat) % (width * height);
        const [x, y] = [cell % width, Math.floor(cell / width)];
        send({ move: { onNumber: state.number, swap: { fromX: x, fromY: y, toX: x + 1 - down, toY: y + down } } });
      };
      socket.onopen = () => send({ hello: { protocolVersion: 1, token, capabilities: [1, 2, 3, 4, 5, 6, 7] } });
      socket.onmessage = ({ data }) => {
        const { welcome, offer, probe, snapshot, update, refusal, error, joinRefused } = JSON.parse(data);
        if (error || joinRefused) failed(new Error(data));
        if (welcome) send({ join: { gameId } });
        if (offer) send({ ready: { nonce: btoa(token.slice(0, 16)) } });
        // As over a slow link, which earns credit.
        if (probe) setTimeout(() => socket.readyState === WebSocket.OPEN && send({ probe }), 60);
        if (snapshot) game = snapshot;
        if (update) game.state = update.state;
        if (snapshot || update || refusal) move();
      };
    };
    connect();
  });
}

/** Has a backend's game played to its end, by players of these names. `phone` only lends a tab. */
export async function playGame(phone, server, mode, level, names) {
  const seats = [];
  const tokens = [];
  for (const name of names) {
    const { playerId } = await server.admin("POST", "players", { studioId: randomUUID() });
    const { token } = await server.admin("POST", `players/${playerId}/tokens`, {});
    await server.api(token, "PUT", "me/name", { name });
    seats.push({ playerId });
    tokens.push(token);
  }
  const { gameId } = await server.admin("POST", "games", { requestKey: randomUUID(), mode, level, seats });
  const page = await phone.page.context().newPage();
  await page.goto(`${phone.url}healthz`);
  const [ending] = await Promise.all(
    tokens.map((token, seat) =>
      page.evaluate(playSeat, { token, gameId, drops: seat > 0 && seat === names.length - 1 }),
    ),
  );
  await page.close();
  const { code } = await (await server.api(tokens[0], "POST", `games/${gameId}/share`)).json();
  const file = Buffer.from(await (await server.api(tokens[0], "GET", `games/${gameId}/replay`)).arrayBuffer());
  return { link: `replay/#share=${code}`, file, scores: ending.seats.map(({ score }) => score.toLocaleString("en")) };
}
