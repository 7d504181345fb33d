// Collected pieces fly out of the board's canvas to the goals, so each is a small element of its own.
import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import type { Sprite } from "../core/view.js";
import { contextOf } from "./brush.js";
import { targetIcon } from "./icons.js";
import type { Theme } from "./theme.js";

interface Pool {
  icon: HTMLCanvasElement;
  flyers: HTMLCanvasElement[];
  /** The number in use in this frame, and in the last. */
  inUse: number;
  shown: number;
}

// A target's pool starts with as many as one wave sends, and grows if it runs out.
const readyFlyers = 6;

export class Flights {
  /** The pools, one for each target. */
  private readonly pools: Pool[];

  /** `area` is the element that covers the cells, and `cell` their size in CSS pixels. */
  constructor(
    private readonly area: HTMLElement,
    theme: Theme,
    snapshot: Snapshot,
    private readonly cell: number,
  ) {
    area.replaceChildren();
    this.pools = (snapshot.goal?.targets ?? []).map((target) => ({
      icon: targetIcon(theme, target, snapshot, cell),
      flyers: [],
      inUse: 0,
      shown: 0,
    }));
  }

  draw({ value, x, y, width, angle }: Sprite): void {
    const pool = this.pools[value];
    if (!pool) return;
    const { style } = (pool.flyers[pool.inUse++] ??= this.copy(pool.icon));
    style.transform = `translate(${(x - 0.5) * this.cell}px,${(y - 0.5) * this.cell}px) rotate(${angle}rad) scale(${width})`;
    if (pool.inUse > pool.shown) style.display = "block";
  }

  *prepare(): Generator<unknown> {
    for (const { flyers, icon } of this.pools) while (flyers.length < readyFlyers) yield flyers.push(this.copy(icon));
  }

  /** Hides those that this frame did not draw. */
  end(): void {
    for (const pool of this.pools) {
      for (const { style } of pool.flyers.slice(pool.inUse, pool.shown)) style.display = "none";
      pool.shown = pool.inUse;
      pool.inUse = 0;
    }
  }

  private copy(icon: HTMLCanvasElement): HTMLCanvasElement {
    const flyer = icon.cloneNode() as HTMLCanvasElement;
    contextOf(flyer).drawImage(icon, 0, 0);
    Object.assign(flyer.style, {
      display: "none",
      position: "absolute",
      left: "0",
      top: "0",
      zIndex: "5",
      pointerEvents: "none",
      willChange: "transform",
    });
    return this.area.appendChild(flyer);
  }
}
