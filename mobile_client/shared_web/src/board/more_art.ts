// Fetches the pictures in more/, which a board of plain pieces and their specials does without.
type Art = typeof import("./more/art.js");

let art: Art | undefined;
let loading: Promise<Art> | undefined;
let misses = 0;

export function loadMoreArt(): Promise<Art> {
  return (loading ??= import("./more/art.js").then((loaded) => (art = loaded)));
}

/** The pictures, if they have come. */
export function moreArt(): Art | undefined {
  if (!art) misses++;
  return art;
}

/** Draws at once, and again when they have come if it missed them. */
export function drawWithMoreArt(draw: () => void): void {
  const before = misses;
  draw();
  if (misses > before) loadMoreArt().then(draw, console.warn);
}
