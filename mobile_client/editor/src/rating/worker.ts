// Has bots play, off the page's thread. A new order ends the one before it.
import { type Bot, Engine, type Report } from "../engine.js";

export interface Order {
  number: number;
  text: string;
  /** In place of the level's own limit, unless it is 0. */
  moves: number;
  games: Partial<Record<Bot, number>>;
}

export interface Progress {
  number: number;
  report: Report;
  /** From 0 to 1. */
  done: number;
}

// It looks for a new order, and tells how far it is, this often.
const sliceMs = 100;

const loading = Engine.load();
let latest: Order | undefined;

async function carryOut(order: Order): Promise<void> {
  const engine = await loading;
  if (order !== latest) return;
  const isOpen = engine.open(order.text, order.moves) !== undefined;
  const tallies = Object.entries(order.games).map(([bot, games]) => ({ bot: bot as Bot, games, played: 0, ms: 0 }));
  const unfinished = (): typeof tallies => tallies.filter(({ games, played }) => isOpen && played < games);
  for (;;) {
    // Each bot gets the same time, so the slowest does not hold up the others' figures.
    for (const end = performance.now() + sliceMs; performance.now() < end;) {
      const [next] = unfinished().sort((a, b) => a.ms - b.ms);
      if (!next) break;
      const start = performance.now();
      engine.playTrial(next.bot);
      next.played++;
      next.ms += performance.now() - start + 0.01;
    }
    const done = Math.min(1, ...unfinished().map(({ games, played }) => played / games));
    postMessage({ number: order.number, report: isOpen ? engine.report() : {}, done } satisfies Progress);
    await new Promise((wake) => setTimeout(wake));
    if (done === 1 || order !== latest) return;
  }
}

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  // Only an error that is reported reaches the page.
  carryOut((latest = data)).catch(reportError);
});
