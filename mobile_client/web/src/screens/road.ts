// Where things are on the level map. Lengths are CSS pixels, and x counts from the middle of the screen. A *place* is a
// height in levels: level N is near place N. Nothing here needs more than the chapter at hand, and the count of levels.
import type { Chapter } from "../../../shared_web/generated/match3/v1/api_pb.js";

const stride = 116;
const swing = 92;
// Road before the first level and after the last, in places.
const margin = { bottom: 1.1, top: 1.8 };
// A chapter's levels move together by this much at each end, which makes room for the signs between chapters.
const maxSqueeze = 0.25;
const squeezePerLevel = 0.1;

/** Some of the map's height, in places. */
export interface Span {
  from: number;
  to: number;
}

export class Road {
  readonly height: number;
  readonly span: Span;

  constructor(readonly levels: number) {
    this.span = { from: 1 - margin.bottom, to: levels + margin.top };
    this.height = Math.round((this.span.to - this.span.from) * stride);
  }

  x(place: number): number {
    return swing * Math.sin((place - 0.5) * 0.85);
  }

  y(place: number): number {
    return Math.round((this.span.to - place) * stride);
  }

  placeAt(y: number): number {
    return this.span.to - y / stride;
  }

  placeOf(number: number, { first, count }: Chapter): number {
    const squeeze = Math.min(maxSqueeze, squeezePerLevel * (count - 1));
    return count === 1 ? number : number + squeeze * (1 - (2 * (number - first)) / (count - 1));
  }

  /** Where a chapter's sign stands. */
  startOf({ first }: Chapter): number {
    return first - 0.5;
  }

  /** The first chapter reaches to the bottom of the map, and the last nearly to its top. */
  spanOf({ first, count }: Chapter): Span {
    const isLast = first + count > this.levels;
    return { from: first === 1 ? this.span.from : first - 0.5, to: isLast ? this.levels + 0.9 : first + count - 0.5 };
  }
}
