// What a player does and sees in any browser. A subclass has the hands: `tap`, and the gestures.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { bestSwap } from "./swaps.js";
import { soon } from "./wait.js";

/** The middle shade of each color in a theme, with its plain piece's token. */
function shadesOf(theme) {
  const colorsIn = (path) => JSON.parse(readFileSync(new URL(`../../${path}.json`, import.meta.url))).colors;
  return Object.entries(colorsIn(`game/themes/${theme}`) ?? colorsIn("mobile_client/shared_web/themes/dusk")).map(
    ([name, { paint }]) => ({
      token: name[0],
      rgb: [...Buffer.from(paint[1].slice(1), "hex")],
    }),
  );
}

export class Player {
  /** Errors that the console showed, and that no script caught. */
  errors = [];

  /** `view` is where the game is: the page, or a frame that fills it. */
  constructor(page, url, wire) {
    Object.assign(this, { page, view: page, url, wire });
  }

  /** What an element says, without the marks that keep a name's direction to itself. */
  async text(selector = "body") {
    const text = await this.view.evaluate((selector) => document.querySelector(selector).innerText, selector);
    return text.replace(/[\u2068\u2069]/g, "");
  }

  /** `entry` is a query or a fragment. */
  async open(entry = "") {
    await this.page.goto(this.url + entry);
  }

  /** Goes straight into a solo game. */
  async practice(levelId) {
    await this.untilSeated(() => this.open(`?level=${levelId}`));
  }

  /** Does something that brings a snapshot, and waits until its board is at rest. */
  async untilSeated(act) {
    const before = this.wire.snapshots;
    await act();
    await soon(() => assert.ok(this.wire.snapshots > before, "no snapshot came"));
    await this.settled();
  }

  /** Taps the buttons that lead into a game. */
  async enter(...names) {
    await this.untilSeated(() => this.tap(...names));
  }

  /** Waits until the page has drawn what it was last told. */
  async drawn() {
    await this.view.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  }

  /** The blocks are then at rest. Points may still float over them, and the score may still be counting up. */
  async settled() {
    await this.drawn();
    const isAtRest = () => document.querySelector("#board:not([hidden])[aria-busy=false]") !== null;
    await soon(async () => assert.ok(await this.view.evaluate(isAtRest), "the board is not at rest"));
  }

  /** The middle of a cell on the screen. Fractions reach into the next. */
  async spot({ x, y }) {
    const box = await this.view.evaluate(() => document.getElementById("board").getBoundingClientRect().toJSON());
    const { width, height } = this.wire.game;
    return { x: box.x + ((x + 0.5) * box.width) / width, y: box.y + ((y + 0.5) * box.height) / height };
  }

  /** Makes a swap with the gesture of that name, and waits for the server to accept it. */
  async startMove(gesture = "swipe", swap = bestSwap(this.wire.board)) {
    const { moves } = this.wire.game.state;
    await this[gesture](swap);
    await soon(() => assert.equal(this.wire.game.state.moves, moves + 1));
  }

  async move(gesture, swap) {
    await this.startMove(gesture, swap);
    await this.settled();
  }

  /** The plain pieces on the canvas, told apart by the color of their pixels alone. */
  async drawnBoard() {
    const { width, height } = this.wire.game;
    const pixels = await this.view.evaluate(
      ([width, height]) => {
        const canvas = document.getElementById("blocks");
        const stage = canvas.getBoundingClientRect();
        const board = document.getElementById("board").getBoundingClientRect();
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
        copy.drawImage(canvas, 0, 0);
        const ratio = canvas.width / stage.width;
        // Just below the middle, clear of the glint.
        const read = (x, y) => [
          ...copy.getImageData(
            (board.x - stage.x + ((x + 0.53) * board.width) / width) * ratio,
            (board.y - stage.y + ((y + 0.6) * board.height) / height) * ratio,
            1,
            1,
          ).data,
        ];
        return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => read(x, y)));
      },
      [width, height],
    );
    const shades = shadesOf(this.wire.game.look.theme || "dusk");
    const matches = (pixel, rgb) => pixel[3] === 255 && Math.hypot(...rgb.map((value, i) => value - pixel[i])) < 40;
    return pixels.map((row) => row.map((pixel) => shades.find(({ rgb }) => matches(pixel, rgb))?.token ?? ""));
  }

  async assertDraws(board) {
    await soon(async () => assert.deepEqual(await this.drawnBoard(), board));
  }

  async assertShowsTheServersGame() {
    await soon(async () => {
      const { state, allowance } = this.wire.game;
      assert.deepEqual(await this.drawnBoard(), this.wire.board);
      assert.equal(await this.text("#score"), state.score.toLocaleString("en"));
      assert.equal(await this.text("#moves"), String(allowance.moves ? state.movesLeft : state.moves));
    });
  }
}
