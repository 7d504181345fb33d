// A simulated player. It plays the next level of the campaign by the server's hints, and then verifies its replay.
//
// usage: node play.js [SERVER_URL]
import { Match3, Mode, Verdict } from "match3-client";
import { verifyReplay } from "match3-client/verify";

const client = new Match3({ server: process.argv[2] ?? "http://127.0.0.1:8080" });

function act({ state, hint }) {
  if (state.continueOffer) client.resign();
  else if (hint) client.swap(hint.from, hint.to);
}

client.on("board", act);
client.on("update", ({ game }) => act(game));
const ended = client.next("over");

await client.connect();
await client.play({ mode: Mode.CAMPAIGN });
const { game, result, seed } = await ended;
console.log(`${game.level}: ${Verdict[result.verdict]} with ${result.score} points, and the seed was ${seed}`);

const { publicKeys } = await client.api.getKeys();
const replay = await verifyReplay(await client.api.getGameReplay(game.gameId), publicKeys);
console.log(replay.valid ? `The replay gives ${replay.ending.seats[0].score} points too` : replay.reason);
client.close();
