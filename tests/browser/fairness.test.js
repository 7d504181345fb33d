// What the result of a game says about its seed, and the ways from there to its replay.
import assert from "node:assert/strict";
import test from "node:test";

import { fromBinary, toBinary } from "@bufbuild/protobuf";

import { ServerMessageSchema } from "../../mobile_client/shared_web/generated/match3/v1/play_pb.js";
import { Phone } from "../support/phone.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";
import { arrive } from "./rivals.js";

const small = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 1 };

async function giveUp(phone) {
  await phone.settled();
  await phone.tap("Menu", "Give up", "Yes, give up");
  return phone.sheet("You gave up");
}

test("the commitment outlasts a reload, and the replay can be shared from the result and the history", async (t) => {
  const server = await Server.for(t);
  const phone = await arrive(t, server, "Ann");
  await phone.practice("plain");
  await phone.move();
  await phone.untilSeated(() => phone.page.reload());
  await (await giveUp(phone)).getByText("Fair seed").waitFor();

  await phone.tap("Share");
  const field = phone.page.getByRole("textbox", { name: "Link to the replay" });
  const link = await field.inputValue();
  assert.ok(!link.includes(await phone.page.evaluate(() => localStorage["match3.guest-token"])));
  const friend = await Phone.for(t, server, small);
  await friend.page.goto(link);
  await friend.tap("Verified. Signed by this site");
  assert.doesNotMatch(await friend.sheet("Proof").innerText(), /seed is fair/);
  assert.equal(await friend.page.locator(".who").textContent(), "Ann");

  await phone.tap("Done", "Home", "Profile", "History", /^Practice, Plain/, "Share");
  assert.equal(await field.inputValue(), link);
  await phone.tap("Watch replay", "Verified. Signed by this site");
  await phone.sheet("Proof").getByText("The seed is fair").waitFor();
  await phone.tap("Close");
  await phone.page.getByRole("link", { name: "Go to the game" }).tap();
  await phone.page.getByRole("heading", { name: "History" }).waitFor();
  for (const one of [phone, friend]) one.assertNoErrors();
});

test("a browser that did not see the game begin says that it cannot check", async (t) => {
  const server = await Server.for(t);
  const { link } = await server.studioGame("plain");
  const [first, second] = [await Phone.for(t, server, small), await Phone.for(t, server, small)];
  for (const phone of [first, second]) await phone.untilSeated(() => phone.open(link));
  await (await giveUp(second)).getByText("Seed not checked").waitFor();
  second.assertNoErrors();
});

test("a server that plays with another secret than it offered is shown up, even after a reload", async (t) => {
  const phone = await Phone.for(t, await Server.for(t), small);
  const { page } = phone;
  // All that follows the offer agrees with itself, as it would if the server had changed its secret on seeing the nonce.
  let snapshots = 0;
  await page.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((frame) => {
      const message = fromBinary(ServerMessageSchema, frame);
      if (message.kind.case === "offer") message.kind.value.commitment[0] ^= 1;
      if (message.kind.case === "snapshot") snapshots++;
      socket.send(Buffer.from(toBinary(ServerMessageSchema, message)));
    });
  });
  await phone.open("?level=plain");
  await soon(() => assert.equal(snapshots, 1));
  await page.reload();
  await soon(() => assert.equal(snapshots, 2));
  await (await giveUp(phone)).getByText("Warning: the server did not reveal the secret that it committed to").waitFor();
  await phone.tap("Watch replay");
  await phone.button("Warning: not the commitment that you were shown").waitFor();
  phone.assertNoErrors();
});
