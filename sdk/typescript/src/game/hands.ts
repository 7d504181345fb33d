// Touches and keys, which the core's view turns into moves with the level's tolerances.
import type { Client } from "../core/client.js";
import { now } from "../core/module.js";
import { SpriteKind, View, ViewOption } from "../core/view.js";
import type { Position } from "./board.js";

/** Who animates the board: the app itself from the steps, or the SDK, with full or reduced motion. */
export type Animation = "own" | "built-in" | "reduced";

// Longer than any deal takes to show.
const dealMs = 60_000n;

export class Hands {
  private current: View | undefined;

  constructor(
    private readonly client: Client,
    private readonly animation: Animation,
  ) {
    if (animation !== "own") this.view.set(ViewOption.ReducedMotion, Number(animation === "reduced"));
  }

  get view(): View {
    if (!this.current) {
      this.current = new View(this.client, this.animation === "own" ? now() - dealMs : now());
      this.current.place(0, 0, 1);
    }
    return this.current;
  }

  /** The block that a first tap has selected. The built-in animation has a sprite for it instead. */
  get selection(): Position | undefined {
    let selection: Position | undefined;
    if (this.animation !== "own") return undefined;
    this.current?.frame(
      ({ kind, x, y }) => kind === SpriteKind.Selection && (selection ??= { x: Math.floor(x), y: Math.floor(y) }),
      () => undefined,
    );
    return selection;
  }

  /** A view takes no input while it animates. An app with its own animation gets a new one, which is at rest. */
  boardChanged(): void {
    if (this.animation === "own") this.free();
  }

  free(): void {
    if (this.current) this.client.core._match3_view_free(this.current.handle);
    this.current = undefined;
  }
}
