// The view of match3/client.h, in TypeScript's terms.
import type { Client } from "./client.js";
import { type Core, field, now, waitUntil } from "./module.js";

export enum ViewOption {
  ReducedMotion = 1,
  HintAfterMs = 2,
}

export enum TouchPhase {
  Down = 1,
  Move = 2,
  Up = 3,
  Cancel = 4,
}

export enum Key {
  Left = 1,
  Right = 2,
  Up = 3,
  Down = 4,
  Select = 5,
}

export enum SpriteKind {
  Block = 1,
  Selection = 2,
  Hint = 3,
  Cursor = 4,
  Finger = 5,
  Spark = 6,
  Beam = 7,
  Ring = 8,
  Points = 9,
}

export enum CueKind {
  Select = 1,
  Swap = 2,
  Refuse = 3,
  Clear = 4,
  Fire = 5,
  Make = 6,
  Crack = 7,
  Land = 8,
  Shuffle = 9,
}

const frameFields = { sprites: 0, spriteCount: 1, cues: 2, cueCount: 3, score: 4, settled: 5 };
const spriteBytes = 40;
const cueBytes = 8;

/** One sprite at a time is read into the same object, so that a frame makes no garbage. */
export class Sprite {
  kind: SpriteKind = SpriteKind.Block;
  block = 0;
  value = 0;
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  angle = 0;
  opacity = 0;
  flash = 0;

  read(core: Core, pointer: number): this {
    const floats = core.HEAPF32;
    const at = pointer / 4;
    this.kind = field(core, pointer, 0);
    this.block = field(core, pointer, 1);
    this.value = field(core, pointer, 2);
    this.x = floats[at + 3] ?? 0;
    this.y = floats[at + 4] ?? 0;
    this.width = floats[at + 5] ?? 0;
    this.height = floats[at + 6] ?? 0;
    this.angle = floats[at + 7] ?? 0;
    this.opacity = floats[at + 8] ?? 0;
    this.flash = floats[at + 9] ?? 0;
    return this;
  }
}

export interface Frame {
  score: number;
  settled: boolean;
}

export class View {
  private readonly core: Core;
  private readonly handle: number;
  private readonly sprite = new Sprite();

  constructor(client: Client) {
    this.core = client.core;
    this.handle = this.core._match3_view_new(client.handle, now());
  }

  place(left: number, top: number, cellSize: number): void {
    this.core._match3_view_place(this.handle, left, top, cellSize, cellSize);
  }

  set(option: ViewOption, value: number): void {
    this.core._match3_view_set(this.handle, option, value);
  }

  touch(phase: TouchPhase, finger: number, x: number, y: number): void {
    this.core._match3_view_touch(this.handle, now(), phase, finger, x, y);
  }

  key(key: Key): void {
    this.core._match3_view_key(this.handle, now(), key);
  }

  waitForFrame(): number | undefined {
    return waitUntil(this.core._match3_view_deadline(this.handle));
  }

  frame(draw: (sprite: Sprite) => void, play: (cue: CueKind, value: number) => void): Frame {
    const { core } = this;
    const frame = core._match3_view_frame(this.handle, now());
    const sprites = field(core, frame, frameFields.sprites);
    for (let i = 0; i < field(core, frame, frameFields.spriteCount); i++) {
      draw(this.sprite.read(core, sprites + i * spriteBytes));
    }
    const cues = field(core, frame, frameFields.cues);
    for (let i = 0; i < field(core, frame, frameFields.cueCount); i++) {
      play(field(core, cues + i * cueBytes, 0), field(core, cues + i * cueBytes, 1));
    }
    return {
      score: field(core, frame, frameFields.score),
      settled: core.HEAPU8[frame + 4 * frameFields.settled] === 1,
    };
  }
}
