// Friends, challenges and the inbox. The steps share one server and two phones, and each goes on from the last.
import assert from "node:assert/strict";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";
import { findInaccessible } from "./axe.js";
import { findClipped } from "./legibility.js";
import { arenaFlags, arriveAs, reads, rowsOf, seatAll } from "./rivals.js";

const movesInGame = 5;
const files = {
  "game/game.toml": `name = "Frog Pond"
[[chapters]]
name = "First steps"
levels = ["pond", "cave"]
[items.lives]
start = 5
most = 5
refill_seconds = 1800
[friends]
gift = { lives = 1 }
[challenges]
`,
  "game/levels/pond.toml": "moves = 9\ngoal = { score = 10 }\n",
  "game/levels/cave.toml": "moves = 9\ngoal = { score = 10 }\n",
  "game/levels/sprint.toml": `specials = []\nmoves = ${movesInGame}\n`,
  "game/levels/table.toml": "specials = []\n",
};

/** A name with the marks around it, in a button's label. */
const naming = (before, name) => RegExp(`^${before}.${name}.$`);
const linkOn = (phone) => phone.page.getByRole("textbox", { name: "Link" }).inputValue();
const lists = (phone, label, ...patterns) =>
  soon(async () => {
    const rows = await rowsOf(phone, label);
    assert.equal(rows.length, patterns.length, rows.join("\n"));
    patterns.forEach((pattern, i) => assert.match(rows[i], pattern));
  });

async function assertUsable({ page }, screen) {
  assert.deepEqual([...(await findInaccessible(page)), ...(await page.evaluate(findClipped))], [], screen);
}

/** Gives the score, as the page writes it. */
async function playToTheEnd(phone) {
  while (!phone.wire.game.state.ending) await phone.move();
  return phone.wire.game.state.score.toLocaleString("en");
}

test("two players become friends, and play with each other", async (t) => {
  const flags = ["--game", "game", ...arenaFlags({ "bot-wait-seconds": 1 })];
  const server = await Server.for(t, { files, flags, testLevels: false });
  const [ada] = await arriveAs(t, server, ["Ada"]);
  const ben = await Phone.for(t, server, { viewport: { width: 360, height: 640 }, deviceScaleFactor: 1 });

  await t.test("a newcomer asks by a link, and the request comes to the inbox at once", async () => {
    await ada.tap("Friends", "Share my code");
    const link = await linkOn(ada);
    await assertUsable(ada, "own code");
    await ada.tap("Close", "Back");
    await ben.page.goto(link);
    await soon(() => assert.ok(ben.wire.playerId));
    await server.admin("PUT", `players/${ben.wire.playerId}/name`, { name: "<b>Ben" });
    await ben.tap("Send request");
    await reads(ben, "You are friends once Ada accepts.");
    await ben.tap("OK");

    await ada.button("Inbox 1").waitFor();
    await assertUsable(ada, "home");
    await ada.tap("Inbox 1");
    await reads(ada, "<b>Ben wants to be friends");
    await ada.tap("Accept");
    await reads(ada, "No messages.");
    await lists(ben, "Friends", /Ada.*Online · Level 1/);
  });

  await t.test("a gift waits for a player who is away", async () => {
    await ada.tap("Back");
    await ada.page.goto("about:blank");
    await assertUsable(ben, "friends");
    await ben.tap(naming("Send a gift to ", "Ada"));
    await ben.button(/has had your gift today/).waitFor();
    await ada.open();
    await ada.tap("Inbox 1");
    await reads(ada, "A gift from <b>Ben");
    await ada.tap("Back", "Level map");
    await ada.page.getByRole("img", { name: naming("Friends here: ", "<b>Ben") }).waitFor();
    await assertUsable(ada, "map");
    await ada.tap("Home", "Friends");
  });

  await t.test("the sender's score climbs beside the friend's, and both see the result", async () => {
    await ada.enter(naming("Play with ", "<b>Ben"), "Challenge");
    const score = await playToTheEnd(ada);
    await ada.tap(naming("Send to ", "<b>Ben"));
    const link = await linkOn(ada);
    await assertUsable(ada, "sending");
    await ada.tap("Done");

    await ben.tap("Back", /^Inbox \d/);
    await reads(ben, `Score to beat: ${score}`);
    await assertUsable(ben, "inbox");
    await ben.page.goto(link);
    await reads(ben, "You have one try");
    await assertUsable(ben, "challenge");
    const sendersScore = () => ben.page.locator(".lanes li:not(.mine) .amount").innerText();
    await ben.untilSeated(() =>
      ben.withClockStopped(async () => {
        await ben.tap("Play");
        assert.equal(await sendersScore(), "0");
      }),
    );
    await ben.move();
    await ben.untilSeated(() => ben.page.reload());
    await soon(async () => assert.notEqual(await sendersScore(), "0"));
    await assertUsable(ben, "try");
    const own = await playToTheEnd(ben);
    await reads(ben, "Ada sees the result too.");
    assert.deepEqual((await rowsOf(ben, "Result")).map((row) => row.split(" ").at(-1)).sort(), [score, own].sort());
    await assertUsable(ben, "result");
    await reads(ada, "Played: 1");
    await assertUsable(ada, "challenges");
    await ben.tap("Done", "Ranks", "Friends");
    await lists(ben, "Leaderboard", /Ada/);
    await ben.tap("Back");
  });

  await t.test("an empty queue offers a recorded player, who has no name", async () => {
    await ben.tap("Race", "Find a rival");
    await reads(ben, "rated about 1500");
    await assertUsable(ben, "queue");
    await ben.enter("Play a recorded player");
    await reads(ben, "Recorded player");
    await ben.tap("Menu", "Give up", "Yes, give up");
    await reads(ben, "This game was unrated.");
    assert.doesNotMatch(await ben.text(), /Ada/);
    await ben.tap("Done");
  });

  await t.test("a friend is invited to a duel", async () => {
    await ada.tap("Friends", naming("Play with ", "<b>Ben"));
    await assertUsable(ada, "friend");
    await ada.tap("Invite: Duel");
    await reads(ada, "<b>Ben has been invited.");
    await assertUsable(ada, "room");
    await ada.tap("Choose from your friends", naming("Invite: ", "<b>Ben"));
    await ada.button(naming("Sent to ", "<b>Ben")).waitFor();
    await ada.tap("Done");
    await ben.sheet("Duel invitation").waitFor();
    await ben.tap("Join");
    await seatAll([ada, ben], () => ada.tap("Start"));
  });
  for (const phone of [ada, ben]) phone.assertNoErrors();
});
