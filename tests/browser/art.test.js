// A game's own pictures, sounds and music.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { run, tempFolder, tool } from "../support/process.js";
import { soon } from "../support/wait.js";
import { staticHost } from "../support/web_hosts.js";
import { assertNear, colorAt, colorOf } from "./colors.js";
import { serveGame } from "./games.js";
import { playGame } from "./replays.js";

const [magenta, cyan, lime, navy, olive, maroon, teal] = [
  [255, 0, 255],
  [0, 255, 255],
  [0, 255, 0],
  [0, 0, 128],
  [128, 128, 0],
  [128, 0, 0],
  [0, 128, 128],
];
const drawnRed = [0xf5, 0x33, 0x4f];
const magentaPng = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z/AfAAQAAf8iCjrwAAAAAElFTkSuQmCC";
const cyanWebp = "UklGRhwAAABXRUJQVlA4TBAAAAAvAAAAAAfQ/+h//wMR0f8A";
const device = { deviceScaleFactor: 1, hints: false };

/** As some editors save it, with no width or height. */
function svg(color, outline = "M0 0H9V9H0Z") {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="${outline}" fill="rgb(${color})"/></svg>`;
}

/** A tone of 8-bit samples, 8,000 to the second. */
function wav(seconds) {
  const samples = Buffer.from(Array.from({ length: 8000 * seconds }, (_, i) => 128 + 40 * Math.sin(i / 3)));
  const head = Buffer.from(
    "RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data....",
    "latin1",
  );
  head.writeUInt32LE(36 + samples.length, 4);
  head.writeUInt32LE(samples.length, 40);
  return Buffer.concat([head, samples]);
}

const level = `moves = 3
goal = { collect = { R = 900 }, jelly = true }
boosters = { hammer = 1 }
board = """
R   G   B   Y
R-  R*  G^  G|
B*  X1  X2  Y~
[Y] B   R   Y
G   Y   B   R
B   B   Y   B
"""
`;

function serve(t, theme, files) {
  const game = {
    "game.toml": `name = "Pond"\ntheme = "pond"\n[[chapters]]\nname = "Shore"\nlevels = ["shore"]
      [[chapters]]\nname = "Cave"\ntheme = "cave"\nlevels = ["cave"]\n`,
    "levels/shore.toml": level,
    "levels/cave.toml": level,
    "themes/pond.json": JSON.stringify(theme),
    "themes/cave.json": JSON.stringify({ page: { "sky-top": "#123456" } }),
    ...files,
  };
  return serveGame(t, game);
}

test("pictures are files, a color's carries over to its specials, and the viewer shows them too", async (t) => {
  const theme = {
    colors: { RED: { image: "pictures/red@2x.png" }, BLUE: { image: "pictures/blue.svg" } },
    tokens: {
      G: { image: "pictures/green.webp" },
      X1: { image: "pictures/olive.svg" },
      X2: { image: "pictures/maroon.svg" },
    },
    tiles: { checker: { image: "pictures/teal.svg" } },
    images: {
      background: "pictures/teal.svg",
      jelly: "pictures/maroon.svg",
      lock: "pictures/olive.svg",
      column: "pictures/band.svg",
      hammer: "pictures/blue.svg",
    },
  };
  const server = await serve(t, theme, {
    "pictures/red@2x.png": Buffer.from(magentaPng, "base64"),
    "pictures/green.webp": Buffer.from(cyanWebp, "base64"),
    "pictures/blue.svg": svg(navy),
    "pictures/olive.svg": svg(olive),
    "pictures/maroon.svg": svg(maroon),
    "pictures/teal.svg": svg(teal),
    "pictures/band.svg": svg(lime, "M3 0H6V9H3Z"),
  });
  const phone = await Phone.for(t, server, device);
  const { page } = phone;
  const wanted = {
    "a PNG": [0, 0, magenta],
    "a WebP": [1, 0, cyan],
    "an SVG": [2, 0, navy],
    "a line, between its stripes": [0, 1.07, magenta],
    "a blast": [1, 1, magenta],
    "a flyer": [2, 1.1, cyan],
    "the theme's own mark of a column": [3, 1, lime],
    "the piece under that mark": [3.35, 1, cyan],
    "a crate": [1, 2, olive],
    "a thicker crate": [2, 2, maroon],
    jelly: [2.58, 2.42, maroon],
    "a lock": [0, 3, olive],
  };

  // The cave's theme has none of these, and gets them from the main one.
  await phone.practice("cave");
  assert.equal(await page.locator("meta[name=theme-color]").getAttribute("content"), "#123456");
  for (const [what, [x, y, color]] of Object.entries(wanted))
    assertNear(await colorAt(phone, "blocks", { x, y }), color, what);
  assertNear(await colorAt(phone, "tiles", { x: 0, y: 0 }), teal);
  assertNear(await colorOf(page.locator("#goals canvas").first()), magenta);
  assertNear(await colorOf(page.locator("#goals canvas").last()), maroon);
  assertNear(await colorOf(phone.button(/^Hammer/).locator("canvas")), navy);
  const backdrop = () => page.locator(".scenery").evaluate((sky) => getComputedStyle(sky, "::before").backgroundImage);
  await soon(async () => assert.match(await backdrop(), /pictures\/teal\.svg/));

  const { link } = await playGame(phone, server, "MODE_SOLO", "cave", ["Ann"]);
  await phone.open(link);
  const board = page.locator(".cells");
  await soon(async () => {
    const box = await board.boundingBox();
    for (const [what, [x, y, color]] of Object.entries(wanted).slice(0, 8)) {
      const point = { x: box.x + ((x + 0.5) * box.width) / 4, y: box.y + ((y + 0.5) * box.height) / 6 };
      assertNear(await colorOf(page.locator(".blocks"), point), color, what);
    }
  });
  phone.assertNoErrors();
});

test("a picture that fails or hangs leaves a drawn piece, and takes its place when it comes", async (t) => {
  const theme = { colors: { RED: { image: "pictures/slow.svg" }, GREEN: { image: "pictures/lost.svg" } } };
  const server = await serve(t, theme, { "pictures/slow.svg": svg(magenta), "pictures/lost.svg": svg(navy) });
  const phone = await Phone.for(t, server, device);
  const held = [];
  await phone.page.route("**/slow.svg", (route) => held.push(route));
  await phone.page.route("**/lost.svg", (route) => route.abort());
  await phone.untilSeated(() => phone.page.goto(`${phone.url}?level=shore`, { waitUntil: "commit" }));
  assertNear(await colorAt(phone, "blocks", { x: 0, y: 0.1 }), drawnRed);
  assertNear(await colorAt(phone, "blocks", { x: 1, y: 0.1 }), [0x39, 0xc4, 0x42]);

  await held[0].continue();
  await soon(async () => assertNear(await colorAt(phone, "blocks", { x: 0, y: 0.1 }), magenta));
  await phone.move("swipe", { from: { x: 2, y: 4 }, to: { x: 2, y: 5 } });
  phone.assertNoErrors({ outage: true });
});

test("sounds and music are files, fetched after the first move, and music keeps to its switch", async (t) => {
  const theme = { music: "sounds/tune.wav", sounds: { strike: "sounds/pop.wav" } };
  const server = await serve(t, theme, { "sounds/tune.wav": wav(2), "sounds/pop.wav": wav(0.125) });
  const phone = await Phone.for(t, server, { deviceScaleFactor: 1 });
  const { page } = phone;
  await page.addInitScript(() => {
    const watch = ({ prototype }, name, note) => {
      const original = prototype[name];
      prototype[name] = function (...given) {
        note(this);
        return original.apply(this, given);
      };
    };
    window.heard = [];
    watch(HTMLMediaElement, "play", (player) => (window.player = player));
    watch(AudioBufferSourceNode, "start", ({ buffer }) => window.heard.push(buffer.duration.toFixed(3)));
    const decode = AudioContext.prototype.decodeAudioData;
    AudioContext.prototype.decodeAudioData = function (bytes) {
      return decode.call(this, bytes).finally(() => (window.decoded = true));
    };
  });
  const fetched = new Set();
  page.on("request", (request) => request.url().includes("/sounds/") && fetched.add(request.url().split("/").at(-1)));
  const playing = () => page.waitForFunction(() => window.player?.paused === false && window.player.currentTime > 0);
  const paused = () => page.waitForFunction(() => window.player.paused);
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);

  await phone.open();
  await phone.enter(/^Play Level 1/, "Play");
  await phone.tap("Menu", "Close");
  assert.deepEqual([...fetched], []);
  await phone.move("swipe", { from: { x: 2, y: 4 }, to: { x: 2, y: 5 } });
  await playing();
  await page.waitForFunction(() => window.decoded);
  await phone.tap(/^Hammer/);
  await phone.touch("touchStart", { x: 0, y: 0 });
  await phone.touch("touchEnd");
  await page.waitForFunction(() => window.heard.includes("0.125"));

  await setHidden(true);
  await paused();
  await setHidden(false);
  await playing();
  await phone.tap("Menu", "Settings");
  await page.getByRole("switch", { name: "Sound" }).uncheck();
  assert.equal(await page.evaluate(() => window.player.paused), false);
  await page.getByRole("switch", { name: "Music" }).uncheck();
  await paused();

  fetched.clear();
  await phone.untilSeated(() => page.reload());
  await phone.tap("Menu", "Settings");
  assert.deepEqual([...fetched], []);
  await page.getByRole("switch", { name: "Music" }).check();
  await playing();
  phone.assertNoErrors();
});

test("an exported page gets from the server the themes and pictures that came after it", async (t) => {
  const app = join(await tempFolder(t), "app");
  const origin = `http://127.0.0.1:${(await staticHost(t, app)).port}`;
  const server = await serve(t, {}, {});
  await run([tool, "export-web", app, "--server", server.url, "--game", join(server.folder, "game")]);
  await server.stop();
  await server.write("game/themes/new.json", JSON.stringify({ colors: { RED: { image: "pictures/new.svg" } } }));
  await server.write("game/pictures/new.svg", svg(navy));
  await server.write("game/levels/cave.toml", `theme = "new"\n${level}`);
  await server.start("--game", "game", "--allowed-origins", origin);
  const phone = await Phone.for(t, server, device);
  await phone.untilSeated(() => phone.page.goto(`${origin}/index.html?level=cave`));
  // A canvas that has drawn another origin's picture cannot be read, and a screenshot of it can.
  const shot = await phone.page.screenshot({ clip: { ...(await phone.spot({ x: 0, y: 0 })), width: 1, height: 1 } });
  const color = await phone.page.evaluate(
    async (bytes) => {
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    },
    [...shot],
  );
  assertNear(color, navy);
  phone.assertNoErrors({ refusals: true });
});
