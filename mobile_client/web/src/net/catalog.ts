import {
  type CampaignLevel,
  type Chapter,
  type GetMapResponse,
  GetMapResponseSchema,
  type LevelSummary,
  LevelSummarySchema,
  ListPracticeResponseSchema,
} from "../../../shared_web/generated/match3/v1/api_pb.js";
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { failedWith, parse, request, signed } from "../../../shared_web/src/net/api.js";
import { language } from "../../../shared_web/src/text/language.js";
import { Backoff } from "./backoff.js";

/** A campaign level, with its number from 1. */
export interface Step extends CampaignLevel {
  level: LevelSummary;
  chapter: Chapter;
}

export interface CatalogListener {
  changed(): void;
  /** Fetching levels failed. It will be tried again, unless the account is at fault. */
  failed(failure: unknown): void;
}

/** Its first level asks for more stars than the player has. */
export function isAtGate({ number, unlocked, chapter }: Step): boolean {
  return !unlocked && !chapter.open && number === chapter.first;
}

/** The levels on offer, and how far the player is with them. There may be thousands, so it fetches only those wanted. */
export class Catalog {
  /** How many levels the campaign and the practice list have. */
  total = 0;
  practiceTotal = 0;
  /** All that the player has earned. */
  stars = 0;
  /** The start of the practice list. */
  practice: LevelSummary[] = [];
  /** The level to play next. */
  currentNumber = 0;
  private readonly byNumber = new Map<number, Step>();
  private readonly byId = new Map<string, Step>();
  private readonly summaries = new Map<string, LevelSummary>();
  /** The numbers fetched since the last refresh. The others are shown as they were until they come again. */
  private fresh = new Set<number>();
  /** The latest request of each kind. An older one stops trying. */
  private readonly latest = new Map<string, string>();
  private readonly answered = new Set<string>();

  constructor(
    readonly token: string,
    private readonly listener: CatalogListener,
  ) {}

  /** The home screen has all that it needs. */
  get loaded(): boolean {
    return this.answered.has("current") && this.answered.has("practice size");
  }

  get current(): Step | undefined {
    return this.at(this.currentNumber);
  }

  at(number: number): Step | undefined {
    return this.byNumber.get(number);
  }

  step(id: string): Step | undefined {
    return this.byId.get(id);
  }

  summary(id: string): LevelSummary | undefined {
    return this.step(id)?.level ?? this.summaries.get(id);
  }

  isFresh(number: number): boolean {
    return this.fresh.has(number);
  }

  /** Call it when the player's progress, or the game, may have changed. */
  refresh(): void {
    this.fresh = new Set();
    this.latest.clear();
    this.fetchMap("current", "limit=1");
    void this.fetch("practice size", "practice?limit=1", async (body) => {
      const { total } = await parse(ListPracticeResponseSchema, body);
      return (): void => void (this.practiceTotal = total);
    });
  }

  /** Fetches those of these levels that are missing or may be out of date. */
  want(first: number, last: number): void {
    while (first <= last && this.isFresh(first)) first++;
    while (last > first && this.isFresh(last)) last--;
    if (first <= last) this.fetchMap("range", `first=${first}&limit=${last - first + 1}`);
  }

  /** Fetches a campaign level whose number is not known. */
  find(id: string): void {
    if (!this.step(id)) this.fetchMap(`level ${id}`, `around=${encodeURIComponent(id)}&limit=1`);
  }

  /** Fetches a level that need not be in the campaign. */
  findSummary(id: string): void {
    if (this.summary(id)) return;
    void this.fetch(`summary ${id}`, `levels/${encodeURIComponent(id)}?`, async (body) => {
      const level = await parse(LevelSummarySchema, body);
      return (): void => void this.summaries.set(id, level);
    });
  }

  /** Fetches the page of the practice list that follows its first `after` levels. */
  wantPractice(after: number): void {
    void this.fetch("practice", `practice?first=${after + 1}`, async (body) => {
      const { total, levels } = await parse(ListPracticeResponseSchema, body);
      return (): void => {
        this.practiceTotal = total;
        this.practice = [...this.practice.slice(0, after), ...levels];
      };
    });
  }

  private fetchMap(kind: string, query: string): void {
    void this.fetch(kind, `map?${query}`, async (body) => {
      const page = await parse(GetMapResponseSchema, body);
      return (): void => this.take(page);
    });
  }

  private take({ total, stars, current, levels, chapters }: GetMapResponse): void {
    Object.assign(this, { total, stars, currentNumber: current });
    for (const { level, ...standing } of levels) {
      const chapter = chapters.find(({ first, count }) => standing.number < first + count);
      if (!level || !chapter) continue;
      const step = { ...standing, level, chapter };
      this.byNumber.set(step.number, step);
      this.byId.set(level.id, step);
      this.fresh.add(step.number);
    }
  }

  /** Keeps trying until it succeeds, or a later request takes over. `read` gives what takes the answer in. */
  private async fetch(kind: string, path: string, read: (body: Blob) => Promise<() => void>): Promise<void> {
    if (this.latest.get(kind) === path) return;
    this.latest.set(kind, path);
    const { fresh } = this;
    const isWanted = (): boolean => fresh === this.fresh && this.latest.get(kind) === path;
    for (const backoff = new Backoff(); isWanted(); await backoff.wait()) {
      try {
        const take = await read(await request(`${path}&language=${language}`, signed(this.token)));
        if (fresh !== this.fresh) return;
        if (isWanted()) this.latest.delete(kind);
        take();
        this.answered.add(kind);
        return this.listener.changed();
      } catch (failure) {
        // A game may be of a level that has since been retired.
        if (failedWith(failure, ErrorCode.NOT_FOUND)) return;
        this.listener.failed(failure);
        if (failedWith(failure, ErrorCode.UNAUTHENTICATED, ErrorCode.BANNED)) return;
      }
    }
  }
}
