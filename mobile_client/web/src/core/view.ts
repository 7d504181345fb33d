// The view of match3/client.h, in TypeScript's terms.
import type { Booster } from "../../generated/match3/v1/game_pb.js";
import type { Client } from "./client.js";
import { type Core, field, now, waitUntil } from "./module.js";

export enum ViewOption {
  ReducedMotion = 1,
  HintAfterMs = 2,
}

export enum Tween {
  Swap = 1,
  Select = 2,
  SpringBack = 3,
  Shiver = 4,
  Clear = 5,
  Fall = 6,
  Land = 7,
  Sparks = 8,
  Make = 9,
  Fire = 10,
  Combine = 11,
  Fly = 12,
  Grow = 13,
  Deliver = 14,
  Collect = 15,
  Hammer = 16,
  Shuffle = 17,
  Deal = 18,
  Points = 19,
  Score = 20,
  Hint = 21,
}

export enum Easing {
  Linear = 1,
  In = 2,
  Out = 3,
  InOut = 4,
  Back = 5,
  Bounce = 6,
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
  Cancel = 6,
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
  Jelly = 10,
  Lock = 11,
  Exit = 12,
  LooseBlock = 13,
  Shard = 14,
  Glow = 15,
  Bolt = 16,
  Comet = 17,
  Aim = 18,
  Hammer = 19,
  Collected = 20,
  Multiplier = 21,
  ExtraMoves = 22,
  ExtraSeconds = 23,
  Attack = 24,
  Banner = 25,
}

export enum Banner {
  Good = 1,
  Great = 2,
  Amazing = 3,
  Shuffle = 4,
  Bonus = 5,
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
  Collect = 10,
  Combine = 11,
  Strike = 12,
  Splash = 13,
  Unlock = 14,
  Grow = 15,
  Tick = 16,
  Deliver = 17,
  Boost = 18,
  Bonus = 19,
  Reward = 20,
  Praise = 21,
}

const frameFields = {
  sprites: 0,
  spriteCount: 1,
  cues: 2,
  cueCount: 3,
  score: 4,
  settled: 5,
  armed: 6,
  movesLeft: 7,
  targetsLeft: 8,
  targetCount: 9,
  shakeX: 10,
  shakeY: 11,
  rivalScore: 12,
};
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

/** The standing as far as the animation has shown it. */
export interface Frame {
  score: number;
  /** In a duel. */
  rivalScore: number;
  movesLeft: number;
  targetsLeft: number[];
  armed: Booster;
  settled: boolean;
  /** In cells. */
  shake: { x: number; y: number };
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

  placeTarget(index: number, x: number, y: number): void {
    this.core._match3_view_place_target(this.handle, index, x, y);
  }

  tune(tween: Tween, ms: number, easing: Easing, strength: number): void {
    this.core._match3_view_tween(this.handle, tween, ms, easing, strength);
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

  arm(booster: Booster): void {
    this.core._match3_view_arm(this.handle, now(), booster);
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
    const floats = core.HEAPF32;
    const targets = field(core, frame, frameFields.targetsLeft);
    return {
      score: field(core, frame, frameFields.score),
      rivalScore: field(core, frame, frameFields.rivalScore),
      movesLeft: field(core, frame, frameFields.movesLeft),
      targetsLeft: Array.from({ length: field(core, frame, frameFields.targetCount) }, (_, i) =>
        field(core, targets, i),
      ),
      armed: field(core, frame, frameFields.armed),
      shake: { x: floats[frame / 4 + frameFields.shakeX] ?? 0, y: floats[frame / 4 + frameFields.shakeY] ?? 0 },
      settled: core.HEAPU8[frame + 4 * frameFields.settled] === 1,
    };
  }
}
