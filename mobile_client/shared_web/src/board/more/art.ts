// All the pictures that are no part of the first load. Other code gets them through ../more_art.ts.
import { Constant } from "../../../generated/client.js";
import type { Target } from "../../../generated/match3/v1/game_pb.js";
import { SpriteKind } from "../../core/view.js";
import { blend, type Context, disc, fill, gem, paste, roundedSquare, stroke } from "../brush.js";
import { imageAt } from "../images.js";
import type { Theme } from "../theme.js";
import { type LevelLook, paintOf } from "../visual.js";
import { exit } from "./blockers.js";
import { coverLook, coverShard, drawCover, drawFloor, floorLook, floorShard } from "./layers.js";
import { placed } from "./marks.js";
import { rocket } from "./tap_specials.js";
import { flow, portal, portalNumber, spawner, spawns, treasure, wall } from "./terrain.js";

export { drawAnyBlock } from "./traits.js";

function shard(context: Context, theme: Theme, { terrain }: LevelLook, value: number): void {
  const [of, kind]: [SpriteKind, number] = [value & 0xff, value >> 8];
  if (of === SpriteKind.Jelly) {
    const [light, middle] = theme.fixtures.jelly;
    fill(context, disc(0, 0, 38), blend(context.createRadialGradient(-10, -12, 0, 0, 0, 40), "white", light, middle));
  } else if (of === SpriteKind.Lock) {
    const link = "M-14-22h28a22 22 0 0 1 0 44h-28a22 22 0 0 1 0-44Z";
    stroke(context, link, theme.fixtures.lock[2], 26);
    stroke(context, link, theme.fixtures.lock[1], 14);
  } else if (of === SpriteKind.Floor) {
    floorShard(context, floorLook(theme, terrain, kind).paint);
  } else {
    coverShard(context, coverLook(theme, terrain, kind).paint);
  }
}

/** Draws a sprite that stays in its place, or a shard of one. `size` is a treasure's, in cells. */
export function drawFixture(
  context: Context,
  theme: Theme,
  level: LevelLook,
  kind: SpriteKind,
  value: number,
  size: [number, number] = [1, 1],
): void {
  const { terrain, profiles } = level;
  const { images, fixtures } = theme;
  const either = (path: string | undefined, draw: () => void): void => {
    const image = imageAt(path);
    if (image) paste(context, image, ...size);
    else draw();
  };
  switch (kind) {
    case SpriteKind.Shard:
      return shard(context, theme, level, value);
    case SpriteKind.Jelly:
    case SpriteKind.Floor:
      return drawFloor(context, theme, terrain, value);
    case SpriteKind.Lock:
    case SpriteKind.Cover:
      return drawCover(context, theme, terrain, value);
    case SpriteKind.Exit: {
      const path = value && imageAt(images.catching_exit) ? images.catching_exit : images.exit;
      return either(path, () => exit(context, paintOf(fixtures.exit), value > 0));
    }
    case SpriteKind.Treasure:
      return either(images.treasure, () => treasure(context, paintOf(fixtures.treasure), ...size));
    case SpriteKind.Wall:
      return either(images.wall, () => wall(context, paintOf(fixtures.wall)));
    case SpriteKind.Flow:
      return either(images.flow, () => flow(context, paintOf(fixtures.flow)));
    case SpriteKind.PortalIn:
    case SpriteKind.PortalOut: {
      const takes = kind === SpriteKind.PortalIn;
      either(takes ? images.portal_in : images.portal_out, () => portal(context, paintOf(fixtures.portal), takes));
      return portalNumber(context, terrain, paintOf(fixtures.portal), value);
    }
    case SpriteKind.Spawner:
      either(images.spawner, () => spawner(context, paintOf(fixtures.spawner)));
      return spawns(context, theme, terrain, profiles, value);
    default:
  }
}

/** The icon of a target that counts no blocks. Several kinds lie in a fan. */
export function drawTarget(context: Context, theme: Theme, level: LevelLook, { kind }: Target): void {
  if (kind.case === "treasures") return drawFixture(context, theme, level, SpriteKind.Treasure, 0);
  const set = kind.case === "floors" || kind.case === "covers" ? kind.value : 1;
  const kinds = Array.from({ length: Constant.KindCount }, (_, i) => i).filter((i) => (set >> i) & 1);
  const spread = kinds.length > 1 ? 14 : 0;
  kinds.forEach((each, i) => {
    const offset = spread * ((2 * i) / Math.max(kinds.length - 1, 1) - 1);
    placed(context, offset, offset, spread ? 0.7 : 0.92, () => {
      const value = each * Constant.LayersPerKind + 1;
      if (kind.case === "covers") {
        // Chains alone would be too faint.
        fill(context, roundedSquare(46, 10), "#4a4478");
        return drawCover(context, theme, level.terrain, value);
      }
      const { image, paint } = floorLook(theme, level.terrain, each);
      if (each > 0 || image) return drawFloor(context, theme, level.terrain, value);
      stroke(context, roundedSquare(39, 20), "white", 17);
      gem(context, roundedSquare(39, 20), paint);
    });
  });
}

/** The row booster, or with a quarter turn the column's. */
export function drawLineBooster(context: Context, turned: boolean): void {
  if (turned) context.rotate(-Math.PI / 2);
  stroke(context, "M-44-37H44M-44 37H44", "#ffe27a", 5);
  placed(context, 0, 0, 0.95, () => rocket(context, { light: "#a5e6ff", middle: "#2492f0", dark: "#123c8f" }));
}
