import type { CampaignLevel, LevelSummary } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { failedWith, getCampaign, listLevels } from "../../../shared_web/src/net/api.js";
import { Backoff } from "./backoff.js";

/** A campaign level, with its number from 1. */
export interface Step extends CampaignLevel {
  level: LevelSummary;
  number: number;
}

export interface CatalogListener {
  changed(): void;
  /** Fetching the levels failed. It will be tried again, unless the account is at fault. */
  failed(failure: unknown): void;
}

/** The levels on offer, and how far the player is with them. */
export class Catalog {
  loaded = false;
  campaign: Step[] = [];
  /** The levels outside the campaign, once `refreshAll` has fetched them. */
  others: LevelSummary[] = [];
  private refreshes = 0;
  private othersDue = false;

  constructor(
    private readonly token: string,
    private readonly listener: CatalogListener,
  ) {}

  /** The first level not yet won, or the last one. */
  get current(): Step | undefined {
    return this.campaign.find((step) => step.unlocked && !step.won) ?? this.campaign.at(-1);
  }

  step(id: string): Step | undefined {
    return this.campaign.find(({ level }) => level.id === id);
  }

  level(id: string): LevelSummary | undefined {
    return this.step(id)?.level ?? this.others.find((level) => level.id === id);
  }

  /** The list of all levels repeats the campaign, so it is left out of the first load. */
  refreshAll(): Promise<void> {
    this.othersDue = true;
    return this.refresh();
  }

  /** Keeps trying until it succeeds, or a later call takes over. */
  async refresh(): Promise<void> {
    const mine = ++this.refreshes;
    for (const backoff = new Backoff(); mine === this.refreshes; await backoff.wait()) {
      try {
        const [campaign, all] = await Promise.all([getCampaign(this.token), this.othersDue && listLevels()]);
        if (mine !== this.refreshes) return;
        this.campaign = campaign.flatMap(({ level, ...rest }, i) => (level ? [{ ...rest, level, number: i + 1 }] : []));
        const inCampaign = new Set(this.campaign.map(({ level }) => level.id));
        if (all) this.others = all.levels.filter(({ id }) => !inCampaign.has(id));
        this.othersDue = false;
        this.loaded = true;
        return this.listener.changed();
      } catch (failure) {
        this.listener.failed(failure);
        if (failedWith(failure, ErrorCode.UNAUTHENTICATED, ErrorCode.BANNED)) return;
      }
    }
  }
}
