// Plays the campaign in Phaser. This file has the flow of a game, and board_view.js its sprites and tweens.
import { Match3, Mode, Verdict } from "match3-client";
import Phaser from "phaser";

import { BoardView } from "./board_view.js";

const width = 720;
const height = 1080;
const server = new URLSearchParams(location.search).get("server") ?? "http://127.0.0.1:8080";

class Play extends Phaser.Scene {
  client = new Match3({ server });
  /** How many animations are under way or waiting. Input is locked until there is none. */
  busy = 0;
  #shown = Promise.resolve();
  #over = false;

  create() {
    const style = { fontFamily: "sans-serif", fontSize: 40, align: "center", wordWrap: { width: width - 40 } };
    this.status = this.add.text(width / 2, 100, "Connecting…", style).setOrigin(0.5);
    this.board = new BoardView(this, new Phaser.Geom.Rectangle(20, 200, width - 40, height - 240));
    this.#listenToServer();
    this.#listenToPlayer();
    this.#playOn();
  }

  async #playOn() {
    this.#over = false;
    try {
      await this.client.connect();
      await this.client.play({ mode: Mode.CAMPAIGN });
    } catch (failure) {
      this.#end(failure.message);
    }
  }

  /** The server may be ahead of the screen, so all that it says is shown in turn. */
  #inTurn(show) {
    this.busy++;
    this.#shown = this.#shown
      .then(show)
      .catch(reportError)
      .finally(() => this.busy--);
  }

  #listenToServer() {
    const on = (name, show) => this.client.on(name, (news) => this.#inTurn(() => show(news)));
    on("board", (game) => {
      this.board.show(game);
      this.#showStanding(game);
    });
    // A swap starts to move before the server has answered, and swings back if it is refused.
    on("move", ({ cells }) => cells && this.board.trySwap(cells));
    on("refused", () => this.board.takeBack());
    on("update", async ({ game, steps }) => {
      for (const step of steps) await this.board.animate(step);
      this.#showStanding(game);
    });
    on("over", ({ result }) =>
      this.#end(`${result.verdict === Verdict.WON ? "Won" : "Lost"} with ${result.score} points`),
    );
    on("disconnected", () => this.#over || this.status.setText("Reconnecting…"));
    on("stopped", ({ cause }) => this.#end(cause?.message ?? "The game is open on another device"));
  }

  #listenToPlayer() {
    const phases = { pointerdown: "down", pointermove: "move", pointerup: "up", pointerupoutside: "up" };
    for (const [event, phase] of Object.entries(phases)) {
      this.input.on(event, (pointer) => {
        if (this.#over) return void (phase === "down" && this.#playOn());
        const { x, y } = this.board.cellsFrom(pointer);
        this.client.touch(this.busy > 0 ? "cancel" : phase, x, y, pointer.id);
        this.board.select(this.client.selection);
      });
    }
  }

  #showStanding({ state, look, level }) {
    this.status.setText(`${look?.title || level}\n${state.score} points, ${state.movesLeft} moves left`);
    // This game sells no continues, so it declines each that is offered.
    if (state.continueOffer) this.client.resign();
  }

  #end(text) {
    this.status.setText(`${text}\nTap to play on`);
    this.#over = true;
  }
}

// It is a global so that the console and the tests can look at it.
globalThis.game = new Phaser.Game({
  backgroundColor: "#1d2440",
  banner: false,
  audio: { noAudio: true },
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH, width, height },
  scene: Play,
});
