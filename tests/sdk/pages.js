// Plays the SDK's example pages in Chromium, from another origin than the server's.
import assert from "node:assert/strict";

import { newContext } from "../support/chromium.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";
import { staticHost } from "../support/web_hosts.js";
import { Wiretap } from "../support/wiretap.js";

const level = `name = "Pond"
colors = 4
moves = 3
goal = { score = 10 }
board = """
?   ?    ?   ?    ?   .
?   ?-   ?   ?    ?*  ?
?~  ?~~  ?   [?]  ?   ?
?   ?    ?^  ?    ?   ?
?   X2   ?   ?    BOX BOX
?   ?    ?   ?    BOX BOX
"""`;
const game = 'name = "Pond"\n[[chapters]]\nname = "Only"\nlevels = ["pond", "cave"]';

/** Its first level takes three moves, and any three win. */
export function smallServer(test) {
  const files = { "game/game.toml": game, "game/levels/pond.toml": level, "game/levels/cave.toml": level };
  return Server.for(test, { testLevels: false, files, flags: ["--game", "game", "--allowed-origins", "*"] });
}

export class ExamplePage {
  errors = [];

  /** Without a graphics card WebGL takes several times as long, so a page has it only if asked. */
  static async open(test, folder, path, server, { webGl = false } = {}) {
    const example = new ExamplePage();
    const { port } = await staticHost(test, folder);
    const context = await newContext(test, { viewport: { width: 500, height: 720 } });
    if (!webGl) await context.addInitScript(() => delete window.WebGLRenderingContext);
    example.page = await context.newPage();
    example.wiretap = new Wiretap(example.page);
    example.page.on("pageerror", (error) => example.errors.push(error));
    await example.page.goto(`http://127.0.0.1:${port}/${path}?server=${server.url}`);
    return example;
  }

  /** Swipes as the hint says, once the page takes input. `pointOf` gives a cell's place on the screen. */
  async move({ isReady, pointOf }) {
    await this.untilReady({ isReady });
    const { hint, number } = this.wiretap.game.state;
    const [from, to] = [await pointOf(hint.fromX, hint.fromY), await pointOf(hint.toX, hint.toY)];
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y);
    await this.page.mouse.up();
    await soon(() => assert.equal(this.wiretap.game.state.number, number + 1));
  }

  async untilReady({ isReady }) {
    await soon(async () => assert.ok(this.errors.length > 0 || (this.wiretap.game && (await isReady()))));
    assert.deepEqual(this.errors, []);
  }
}

/** Wins the small server's first level in the Phaser example, whose sprites must be the server's board after each move. */
export async function playPhaser(test, folder, server, options) {
  const example = await ExamplePage.open(test, folder, "index.html", server, options);
  const { page, wiretap } = example;
  const scene = await page.waitForFunction(() => globalThis.game?.scene.scenes.find((one) => one.board));
  const screen = {
    isReady: () =>
      scene.evaluate(
        ({ busy, client }, number) => busy === 0 && client.game?.state.number === number,
        wiretap.game.state.number,
      ),
    pointOf: (x, y) =>
      scene.evaluate(
        ({ board, game }, cell) => {
          const { left, top, width } = game.canvas.getBoundingClientRect();
          const [center, scale] = [board.centerOf(cell), width / game.scale.width];
          return { x: left + center.x * scale, y: top + center.y * scale };
        },
        { x, y },
      ),
  };
  /** The token of each sprite of a block that can be seen, by the top left cell that it lies on. */
  const shown = () =>
    scene.evaluate(({ board }) =>
      board.pool
        .getMatching("visible", true)
        .filter(({ depth }) => depth === 2)
        .map((sprite) => [board.cellsFrom(sprite.getTopLeft()), sprite.name])
        .map(([{ x, y }, token]) => `${Math.round(x) + 0},${Math.round(y) + 0} ${token}`)
        .sort(),
    );
  const isRestOfBox = (x, y, token) => token === "BOX" && (x !== 4 || y !== 4);
  const truth = () =>
    wiretap.board
      .flatMap((row, y) => row.flatMap((token, x) => (token && !isRestOfBox(x, y, token) ? `${x},${y} ${token}` : [])))
      .sort();

  do {
    await example.move(screen);
    await example.untilReady(screen);
    assert.deepEqual(await shown(), truth());
  } while (!wiretap.game.state.ending);
  assert.match(
    await scene.evaluate(({ status }) => status.text),
    RegExp(`^Won with ${wiretap.game.state.score} points`),
  );
  return { ...example, scene };
}
