import type { Report } from "../engine.js";
import type { Order, Progress } from "./worker.js";

/** A worker in which bots play one level at a time. It runs on the designer's device, and costs a server nothing. */
export class Rater {
  private worker: Worker | undefined;
  private number = 0;
  private abandon = (): void => undefined;

  /** Gives the last report, or nothing if another order came first. */
  rate(order: Omit<Order, "number">, show?: (progress: Progress) => void): Promise<Report | undefined> {
    this.abandon();
    const number = ++this.number;
    const worker = (this.worker ??= new Worker(WORKER));
    return new Promise((resolve, reject) => {
      this.abandon = (): void => resolve(undefined);
      worker.onmessage = ({ data }: MessageEvent<Progress>): void => {
        if (data.number !== number) return;
        show?.(data);
        if (data.done === 1) resolve(data.report);
      };
      worker.onerror = ({ message }): void => {
        worker.terminate();
        this.worker = undefined;
        reject(new Error(`The bots cannot play: ${message || "their code did not load"}.`));
      };
      worker.postMessage({ ...order, number } satisfies Order);
    });
  }

  stop(): void {
    if (this.worker) void this.rate({ text: "", moves: 0, games: {} }).catch(() => undefined);
  }
}
