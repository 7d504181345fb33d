// The board's sprites, and a tween for each kind of step. It knows no rule, and decides nothing.
import Phaser from "phaser";

import { pictureOf, pictureSize } from "./pictures.js";

const durations = { swap: 160, clear: 160, make: 180, flash: 200, fallPerCell: 60 };

export class BoardView {
  /** The sprite of each block, by the index of its cell. */
  blocks = new Map();
  #layers = new Map();
  #game;
  #unanswered;

  /** `room` is the part of the screen that the board may fill. */
  constructor(scene, room) {
    Object.assign(this, { scene, room });
    this.tiles = scene.add.graphics();
    this.marker = scene.add.rectangle().setFillStyle(0xffffff, 0.3).setVisible(false);
    /** A sprite that goes is only hidden, and comes back as the next block. */
    this.pool = scene.add.group({ classType: Phaser.GameObjects.Image });
  }

  /** Draws a board at rest, in place of whatever was there. */
  show(game) {
    const { room } = this;
    this.#game = game;
    this.#unanswered = undefined;
    this.size = Math.min(room.width / game.width, room.height / game.height);
    this.left = room.centerX - (game.width * this.size) / 2;
    this.top = room.centerY - (game.height * this.size) / 2;
    for (const sprite of this.pool.getChildren()) this.pool.killAndHide(sprite);
    this.blocks.clear();
    this.#layers.clear();
    this.tiles.clear().fillStyle(0x2b3560);
    for (const cell of game.cells.filter(({ hole }) => !hole)) {
      const { x, y } = this.centerOf(cell);
      this.tiles.fillRect(x - this.size / 2 + 2, y - this.size / 2 + 2, this.size - 4, this.size - 4);
      this.#setLayers(cell);
    }
    for (const cell of game.blocks) this.#addBlock(cell);
  }

  centerOf({ x, y }) {
    return { x: this.left + (x + 0.5) * this.size, y: this.top + (y + 0.5) * this.size };
  }

  /** A point of the screen in the units of the SDK's touches. */
  cellsFrom({ x, y }) {
    return { x: (x - this.left) / this.size, y: (y - this.top) / this.size };
  }

  select(cell) {
    this.marker.setVisible(cell !== undefined);
    if (cell) this.marker.copyPosition(this.centerOf(cell)).setDisplaySize(this.size, this.size);
  }

  trySwap(cells) {
    this.#unanswered = cells;
    return this.#swap(cells);
  }

  takeBack() {
    const cells = this.#unanswered;
    this.#unanswered = undefined;
    return cells && this.#swap(cells);
  }

  /** Settles once the step has been shown. It passes over those kinds that it has no picture for. */
  async animate(step) {
    const wasShown = step.kind === "swap" && this.#unanswered;
    if (step.kind === "swap" || step.kind === "tap") this.#unanswered = undefined;
    if (step.kind === "swap" && !wasShown) await this.#swap(step);
    if (step.kind === "fire") await Promise.all(step.shots.map((shot) => this.#flash(shot)));
    if (step.kind === "clear") await Promise.all(step.cells.map((cell) => this.#clear(cell)));
    if (step.kind === "change") for (const cell of step.cells) this.#change(cell);
    if (step.kind === "make") await Promise.all(step.cells.map((cell) => this.#make(cell)));
    if (step.kind === "fall") await this.#fall(step);
  }

  #indexOf({ x, y }) {
    return y * this.#game.width + x;
  }

  #tween(sprite, duration, properties) {
    return new Promise((onComplete) => this.scene.tweens.add({ targets: sprite, duration, ...properties, onComplete }));
  }

  #take(picture, at, { width = 1, height = 1, depth }) {
    const { x, y } = this.centerOf({ x: at.x + (width - 1) / 2, y: at.y + (height - 1) / 2 });
    const sprite = this.pool.get(x, y).setTexture(pictureOf(this.scene, picture));
    const scale = this.size / pictureSize;
    return sprite
      .setActive(true)
      .setVisible(true)
      .setAlpha(1)
      .setDepth(depth)
      .setScale(width * scale, height * scale);
  }

  #addBlock({ index, block, counter, x, y }, at = { x, y }) {
    const picture = { color: block.color, label: block.plain ? "" : `${block.token}${counter || ""}` };
    const sprite = this.#take(picture, at, { width: block.width || 1, height: block.height || 1, depth: 2 });
    this.blocks.set(index, sprite.setName(block.token));
    return sprite;
  }

  #lift(index) {
    const sprite = this.blocks.get(index);
    this.blocks.delete(index);
    return sprite;
  }

  #setLayers(cell) {
    for (const sprite of this.#layers.get(cell.index) ?? []) this.pool.killAndHide(sprite);
    const layer = (what, depth) =>
      what ? this.#take({ layer: true }, cell, { depth }).setAlpha(0.15 + 0.15 * what.layers) : [];
    this.#layers.set(cell.index, [layer(cell.floor, 1), layer(cell.cover, 3)].flat());
  }

  async #swap({ from, to }) {
    const [a, b] = [from, to].map((at) => this.#lift(this.#indexOf(at)));
    const slide = (sprite, at) => {
      if (!sprite) return undefined;
      this.blocks.set(this.#indexOf(at), sprite);
      return this.#tween(sprite, durations.swap, { ...this.centerOf(at), ease: "Sine.InOut" });
    };
    await Promise.all([slide(a, to), slide(b, from)]);
  }

  async #flash({ kind, at, area, target }) {
    const { left = 0, top = 0, right = 0, bottom = 0 } = area ?? {};
    const { x, y } = kind === "flyer" ? target : at;
    const corner = { x: Math.max(x + left, 0), y: Math.max(y + top, 0) };
    const width = Math.min(x + right + 1, this.#game.width) - corner.x;
    const height = Math.min(y + bottom + 1, this.#game.height) - corner.y;
    if (width <= 0 || height <= 0) return;
    const light = this.#take({ layer: true }, corner, { width, height, depth: 4 });
    await this.#tween(light, durations.flash, { alpha: 0 });
    this.pool.killAndHide(light);
  }

  async #clear({ index }) {
    const sprite = this.#lift(index);
    if (!sprite) return;
    await this.#tween(sprite, durations.clear, { scale: 0, ease: "Back.In" });
    this.pool.killAndHide(sprite);
  }

  /** Of a block of several cells, only the top left one has the sprite. */
  #change(cell) {
    const before = this.#lift(cell.index);
    if (before) this.pool.killAndHide(before);
    this.#setLayers(cell);
    const isLarge = cell.block?.width > 1 || cell.block?.height > 1;
    return cell.block && (before || !isLarge) ? this.#addBlock(cell) : undefined;
  }

  #make(cell) {
    const sprite = this.#change(cell);
    return sprite && this.#tween(sprite, durations.make, { scale: { from: 0, to: sprite.scale }, ease: "Back.Out" });
  }

  /** Every block is lifted before any is put down, since one may land where another was. */
  #fall({ moved, entered }) {
    const lifted = moved.map(({ from }) => this.#lift(this.#indexOf(from)));
    const fresh = entered.map(({ from, to }) => this.#addBlock(to, from).setAlpha(0));
    const sprites = [...lifted, ...fresh];
    const falls = [...moved, ...entered].map(({ from, to }, i) => {
      this.blocks.set(to.index, sprites[i]);
      const duration = durations.fallPerCell * (2 + Math.hypot(to.x - from.x, to.y - from.y));
      return this.#tween(sprites[i], duration, { ...this.centerOf(to), alpha: 1, ease: "Quad.In" });
    });
    return Promise.all(falls);
  }
}
