// Says in words what stands on a board, and what each thing does.
import { Constant } from "../../../shared_web/generated/client.js";
import {
  Behavior,
  type Color,
  Direction,
  HitBy,
  type Profile,
  Spread,
} from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import { blockIcon, icon } from "../../../shared_web/src/board/icons.js";
import { moreArt } from "../../../shared_web/src/board/more_art.js";
import { isLine } from "../../../shared_web/src/board/specials.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import { footprintOf } from "../../../shared_web/src/board/visual.js";
import { SpriteKind } from "../../../shared_web/src/core/view.js";
import { sentences } from "../../../shared_web/src/text/formats.js";
import { type MessageKey, t } from "../../../shared_web/src/text/messages.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { colorNames } from "../../../shared_web/src/ui/wording.js";

const iconPixels = 40;
const hole = 1;
const exit = 2;

/** One thing in a cell. */
export interface Note {
  /** What it does, which is the same wherever it stands. */
  text: string;
  /** What is so in this cell only, such as its layers. */
  detail?: string;
  picture: (theme: Theme) => HTMLElement;
}

const behaviors: Partial<Record<Behavior, MessageKey>> = {
  [Behavior.BLAST]: "about.blast",
  [Behavior.BOMB]: "about.bomb",
  [Behavior.FLYER]: "about.flyer",
  [Behavior.GROWTH]: "about.growth",
  [Behavior.COUNTDOWN]: "about.countdown",
  [Behavior.INGREDIENT]: "about.ingredient",
};

const floors: Record<Spread, MessageKey> = {
  [Spread.UNSPECIFIED]: "about.floor",
  [Spread.WITH_MATCHES]: "about.carpet",
  [Spread.AFTER_MOVES]: "about.moss",
};

const directions: Partial<Record<Direction, [text: MessageKey, quarterTurns: number]>> = {
  [Direction.LEFT]: ["about.fallsLeft", 1],
  [Direction.UP]: ["about.fallsUp", 2],
  [Direction.RIGHT]: ["about.fallsRight", 3],
};

function nameColor(color: Color): string {
  return t(colorNames[color] ?? "target.piece", { count: 1 });
}

function layersLeft(layers: number): string {
  return layers > 1 ? t("about.layers", { layers }) : "";
}

function describeFiring({ behavior, areas }: Profile): string {
  const key = behaviors[behavior];
  if (key) return t(key);
  if (areas.length === 0) return "";
  if (!areas.every(isLine)) return t("about.blast");
  return sentences(...new Set(areas.map(({ top, bottom }) => t(top === bottom ? "about.row" : "about.column"))));
}

function describeHits({ indestructible, layers, hitBy, onlyColor }: Profile): string {
  if (indestructible) return t("about.stone");
  if (hitBy === HitBy.SPECIALS) return t("about.onlySpecials");
  if (layers === 0) return "";
  const matches = onlyColor ? t("about.onlyColor", { color: nameColor(onlyColor) }) : t("about.anyMatch");
  return sentences(matches, t(hitBy === HitBy.MATCHES ? "about.noSpecials" : "about.specialsToo"));
}

function describeBlock(profile: Profile): string {
  const { taps, behavior, emitCount, delivers, endless, multiplier, extraMoves, extraSeconds, attack } = profile;
  return sentences(
    describeFiring(profile),
    taps ? t("about.tap") : "",
    footprintOf(profile).some((side) => side > 1) ? t("about.large") : "",
    behavior === Behavior.INGREDIENT ? "" : describeHits(profile),
    emitCount ? t(delivers ? "about.gives" : "about.emits") : "",
    endless ? t("about.endless") : "",
    multiplier + extraMoves + extraSeconds + attack > 0 ? t("about.reward") : "",
  );
}

function placesIn(pairs: number[] = []): [number, number][] {
  return pairs.flatMap((first, i) => (i % 2 === 0 ? [[first, pairs[i + 1] ?? 0] as [number, number]] : []));
}

export class Legend {
  /** `cells` is the board as it is now. */
  constructor(
    private readonly snapshot: Snapshot,
    private readonly cells: number[],
  ) {}

  /** From the top down. A plain piece on a bare cell has none. */
  notesOn(index: number): Note[] {
    const contents = this.cells[index] ?? 0;
    const notes = [this.cover(contents), this.block(contents), this.floor(contents), ...this.terrain(index)];
    return notes.flatMap((note) => note ?? []);
  }

  /** One for each kind of thing on the board. */
  all(): Note[] {
    const [text] = directions[this.snapshot.terrain?.direction ?? Direction.UNSPECIFIED] ?? [];
    const gravity = text ? [this.fixture(text, SpriteKind.Flow, 0)] : [];
    const notes = [...gravity, ...this.cells.flatMap((_, index) => this.notesOn(index))];
    return notes.filter((note, i) => notes.findIndex((other) => other.text === note.text) === i);
  }

  /** For a screen reader: where the cell is, and all that is in it. */
  speak(index: number): string {
    const { width, profiles } = this.snapshot;
    const contents = this.cells[index] ?? 0;
    const profile = profiles[(contents & 0xff) - 1];
    const bare = t(contents >> 16 === hole ? "about.hole" : "about.empty");
    const [row, column] = [Math.floor(index / width) + 1, (index % width) + 1];
    const name = !profile ? bare : profile.color ? nameColor(profile.color) : t("target.block", { count: 1 });
    const notes = this.notesOn(index).flatMap(({ text, detail }) => [text, detail]);
    return sentences(t("about.cell", { row, column, name }), ...notes);
  }

  private fixture(key: MessageKey, kind: SpriteKind, value: number, detail = ""): Note {
    const [, quarterTurns = 0] = directions[this.snapshot.terrain?.direction ?? Direction.UNSPECIFIED] ?? [];
    const picture = (theme: Theme): HTMLElement =>
      icon(iconPixels, (context) => {
        // The picture of what lies on an edge is upright only when it is turned as on the board.
        if (kind === SpriteKind.Exit || kind >= SpriteKind.PortalIn) context.rotate((quarterTurns * Math.PI) / 2);
        if (kind === SpriteKind.Flow) context.scale(2, 2);
        moreArt()?.drawFixture(context, theme, this.snapshot, kind, value);
      });
    return { text: t(key), detail, picture };
  }

  private block(contents: number): Note | undefined {
    const profile = this.snapshot.profiles[(contents & 0xff) - 1];
    const text = profile && describeBlock(profile);
    if (!text) return undefined;
    const counter = (contents >> 8) & 0xff;
    const detail =
      profile.behavior === Behavior.COUNTDOWN ? t("about.movesLeft", { moves: counter }) : layersLeft(counter);
    return { text, detail, picture: (theme) => blockIcon(theme, profile, iconPixels) };
  }

  private cover(contents: number): Note | undefined {
    const [kind, layers] = [contents >>> 28, (contents >> 24) & 15];
    if (layers === 0) return undefined;
    const key = this.snapshot.terrain?.covers[kind - 1]?.hides ? "about.ice" : "about.lock";
    return this.fixture(key, SpriteKind.Cover, kind * Constant.LayersPerKind + 1, layersLeft(layers));
  }

  private floorOf(contents: number): { kind: number; layers: number; spread: Spread } {
    const kind = (contents >> 20) & 15;
    const spread = this.snapshot.terrain?.floors[kind - 1]?.spread ?? Spread.UNSPECIFIED;
    return { kind, layers: (contents >> 18) & 3, spread };
  }

  private floor(contents: number): Note | undefined {
    const { kind, layers, spread } = this.floorOf(contents);
    if (layers === 0) return undefined;
    return this.fixture(floors[spread], SpriteKind.Floor, kind * Constant.LayersPerKind + 1, layersLeft(layers));
  }

  private hidesTreasure(index: number): boolean {
    const { terrain, width } = this.snapshot;
    const { layers, spread } = this.floorOf(this.cells[index] ?? 0);
    const within = ([first, last]: [number, number]): boolean =>
      index >= first && index <= last && index % width >= first % width && index % width <= last % width;
    return layers > 0 && spread === Spread.UNSPECIFIED && placesIn(terrain?.treasures).some(within);
  }

  /** Whether the cell is the first of a lane that gets no new pieces. */
  private isDry(index: number): boolean {
    const { terrain, width } = this.snapshot;
    const direction = terrain?.direction;
    const sideways = direction === Direction.LEFT || direction === Direction.RIGHT;
    const laneOf = (cell: number): number => (sideways ? Math.floor(cell / width) : cell % width);
    if (!terrain?.dryLanes.includes(laneOf(index))) return false;
    const lane = this.cells.flatMap((contents, i) => (laneOf(i) === laneOf(index) && contents >> 16 !== hole ? i : []));
    return index === lane.at(direction === Direction.UP || direction === Direction.LEFT ? -1 : 0);
  }

  private terrain(index: number): Note[] {
    const { terrain, width } = this.snapshot;
    const notes: Note[] = [];
    if (this.hidesTreasure(index)) notes.push(this.fixture("about.treasure", SpriteKind.Treasure, 0));
    if (((this.cells[index] ?? 0) >> 16) & exit) {
      const catches = terrain?.catchingExits === true;
      notes.push(this.fixture(catches ? "about.catchingExit" : "about.exit", SpriteKind.Exit, Number(catches)));
    }
    const sides = placesIn(terrain?.walls).flatMap(([first, second]) => {
      const below = second - first === width;
      if (index === first) return t(below ? "about.wallBelow" : "about.wallRight");
      return index === second ? t(below ? "about.wallAbove" : "about.wallLeft") : [];
    });
    if (sides.length > 0) notes.push(this.fixture("about.wall", SpriteKind.Wall, 0, sentences(...sides)));
    placesIn(terrain?.portals).forEach(([from, to], i) => {
      const detail = t("about.portalNumber", { number: i + 1 });
      if (index === from) notes.push(this.fixture("about.portalIn", SpriteKind.PortalIn, i, detail));
      if (index === to) notes.push(this.fixture("about.portalOut", SpriteKind.PortalOut, i, detail));
    });
    const spawner = terrain?.spawners.findIndex(({ cell }) => cell === index) ?? -1;
    if (spawner >= 0) notes.push(this.fixture("about.spawner", SpriteKind.Spawner, spawner));
    if (this.isDry(index)) notes.push(this.fixture("about.dry", SpriteKind.Wall, 0));
    return notes;
  }
}

/** Each note beside its picture. */
export function listNotes(notes: Note[], theme: Theme, withDetails: boolean): HTMLElement {
  const items = notes.map(({ text, detail, picture }) =>
    make("li", "", picture(theme), sentences(text, withDetails ? detail : "")),
  );
  return make("ul", "legend", ...items);
}
