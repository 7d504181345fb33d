// A walk through every screen and sheet of the game and the viewer, in any language, on the smallest phone.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { messageOf } from "../../mobile_client/web/languages.js";
import { Phone } from "../support/phone.js";
import { soon } from "../support/wait.js";
import { noteDrawnTexts } from "./legibility.js";
import { playGame } from "./replays.js";
import { arriveAs, mover, order, pair, seatAll } from "./rivals.js";

const crowded = readFileSync(new URL("../support/levels/crowded.toml", import.meta.url), "utf8");
const names = ["Аня", "Борис", "Вера"];

/** The files of the game that the tour expects, beside the tests' levels. Its name, like the players', has no Latin letter. */
export const tourGame = {
  "game.toml": `name = "Пруд"
[[chapters]]
name = "First steps"
levels = ["one-swap", "plain"]
[[chapters]]
name = "Deep water"
levels = ["boosted"]
gate = 6
[practice]
levels = ["crowded"]
[links]
privacy = "https://example.org/privacy"
terms = "https://example.org/terms"
support = "https://example.org/support"
`,
  // A tip of over three lines is cut short below the board on purpose, and is whole in the menu.
  "levels/crowded.toml": crowded.replace(/^tip = .*/m, 'tip = "Match four to make a line piece, and five for a bomb."'),
  "levels/sprint.toml": 'name = "Sprint"\nspecials = []\nmoves = 2\n',
  "levels/table.toml": 'name = "Table"\nspecials = []\n',
  "themes/dusk.json": "{}",
  "themes/cave.json": "{}",
};

export class Tour {
  /**
   * `messages` are those of the language that a phone with this `locale` gets. `inspect` is given each screen's name
   * and the page that shows it. The server has `tourGame`, and an arena's flags.
   */
  static async for(test, server, { locale, messages }, inspect) {
    const device = { locale, viewport: { width: 320, height: 568 }, deviceScaleFactor: 1, hints: false };
    const phone = await Phone.for(test, server, device);
    await phone.page.addInitScript(noteDrawnTexts);
    const [rival, stranger] = await arriveAs(test, server, names.slice(1));
    return Object.assign(new Tour(), { server, phone, rival, stranger, page: phone.page, messages, inspect });
  }

  /** Matches a text that starts with the message, whatever its placeholders hold. */
  pattern(key, end = "") {
    const forms = Object.entries(this.messages).filter(([name]) => messageOf(name) === key);
    assert.ok(forms.length > 0, `there is no message ${key}`);
    const sources = forms.map(([, text]) => text.replace(/[$()*+.?[\\\]^|]/g, "\\$&").replace(/{{\w+}}/g, ".*"));
    return new RegExp(`^(${sources.join("|")})${end}`);
  }

  async tap(...keys) {
    for (const key of keys) await this.phone.button(this.pattern(key, "$")).first().tap();
  }

  /** Waits until the message is on the screen, and has the screen inspected. */
  async see(key, name = key) {
    const { page } = this;
    const top = page.locator("dialog[open], body:not(:has(dialog[open]))");
    await top
      .getByText(this.pattern(key))
      .or(top.getByLabel(this.pattern(key)))
      .locator("visible=true")
      .first()
      .waitFor();
    await this.phone.drawn();
    await this.inspect(name, page);
  }

  /** Each stop is the button to tap, and a message of the screen that it leads to. */
  async visit(...stops) {
    for (const [button, key] of stops) {
      await this.tap(button);
      if (key) await this.see(key);
    }
  }

  async all() {
    for (const part of ["menus", "campaign", "alone", "duel", "race", "watching", "account", "stops", "viewer"])
      await this[part]();
  }

  async menus() {
    await this.phone.open();
    await this.see("ranks.title", "home");
    await this.visit(["settings.title", "settings.theme"], ["action.done"], ["watch.title", "watch.nobody"]);
    await this.visit(["nav.back"], ["ranks.title", "ranks.emptyYet"], ["nav.back"], ["mode.practice", "action.play"]);
    await this.page.locator("#practice button[value=crowded]").tap();
    await this.see("booster.list", "intro");
    await this.phone.untilSeated(() => this.tap("action.play"));
    await this.see("game.moves", "game");
    await this.visit(["game.menu", "pause.saved"], ["pause.goalsAndTip", "goal.stillToGo"], ["pause.keepPlaying"]);
    await this.phone.move();
    await this.see("offer.lastMove");
    await this.visit(["offer.playLastMove"], ["game.menu"], ["pause.giveUp", "pause.giveUpText"]);
    await this.visit(["pause.giveUpYes", "fairness.fair"], ["replay.share", "replay.anybody"], ["action.done"]);
    await this.tap("nav.home");
  }

  async campaign() {
    await this.visit(["map.title", "mode.campaign"]);
    await this.page.locator("#map [aria-current]").tap();
    await this.see("goal.within");
    await this.phone.untilSeated(() => this.tap("action.play"));
    await this.phone.move("swipe", { from: { x: 2, y: 0 }, to: { x: 2, y: 1 } });
    await this.see("result.won");
    await this.visit(["result.nextLevel", "goal.within"], ["action.close"]);
    await this.page.locator("#map .sign button").tap();
    await this.see("map.gateText");
    await this.tap("action.ok", "nav.home");
  }

  async alone() {
    const { phone } = this;
    await this.visit(["mode.timed", "mode.timedRules"]);
    await phone.untilSeated(() => this.tap("action.play"));
    await this.see("game.time");
    for (let move = 0; move < 2; move++) await phone.move();
    await this.see("ranks.allTime");
    await this.visit(["ranks.leaderboard", "ranks.yourPlace"], ["nav.back"], ["mode.daily", "daily.firstTry"]);
    await phone.untilSeated(() => this.tap("daily.playRanked"));
    await this.see("daily.ranked");
    await this.visit(["game.menu"], ["pause.giveUp", "daily.isRanked"], ["pause.giveUpYes", "daily.playUnranked"]);
    await this.visit(["action.close"], ["mode.daily", "daily.scored"], ["action.close"]);
  }

  async duel() {
    const { phone, rival, server } = this;
    const both = [phone, rival];
    await this.visit(["mode.duel", "mode.duelRules"], ["mode.findRival", "queue.reach"]);
    await rival.tap("Duel", "Find a rival");
    await this.see("ready.found");
    await this.visit(["ready.accept", "ready.startsSoon"]);
    await seatAll(both, () => rival.tap("Ready"));
    await this.see("duel.round");
    await (await mover(both)).move();
    await rival.tap("Menu", "Offer a draw");
    await this.see("draw.accept");
    await this.visit(["game.menu", "match.resign"], ["match.resign", "match.resignCostRated"]);
    await this.visit(["match.resignYes", "forfeit.youResigned"]);
    await rival.tap("Rematch");
    await this.see("rematch.ask");
    await this.visit(["report.title", "report.text"], ["report.play", "report.playSent"], ["action.close"]);
    await this.tap("action.done");
    await rival.tap("Done");

    await order(server, both, "MODE_DUEL");
    await this.see("invitation.answerWithin");
    await this.visit(["action.close", "invitation.title"]);
    await rival.tap("Decline");
    await this.phone.button(this.pattern("invitation.title")).waitFor({ state: "detached" });
  }

  async race() {
    const { phone, rival, page } = this;
    await this.visit(["mode.race", "mode.raceRules"], ["room.enterCode", "room.joinText"]);
    await page.getByRole("textbox").fill("000000");
    await this.visit(
      ["room.join", "error.badCode"],
      ["action.close"],
      ["mode.race"],
      ["mode.raceInvite", "room.members"],
    );
    await rival.page.goto(await page.getByRole("textbox").inputValue());
    await page.getByText(names[1]).waitFor();
    await this.see("room.host");
    await seatAll([phone, rival], () => this.tap("room.start"));
    await this.see("race.go");
    for (const one of [phone, phone, rival, rival]) await one.move();
    await this.see("outcome.newRoom");
    await this.tap("action.done");
    await rival.tap("Done");
  }

  async watching() {
    const { rival, stranger, page } = this;
    await pair([rival, stranger], "Race");
    await this.visit(["watch.title", "mode.race"]);
    await page.locator("#panel .list-card").tap();
    await this.see("watch.hidden");
    await rival.tap("Menu", "Resign", "Yes, resign");
    await this.see("forfeit.resigned");
    await this.visit(["watch.boardOf", "race.lastBoard"], ["game.menu"], ["action.done"], ["nav.back"]);
  }

  async account() {
    const { page } = this;
    await this.visit(["profile.title", "name.choose"], ["name.choose", "name.text"]);
    await page.getByRole("textbox").fill(names[0].repeat(20));
    await this.visit(["name.save", "name.tooLong"], ["action.close"]);
    await this.visit(
      ["transfer.moveAway", "transfer.text"],
      ["transfer.getCode", "transfer.codeText"],
      ["action.done"],
    );
    await this.visit(["transfer.enter", "transfer.hereText"], ["action.close"]);
    await this.visit(["signIn.open", "signIn.guestText"], ["recovery.enter", "recovery.enterText"], ["action.close"]);
    await this.visit(["devices.title", "devices.this"], ["action.done"]);
    await this.visit(["block.title", "block.none"], ["nav.back", "name.choose"]);
    await this.visit(["profile.export", "profile.exportText"], ["action.close"]);
    await this.visit(["profile.signOut", "profile.signOutGuest"], ["action.cancel"]);
    await this.visit(["signIn.open"], ["recovery.get", "recovery.text"], ["recovery.kept"]);
    await this.visit(["profile.delete", "profile.deleteText"], ["action.cancel"], ["history.title", "history.lost"]);
    await page.locator("#panel .list-card").first().tap();
    await this.see("replay.watch");
  }

  async stops() {
    const { phone, server } = this;
    const ban = `players/${phone.wire.playerId}/ban`;
    await server.admin("PUT", ban);
    await this.see("stop.bannedText");
    await server.admin("DELETE", ban);
    await phone.open("#token=expired");
    await this.see("stop.linkExpiredText");
    const { link } = await server.studioGame("out-of-reach", { continueSeconds: 600 });
    await phone.untilSeated(() => phone.open(link));
    await phone.move();
    await this.see("offer.text");
    await this.visit(["offer.accept", "offer.waiting"], ["offer.decline", "loss.outOfMoves"]);
  }

  async viewer() {
    const { phone, rival, server, page } = this;
    await phone.open("replay/");
    await this.see("viewer.private");
    await page.locator("#file").setInputFiles({ name: "a.m3replay", mimeType: "text/plain", buffer: Buffer.from("?") });
    await this.see("verdict.notAReplay");
    for (const [mode, level, seats] of [
      ["MODE_SOLO", "one-swap", 1],
      ["MODE_DUEL", "table", 2],
      ["MODE_RACE", "sprint", 2],
    ]) {
      const { link } = await playGame(rival, server, mode, level, names.slice(0, seats));
      await phone.open(link);
      await this.see("step.deal", `viewer of ${level}`);
      await page.keyboard.press("End");
      await soon(async () => assert.equal(await page.locator("#caption.result").count(), 1));
      await this.see("viewer.playAgain", `end of ${level}`);
    }
    await this.visit(["viewer.steps", "step.by"], ["trust.verified", "trust.signersWord"]);
  }
}
