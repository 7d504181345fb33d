// Each mechanic, played in full motion through the real server.
import assert from "node:assert/strict";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";
import { playScene, sceneFiles, scenes } from "./scenes.js";

// No more is drawn in a hole than in an empty cell.
const hole = 1 << 16;

/** One number for each cell, from its pixels. */
function cellPictures({ page, wire }) {
  return page.evaluate(
    ([width, height]) => {
      const canvas = document.getElementById("blocks");
      const board = document.getElementById("board");
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
      copy.drawImage(canvas, 0, 0);
      const [left, top, cell] = [
        parseFloat(board.style.left),
        parseFloat(board.style.top),
        parseFloat(board.style.width) / width,
      ].map((length) => Math.round(length * devicePixelRatio));
      return Array.from({ length: width * height }, (_, i) =>
        copy
          .getImageData(left + (i % width) * cell, top + Math.floor(i / width) * cell, cell, cell)
          .data.reduce((hash, byte) => (Math.imul(hash, 31) + byte) | 0, 0),
      );
    },
    [wire.game.width, wire.game.height],
  );
}

/** Cells look alike exactly when the server's are alike, and plain pieces have their own colors. */
async function assertDrawsTheServersBoard(phone) {
  const { cells, profiles } = phone.wire.game;
  const classes = (values) => values.map((value) => values.indexOf(value));
  await soon(async () => {
    assert.deepEqual(
      classes(await cellPictures(phone)),
      classes(cells.map((contents) => (contents === hole ? 0 : contents))),
    );
    const [drawn, tokens] = [(await phone.drawnBoard()).flat(), phone.wire.board.flat()];
    cells.forEach((contents, i) => {
      if (profiles[contents - 1]?.plain) assert.equal(drawn[i], tokens[i], `cell ${i}`);
    });
  });
}

test("every mechanic ends on the server's board", async (t) => {
  const server = await Server.for(t, { files: sceneFiles() });
  const phone = await Phone.for(t, server, {
    reducedMotion: "no-preference",
    pace: 3,
    deviceScaleFactor: 1,
    hints: false,
  });
  for (const [name, scene] of Object.entries(scenes)) {
    await t.test(name, async () => {
      await phone.practice(name);
      await playScene(phone, scene);
      assert.ok(scene.shows(phone.wire.update), "the scene did not play as written");
      await phone.settled();
      await assertDrawsTheServersBoard(phone);
      const { score } = phone.wire.game.state;
      await soon(async () =>
        assert.equal(await phone.page.locator("#score").textContent(), score.toLocaleString("en")),
      );
      phone.assertNoErrors();
      // A player may have only so many games unfinished, so each scene has a new guest.
      await phone.page.evaluate(() => localStorage.clear());
      await phone.page.context().clearCookies();
    });
  }
});
