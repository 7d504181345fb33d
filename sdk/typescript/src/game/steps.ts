// An update as typed steps, in the order in which to animate them. All that is within one step happens at once.
import {
  type Area,
  type Booster,
  type Color,
  Direction,
} from "../../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import type { Update, Wave } from "../../../../mobile_client/shared_web/generated/match3/v1/play_pb.js";
import { type Cell, cellOf, type Game, type Position, positionOf, swapOf } from "./board.js";

/** One thing that a special or a booster hit. */
export type Shot = { at: Position } & (
  | { kind: "area"; /** As offsets from `at`. It may reach off the board. */ area: Area }
  | { kind: "color"; color: Color }
  | { kind: "flyer"; target: Position }
);

export interface Travel {
  /** Where the block comes to rest, as that cell then is. */
  to: Cell;
  /** For a new piece, this is outside the board or its spawner, so that it can fall in behind those before it. */
  from: Position;
  /** Each part of its way that is not straight: through a portal if one joins the two cells, or else diagonal. */
  slides: { from: Position; to: Position }[];
}

export interface WaveStep {
  /** What the wave is part of: the move's cascade, the finale, what follows each move, or a shuffle. */
  phase: "cascade" | "finale" | "aftermath" | "shuffle";
  /** From 1 within its phase. */
  wave: number;
}

export type Step =
  /** A booster is used. A hammer, a row and a column aim `at` a cell. */
  | { kind: "boost"; booster: Booster; at: Position | undefined }
  /** Two blocks change places. The cells are as they were before. */
  | { kind: "swap"; from: Cell; to: Cell }
  | { kind: "tap"; at: Cell }
  /** In the order of firing. */
  | (WaveStep & { kind: "fire"; shots: Shot[] })
  /** These blocks go. The cells are as they were before. */
  | (WaveStep & { kind: "clear"; cells: Cell[] })
  /** These cells are altered in place, as when jelly loses a layer or a countdown ticks. They are as they now are. */
  | (WaveStep & { kind: "change"; cells: Cell[] })
  /** New specials, and what generators put on the board. `source` is the generator. */
  | (WaveStep & { kind: "make"; cells: (Cell & { source: Position | undefined })[] })
  /** For each target, how much nearer it came; and the treasures that came free, by their places in the terrain. */
  | (WaveStep & { kind: "score"; points: number; collected: number[]; found: number[] })
  /** Lift all that is `moved`, put it down, and add what has `entered`. A shuffle is such a step too. */
  | (WaveStep & { kind: "fall"; moved: Travel[]; entered: Travel[] });

const blockBits = 0xffff;
const upstream: Record<Direction, Position> = {
  [Direction.UNSPECIFIED]: { x: 0, y: -1 },
  [Direction.UP]: { x: 0, y: 1 },
  [Direction.LEFT]: { x: 1, y: 0 },
  [Direction.RIGHT]: { x: -1, y: 0 },
};

function* groupsIn(list: number[], size: 2 | 3): Generator<[number, number, number]> {
  for (let i = 0; i + size <= list.length; i += size) yield list.slice(i, i + size) as [number, number, number];
}

/** Follows an update on a copy of the board, so that each step can say which blocks it is about. */
class Telling {
  readonly steps: Step[] = [];
  readonly contents: number[];

  constructor(private readonly game: Game) {
    this.contents = game.cells.map(({ contents }) => contents);
  }

  input({ boost, swap }: Update): void {
    if (boost) this.steps.push({ kind: "boost", booster: boost.booster, at: boost.cells && swapOf(boost.cells).from });
    if (!swap) return;
    const from = swap.fromY * this.game.width + swap.fromX;
    const to = swap.toY * this.game.width + swap.toX;
    if (from === to) return void this.steps.push({ kind: "tap", at: this.cell(from) });
    this.steps.push({ kind: "swap", from: this.cell(from), to: this.cell(to) });
    this.move([from, to, to, from]);
  }

  wave(wave: Wave, part: WaveStep): void {
    const { cleared, changed, made, moved, entered, points, collected, found } = wave;
    const shots = this.shotsOf(wave);
    if (shots.length > 0) this.steps.push({ ...part, kind: "fire", shots });
    if (cleared.length > 0) this.steps.push({ ...part, kind: "clear", cells: cleared.map((at) => this.cell(at)) });
    for (const at of cleared) this.put(at, 0);
    if (changed.length > 0) this.steps.push({ ...part, kind: "change", cells: this.replace(changed) });
    if (made.length > 0) {
      const sources = new Map([...groupsIn(wave.emitted, 2)].map(([from, to]) => [to, this.position(from)]));
      const cells = this.replace(made).map((cell) => ({ ...cell, source: sources.get(cell.index) }));
      this.steps.push({ ...part, kind: "make", cells });
    }
    if (points + collected.length + found.length > 0)
      this.steps.push({ ...part, kind: "score", points, collected, found });
    if (moved.length + entered.length > 0) this.steps.push({ ...part, kind: "fall", ...this.fall(wave) });
  }

  private shotsOf({ shots }: Wave): Shot[] {
    return shots.flatMap(({ at: index, kind }): Shot[] => {
      const at = this.position(index);
      if (kind.case === "area") return [{ at, kind: "area", area: kind.value }];
      if (kind.case === "color") return [{ at, kind: "color", color: kind.value }];
      return kind.case === "landsOn" ? [{ at, kind: "flyer", target: this.position(kind.value) }] : [];
    });
  }

  private fall(wave: Wave): { moved: Travel[]; entered: Travel[] } {
    const slides = [...groupsIn(wave.slides, 3)];
    const travel = (from: Position, to: Cell): Travel => {
      const own = slides.filter(([rest]) => rest === to.index);
      return { from, to, slides: own.map(([, a, b]) => ({ from: this.position(a), to: this.position(b) })) };
    };
    this.move(wave.moved);
    const moved = [...groupsIn(wave.moved, 2)].map(([from, to]) => travel(this.position(from), this.cell(to)));

    const back = upstream[this.game.terrain?.direction ?? Direction.UNSPECIFIED] ?? upstream[Direction.UNSPECIFIED];
    const queued = new Map<number, number>();
    const entered = this.replace(wave.entered).map((cell, i) => {
      const source = wave.sources[i] ?? cell.x;
      const place = (queued.get(source) ?? 0) + 1;
      queued.set(source, place);
      const { x, y } = this.position(source);
      return travel({ x: x + place * back.x, y: y + place * back.y }, cell);
    });
    return { moved, entered };
  }

  private position(index: number): Position {
    return positionOf(this.game, index);
  }

  private cell(index: number): Cell {
    return cellOf(this.game, index, this.contents[index] ?? 0);
  }

  /** A block travels with its counter. The floor and the cover stay with the cell. */
  private put(index: number, contents: number): void {
    this.contents[index] = (((this.contents[index] ?? 0) & ~blockBits) | (contents & blockBits)) >>> 0;
  }

  private move(pairs: number[]): void {
    const before = [...this.contents];
    for (const [from] of groupsIn(pairs, 2)) this.put(from, 0);
    for (const [from, to] of groupsIn(pairs, 2)) this.put(to, before[from] ?? 0);
  }

  private replace(pairs: number[]): Cell[] {
    return [...groupsIn(pairs, 2)].map(([index, contents]) =>
      cellOf(this.game, index, (this.contents[index] = contents)),
    );
  }
}

/** Nothing if the steps would not lead to `after`, whose cells are the mirror's. */
export function stepsBetween(before: Game, update: Update, after: Game): Step[] | undefined {
  const telling = new Telling(before);
  telling.input(update);
  update.waves.forEach((wave, i) => telling.wave(wave, { phase: "cascade", wave: i + 1 }));
  update.finale.forEach((wave, i) => telling.wave(wave, { phase: "finale", wave: i + 1 }));
  if (update.aftermath) telling.wave(update.aftermath, { phase: "aftermath", wave: 1 });
  if (update.shuffle) telling.wave(update.shuffle, { phase: "shuffle", wave: 1 });
  return after.cells.every(({ contents }, i) => contents === telling.contents[i]) ? telling.steps : undefined;
}
