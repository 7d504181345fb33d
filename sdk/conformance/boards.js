// What the suite knows of boards, without any client's code. docs/protocol.md defines all of it.

export function checksumOf(cells) {
  return cells.reduce((sum, contents) => Math.imul(sum ^ contents, 16777619) >>> 0, 2166136261);
}

/** The cells after a driver's steps. */
export function afterSteps(before, steps) {
  const cells = [...before];
  const put = (at, contents) => (cells[at] += (contents & 0xffff) - (cells[at] & 0xffff));
  const move = (...pairs) => {
    const lifted = [...cells];
    for (let i = 0; i < pairs.length; i += 2) put(pairs[i], 0);
    for (let i = 0; i < pairs.length; i += 2) put(pairs[i + 1], lifted[pairs[i]]);
  };
  const kinds = {
    swap: (a, b) => move(a, b, b, a),
    clear: (at) => put(at, 0),
    set: (at, contents) => (cells[at] = contents),
    move,
  };
  for (const [kind, ...numbers] of steps) kinds[kind]?.(...numbers);
  return cells;
}

/** Every swap of two different plain pieces, with whether it lines up three. */
export function swapsOn({ cells, width }, profiles) {
  const colors = cells.map((contents) => {
    const profile = profiles[(contents & 0xff) - 1];
    return profile?.plain ? profile.color : undefined;
  });
  const hasRun = (board) =>
    board.some((color, at) =>
      [at % width < width - 2 && 1, width].some(
        (step) => color && step && board[at + step] === color && board[at + 2 * step] === color,
      ),
    );
  const neighbors = (from) => [(from + 1) % width !== 0 && from + 1, from + width].filter(Boolean);
  return colors.flatMap((color, from) =>
    neighbors(from)
      .filter((to) => color && colors[to] && colors[to] !== color)
      .map((to) => ({
        cells: { fromX: from % width, fromY: Math.floor(from / width), toX: to % width, toY: Math.floor(to / width) },
        matches: hasRun(Object.assign([...colors], { [from]: colors[to], [to]: color })),
      })),
  );
}
