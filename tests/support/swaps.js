// Chooses swaps of plain pieces, as a good player would. It makes only runs, and passes over every other block.

function runs(board) {
  const hit = new Map();
  board.forEach((row, y) =>
    row.forEach((token, x) => {
      for (const [dx, dy] of [
        [1, 0],
        [0, 1],
      ]) {
        const three = [0, 1, 2].map((i) => ({ x: x + i * dx, y: y + i * dy }));
        if (token && three.every((at) => board[at.y]?.[at.x] === token)) {
          for (const at of three) hit.set(`${at.x},${at.y}`, at);
        }
      }
    }),
  );
  return [...hit.values()];
}

/** The board with two cells exchanged. */
export function swapped(board, { from, to }) {
  const copy = board.map((row) => [...row]);
  [copy[from.y][from.x], copy[to.y][to.x]] = [copy[to.y][to.x], copy[from.y][from.x]];
  return copy;
}

/** What a swap is sure to be worth, whatever pieces enter. */
function worth(board, swap) {
  const after = swapped(board, swap);
  let total = 0;
  for (let wave = 1, hit = runs(after); hit.length > 0; wave++, hit = runs(after)) {
    total += wave * hit.length;
    for (const { x, y } of hit.sort((a, b) => a.y - b.y)) {
      for (let above = y; above >= 0; above--) after[above][x] = after[above - 1]?.[x] ?? "";
    }
  }
  return total;
}

/** Every swap of two different pieces, the best first. Low ones win ties: they stir more of the board. */
function ranked(tokens) {
  const board = tokens.map((row) => row.map((token) => (/^[RGBYPOCW]$/.test(token) ? token : "")));
  const swaps = board.flatMap((row, y) =>
    row.flatMap((_, x) => [
      { from: { x, y }, to: { x: x + 1, y } },
      { from: { x, y }, to: { x, y: y + 1 } },
    ]),
  );
  return swaps
    .filter(({ from, to }) => board[from.y][from.x] && board[to.y]?.[to.x])
    .filter(({ from, to }) => board[from.y][from.x] !== board[to.y][to.x])
    .map((swap) => ({ ...swap, worth: worth(board, swap) }))
    .sort((a, b) => b.worth - a.worth || b.from.y - a.from.y);
}

export function bestSwap(board) {
  return ranked(board)[0];
}

export function poorestSwap(board) {
  return ranked(board).findLast((swap) => swap.worth > 0);
}

export function uselessSwap(board) {
  return ranked(board).find((swap) => swap.worth === 0);
}
