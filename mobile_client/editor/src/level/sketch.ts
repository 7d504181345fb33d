// A board that is being drawn, in a form that the game's own painter can show. It may have any mistake.
import { create } from "@bufbuild/protobuf";

import {
  Direction,
  type Profile,
  ProfileSchema,
  TerrainSchema,
} from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { StillLevel } from "../../../shared_web/src/board/still.js";
import type { Catalog } from "./catalog.js";
import { anyPiece, type Cell, empty, hole, type Layers } from "./cells.js";
import { type Grid, type Place, placesWith, sizeOf } from "./grid.js";

const directions: Record<string, Direction> = { up: Direction.UP, left: Direction.LEFT, right: Direction.RIGHT };
// What a cell's contents have room for.
const most = { kinds: 7, floorLayers: 3, coverLayers: 9, portals: 32, treasures: 72 };

/** A random piece is left out, for the editor to mark. */
export function sketch(grid: Grid, catalog: Catalog, look: { direction: string; tile: string }): StillLevel {
  const { width, height } = sizeOf(grid);
  const all = grid.flat();
  const index = ({ x, y }: Place): number => y * width + x;
  const indexes = (test: (cell: Cell) => unknown): number[] => placesWith(grid, test).map(index);
  const used = <Kind extends { token: string }>(kinds: Kind[], key: "floor" | "cover"): Kind[] =>
    kinds.filter(({ token }) => all.some((cell) => cell[key]?.kind === token)).slice(0, most.kinds);
  const [floors, covers] = [used(catalog.floors, "floor"), used(catalog.covers, "cover")];
  const kindOf = (kinds: { token: string }[], { kind }: Layers): number =>
    kinds.findIndex(({ token }) => token === kind) + 1;

  const profiles: Profile[] = [];
  const blockOf = (profile: Profile): number => {
    const known = profiles.findIndex(({ token }) => token === profile.token);
    if (known >= 0) return known + 1;
    const [copy, emitted] = [{ ...profile }, catalog.profiles[(profile.emits & 0xff) - 1]];
    const block = profiles.push(copy);
    if (emitted) copy.emits = (profile.emits & ~0xff) | blockOf(emitted);
    return block;
  };
  const cells = all.map(({ block, floor, cover, exit }) => {
    if (block === hole) return 1 << 16;
    const { profile = create(ProfileSchema, { token: block, swaps: true, falls: true }), counter = 0 } =
      catalog.find(block) ?? {};
    const under =
      (floor ? (Math.min(floor.layers, most.floorLayers) << 2) | (kindOf(floors, floor) << 4) : 0) | (exit ? 2 : 0);
    const over = cover ? Math.min(cover.layers, most.coverLayers) | (kindOf(covers, cover) << 4) : 0;
    return (
      (block === empty || block === anyPiece ? 0 : blockOf(profile) | (counter << 8)) | (under << 16) | (over << 24)
    );
  });

  const numbers = (key: "treasure" | "portalIn", limit: number): number[] =>
    [...new Set(all.flatMap((cell) => cell[key] ?? []))].sort((a, b) => a - b).slice(0, limit);
  const portals = numbers("portalIn", most.portals).flatMap((number) => {
    const [[from], [to]] = [indexes((cell) => cell.portalIn === number), indexes((cell) => cell.portalOut === number)];
    return from === undefined || to === undefined ? [] : [from, to];
  });
  const treasures = numbers("treasure", most.treasures).flatMap((number) => {
    const places = placesWith(grid, (cell) => cell.treasure === number);
    const corner = (pick: typeof Math.min): number =>
      index({ x: pick(...places.map(({ x }) => x)), y: pick(...places.map(({ y }) => y)) });
    return [corner(Math.min), corner(Math.max)];
  });
  const walls = [
    ...indexes((cell) => cell.wallRight).flatMap((i) => ((i + 1) % width === 0 ? [] : [i, i + 1])),
    ...indexes((cell) => cell.wallBelow).flatMap((i) => (i + width < all.length ? [i, i + width] : [])),
  ];
  const direction = directions[look.direction] ?? Direction.UNSPECIFIED;
  const isSideways = direction === Direction.LEFT || direction === Direction.RIGHT;
  const dryLanes = [...new Set(placesWith(grid, (cell) => cell.dry).map(({ x, y }) => (isSideways ? y : x)))];
  const spawners = indexes((cell) => cell.spawner).map((cell) => ({ cell }));
  const terrain = create(TerrainSchema, { direction, walls, portals, spawners, dryLanes, treasures, floors, covers });
  return { width, height, profiles, cells, terrain, tile: look.tile };
}
