const firstWaitMs = 1000;
const longestWaitMs = 15_000;

/** Spaces out the tries of one HTTP request. The socket's are the core's affair. */
export class Backoff {
  private waitMs = firstWaitMs;

  /** Each wait is twice the last, less a random part, so that a crowd spreads out. A network that is back cuts it short. */
  wait(): Promise<void> {
    const waitMs = this.waitMs * (1 - Math.random() / 2);
    this.waitMs = Math.min(2 * this.waitMs, longestWaitMs);
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        globalThis.removeEventListener?.("online", end);
        resolve();
      };
      const timer = setTimeout(end, waitMs);
      globalThis.addEventListener?.("online", end);
    });
  }
}
