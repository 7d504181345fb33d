// Draws plain pieces and their specials. Every other block is drawn by more/traits.ts.
import { type Area, Behavior } from "../../generated/match3/v1/game_pb.js";
import { type Context, paste, piece } from "./brush.js";
import { imageAt } from "./images.js";
import { moreArt } from "./more_art.js";
import { blast, bomb, flyer, isLine, line } from "./specials.js";
import type { Theme } from "./theme.js";
import { type BlockAppearance, type Visual, visualOf } from "./visual.js";

export function isSmallSquare({ left, top, right, bottom }: Area): boolean {
  return left === -1 && top === -1 && right === 1 && bottom === 1;
}

/** Lays the theme's pictures for a kind of special over the color's piece, if it has them all. */
export function overlaid(context: Context, visual: Visual, ...paths: (string | undefined)[]): boolean {
  const images = paths.flatMap((path) => imageAt(path) ?? []);
  if (images.length < paths.length) return false;
  piece(context, visual);
  for (const image of images) paste(context, image);
  return true;
}

/** Returns false, and draws nothing, if the block is no special. */
export function drawSpecial(context: Context, theme: Theme, visual: Visual, profile: BlockAppearance): boolean {
  const { behavior, areas = [] } = profile;
  const { images } = theme;
  if (behavior === Behavior.BOMB) {
    const image = imageAt(images.bomb);
    if (image) paste(context, image);
    else bomb(context, theme);
  } else if (behavior === Behavior.FLYER) {
    if (!overlaid(context, visual, images.flyer)) flyer(context, visual);
  } else if (areas.length > 0 && areas.every(isLine)) {
    const overlays = areas.map(({ top, bottom }) => (top === bottom ? images.row : images.column));
    if (!overlaid(context, visual, ...overlays)) line(context, visual, areas);
  } else if (areas.length > 0 || behavior === Behavior.BLAST) {
    if (!overlaid(context, visual, images.blast)) blast(context, visual);
  } else {
    return false;
  }
  return true;
}

/** A plain piece or one of the usual specials, which has no numbers or badges. */
export function isBasic(theme: Theme, profile: BlockAppearance): boolean {
  const { plain, behavior, areas = [], swaps, falls, layers, taps } = profile;
  const { multiplier, extraMoves, extraSeconds, attack } = profile;
  const usual = behavior === Behavior.BLAST ? areas.every(isSmallSquare) : areas.every(isLine);
  return (
    (!!plain || (behavior >= Behavior.LINE && behavior <= Behavior.FLYER && usual)) &&
    ![layers, taps, multiplier, extraMoves, extraSeconds, attack, swaps === false, falls === false].some(Boolean) &&
    !visualOf(theme, profile).picture
  );
}

/** A block's marks are its numbers, letters and badges. They are drawn apart where something lies over its body. */
export function drawBlock(body: Context, theme: Theme, profile: BlockAppearance, counter: number, marks = body): void {
  if (!isBasic(theme, profile)) return moreArt()?.drawAnyBlock({ body, marks }, theme, profile, counter);
  const visual = visualOf(theme, profile);
  if (visual.image) paste(body, visual.image);
  else if (!drawSpecial(body, theme, visual, profile)) piece(body, visual);
}
