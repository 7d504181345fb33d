// Reads colors off a page's canvases.
import assert from "node:assert/strict";

/** The color of a canvas at a point of the screen, or else in its own middle. */
export function colorOf(canvas, point) {
  return canvas.evaluate((canvas, point) => {
    const box = canvas.getBoundingClientRect();
    const { x, y } = point ?? { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const scale = canvas.width / box.width;
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(canvas, Math.round((box.x - x) * scale), Math.round((box.y - y) * scale));
    return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  }, point);
}

/** The color in the middle of a cell, on one of the board's canvases. Fractions reach toward the next cell. */
export async function colorAt(phone, canvasId, cell) {
  return colorOf(phone.page.locator(`#${canvasId}`), await phone.spot(cell));
}

export function assertNear(color, wanted, what = "") {
  const distance = Math.hypot(...color.map((value, i) => value - wanted[i]));
  assert.ok(distance < 40, `${what} ${color} is not near ${wanted}`);
}
