// Games of a studio's own, and ways to measure what their maps cost.
import { Server } from "../support/server.js";

const levelsPerChapter = 25;

/** Swapping 2,0 with 2,1 wins it, with two stars. */
export const oneSwap = `specials = []\nmoves = 3\ngoal = { collect = { R = 3 } }\nstars = [10, 20, 1000000]
board = """\nG B R Y\nR R G B\n# Y B P\nP G Y O\n"""\n`;
export const winningSwap = { from: { x: 2, y: 0 }, to: { x: 2, y: 1 } };

export function serveGame(scope, game, flags = []) {
  const files = Object.fromEntries(Object.entries(game).map(([path, contents]) => [`game/${path}`, contents]));
  return Server.for(scope, { flags: ["--game", "game", ...flags], files, testLevels: false });
}

/** Its levels are "l1" and so on, and all of them are on the practice list too. */
export function serveLongCampaign(scope, count) {
  const ids = Array.from({ length: count }, (_, i) => `l${i + 1}`);
  let toml = `name = "Long road"\n[practice]\nlevels = ${JSON.stringify(ids)}\n`;
  for (let first = 0; first < count; first += levelsPerChapter) {
    const levels = JSON.stringify(ids.slice(first, first + levelsPerChapter));
    toml += `[[chapters]]\nname = "From ${first + 1}"\nlevels = ${levels}\n`;
  }
  const prop = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="5" r="3"/></svg>';
  return serveGame(scope, {
    "game.toml": toml,
    "themes/road.json": JSON.stringify({ map: { props: ["pictures/prop.svg"] } }),
    "pictures/prop.svg": prop,
    ...Object.fromEntries(ids.map((id) => [`levels/${id}.toml`, oneSwap])),
  });
}

/** Gives a function that counts the bytes of the API's answers, as they were sent, since it was last called. */
export function meterApi(page) {
  let sizes = [];
  page.on("request", (request) => {
    if (request.url().includes("/api/")) sizes.push(request.sizes().then(({ responseBodySize }) => responseBodySize));
  });
  return async () => {
    const counted = sizes;
    sizes = [];
    return (await Promise.all(counted)).reduce((sum, size) => sum + size, 0);
  };
}

/** Waits until the map has all that it shows, and gives the number of its elements. */
export async function mapIsDrawn(page) {
  await page.waitForFunction(
    () => document.querySelector("#campaign[aria-busy=false]") && document.querySelector("#land i"),
  );
  return page.locator("#trail *").count();
}
