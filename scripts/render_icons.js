// Draws game/pictures/icon.svg again as the PNG files that phones need. Run it after changing the drawing, and commit them.
// It needs Debian's pngquant.
//
// usage: node scripts/render_icons.js [CHROMIUM]
import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";

import { chromium } from "playwright-core";

const pictures = new URL("../game/pictures/", import.meta.url);
const rounded = await readFile(new URL("icon.svg", pictures), "utf8");
// iOS rounds the corners itself.
const square = rounded.replace(/ rx="\d+"/, "");
// Android cuts out a shape of its own, and promises to keep only a circle of 80% of the width.
const maskable = square.replace('id="jewels"', 'transform="scale(.8)"');

const browser = await chromium.launch({ executablePath: process.argv[2] ?? "/usr/bin/chromium" });
for (const [name, size, drawing] of [
  ["icon-192", 192, rounded],
  ["icon-512", 512, rounded],
  ["maskable-512", 512, maskable],
  ["apple-touch-icon", 180, square],
]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin: 0; display: grid">${drawing}`);
  const input = await page.screenshot({ omitBackground: true });
  // A first visit fetches one of them, and a palette takes a quarter of the bytes.
  const small = execFileSync("pngquant", ["--nofs", "--strip", "--speed", "1", "64"], { input });
  await writeFile(new URL(`${name}.png`, pictures), small);
}
await browser.close();
