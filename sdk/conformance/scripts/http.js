// HTTP answers that are lost, malformed or from a later release.
import assert from "node:assert/strict";

import { attempt, call, callFails, sameAsServers } from "./calls.js";

/** A client may report such an answer, or ask again. It must not pass it off as the server's. */
async function survives(client, spoil) {
  client.proxy.spoilAnswer(spoil);
  const answer = await attempt(client, "getMap");
  if (answer.code === undefined) sameAsServers(client, answer);
  else assert.equal(answer.code, "ERROR_CODE_UNSPECIFIED");
}

export const scripts = [
  {
    name: "a malformed HTTP answer gives an error or another try",
    needs: ["http"],
    async run(client) {
      await client.start();
      await survives(client, (response) => response.end("<html>Sign in to this network</html>"));
      await survives(client, (response, body) => response.end(body.subarray(0, body.length >> 1)));
      await survives(client, (response) => response.end('{"total": "many", "levels": {"level": 7}}'));
      await call(client, "getMap");
    },
  },
  {
    name: "a gateway's error page and an answer that breaks off give an error or another try",
    needs: ["http"],
    async run(client) {
      await client.start();
      await survives(client, (response) =>
        response.writeHead(502, { "Content-Type": "text/html" }).end("<h1>502</h1>"),
      );
      await survives(client, (response, body) => {
        response.writeHead(response.statusCode, { "Content-Length": body.length });
        response.write(body.subarray(0, body.length >> 1), () => response.destroy());
      });
      await call(client, "getMap");
    },
  },
  {
    name: "a guest whose answer is lost is made once",
    needs: ["http"],
    async run(client) {
      client.proxy.spoilAnswer((response) => response.destroy());
      client.do("start", { server: client.proxy.url });
      const { playerId } = await client.expect("connected");
      const made = client.proxy.exchanges.filter(({ url }) => url === "/api/v1/guests");
      assert.deepEqual(new Set(made.map(({ answer }) => JSON.parse(answer).playerId)), new Set([playerId]));
    },
  },
  {
    name: "an HTTP refusal keeps its code, text stays text, and unknown fields are skipped",
    needs: ["http"],
    async run(client) {
      await client.start();
      await callFails(client, "ERROR_CODE_NOT_FOUND", "getGameById", { variables: ["0".repeat(32)] });
      await callFails(client, "ERROR_CODE_NOT_FOUND", "getLevel", { variables: ["no such?level#"] });
      const name = 'Zoë "ليلى" \\ 🐸';
      assert.equal((await call(client, "putMeName", { body: { name } })).person.name, name);
      client.proxy.spoilAnswer((response, body) => {
        response.end(JSON.stringify({ later: [{ depth: 1.5e3 }, null, "}"], ...JSON.parse(body) }));
      });
      await call(client, "getMe");
      assert.equal(client.proxy.exchanges.length, 4, "it asked again after an answer that was sound");
    },
  },
];
