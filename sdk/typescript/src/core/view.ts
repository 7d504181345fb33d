// The view of match3/client.h, in TypeScript's terms.
import type { Booster } from "../../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import {
  type CueKind,
  type Easing,
  FlagField,
  FloatField,
  type Key,
  SizeOf,
  SpriteKind,
  type TouchPhase,
  type Tween,
  type ViewOption,
  WordField,
} from "../../../../mobile_client/shared_web/generated/client.js";
import type { Client } from "./client.js";
import { type Core, flag, float, now, waitUntil, word } from "./module.js";

export {
  Banner,
  CueKind,
  Easing,
  Key,
  SpriteKind,
  TouchPhase,
  Tween,
  ViewOption,
} from "../../../../mobile_client/shared_web/generated/client.js";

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
    this.kind = word(core, pointer, WordField.SpriteKind);
    this.block = word(core, pointer, WordField.SpriteBlock);
    this.value = word(core, pointer, WordField.SpriteValue);
    this.x = float(core, pointer, FloatField.SpriteX);
    this.y = float(core, pointer, FloatField.SpriteY);
    this.width = float(core, pointer, FloatField.SpriteWidth);
    this.height = float(core, pointer, FloatField.SpriteHeight);
    this.angle = float(core, pointer, FloatField.SpriteAngle);
    this.opacity = float(core, pointer, FloatField.SpriteOpacity);
    this.flash = float(core, pointer, FloatField.SpriteFlash);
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
  /** The keyboard's cell, once a key has been pressed. */
  cursor: { x: number; y: number } | undefined;
  /** In cells. */
  shake: { x: number; y: number };
}

export class View {
  private readonly core: Core;
  readonly handle: number;
  private readonly sprite = new Sprite();

  /** The deal is shown from the moment `since`. */
  constructor(client: Client, since = now()) {
    this.core = client.core;
    this.handle = this.core._match3_view_new(client.handle, since);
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
    const sprites = word(core, frame, WordField.FrameSprites);
    let cursor: Frame["cursor"];
    for (let i = 0; i < word(core, frame, WordField.FrameSpriteCount); i++) {
      const sprite = this.sprite.read(core, sprites + i * SizeOf.Sprite);
      if (sprite.kind === SpriteKind.Cursor) cursor = { x: Math.floor(sprite.x), y: Math.floor(sprite.y) };
      draw(sprite);
    }
    const cues = word(core, frame, WordField.FrameCues);
    for (let i = 0; i < word(core, frame, WordField.FrameCueCount); i++) {
      const cue = cues + i * SizeOf.Cue;
      play(word(core, cue, WordField.CueKind), word(core, cue, WordField.CueValue));
    }
    const targets = word(core, frame, WordField.FrameTargetsLeft);
    return {
      score: word(core, frame, WordField.FrameScore),
      rivalScore: word(core, frame, WordField.FrameRivalScore),
      movesLeft: word(core, frame, WordField.FrameMovesLeft),
      targetsLeft: Array.from(
        { length: word(core, frame, WordField.FrameTargetCount) },
        (_, i) => core.HEAPU32[targets / 4 + i] ?? 0,
      ),
      armed: word(core, frame, WordField.FrameArmed),
      shake: { x: float(core, frame, FloatField.FrameShakeX), y: float(core, frame, FloatField.FrameShakeY) },
      cursor,
      settled: flag(core, frame, FlagField.FrameSettled),
    };
  }
}
