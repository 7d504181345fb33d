// One event: the player's part in it, the way to join and to play, its standings and its prizes.
import { create } from "@bufbuild/protobuf";

import { PrizeState } from "../../../shared_web/generated/match3/v1/competition_results_pb.js";
import {
  type Competition,
  type CompetitionStanding,
  CompetitionStandingSchema,
  type CompetitionTerms,
  type GetCompetitionResponse,
} from "../../../shared_web/generated/match3/v1/competitions_pb.js";
import { ErrorCode, type Mode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { failedWith } from "../../../shared_web/src/net/api.js";
import { count } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { ordinal } from "../../../shared_web/src/text/ordinal.js";
import { button, element, make, setText } from "../../../shared_web/src/ui/page.js";
import { showMessage } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import type { Context, Scene } from "../online/context.js";
import { introduceMode } from "../online/intros.js";
import { list, load, showPanel, status } from "../online/panel.js";
import { amounts } from "../wallet/amounts.js";
import { eventList, eventPage, getEvent, idOfRun, isSeason, joinEvent, nextTry } from "./api.js";
import { EventClock, isOpen, isOver } from "./clock.js";
import { prizeList, redraw, standingRows } from "./parts.js";
import { isEmpty, outcomeOf, prizesOf, rulesOf, scoreLabel, summaryOf, titleOf } from "./wording.js";

type Tab = "standings" | "prizes";

function figureOf(label: string, value: string): HTMLElement {
  return make("p", "", make("small", "", label), " ", make("b", "", value));
}

/** The tiers from the lowest, with the player's marked. */
function ladder({ tiers }: CompetitionTerms, tier: number): HTMLElement {
  const steps = tiers.map((_, i) => make("i", i + 1 < tier ? "passed" : i + 1 === tier ? "reached" : ""));
  const picture = make("span", "event-ladder", ...steps);
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", t("events.tierOf", { tier, tiers: tiers.length }));
  return make("p", "event-tier", picture, make("bdi", "", tiers[tier - 1]?.name ?? ""));
}

export class EventPage implements Scene {
  private readonly body = make("div", "stack events");
  private readonly clock = new EventClock(() => this.linked());
  private shown: GetCompetitionResponse | undefined;
  /** Until the player chooses, it follows from whether there are standings. */
  private tab: Tab | undefined;
  /** A later request makes an earlier one's answer old. */
  private asked = 0;

  constructor(
    private readonly context: Context,
    private readonly id: string,
  ) {
    showPanel(t("events.title"), "", this.body);
    void load(
      this.body,
      () => this.fetch(),
      (page) => this.draw(page),
    );
  }

  goBack(): void {
    this.context.go(eventList);
  }

  /** What is shown stays if this fails, and the clock asks again. */
  linked(): void {
    if (!this.shown?.competition || isOver(this.shown.competition)) return;
    const asked = ++this.asked;
    this.fetch().then((page) => asked === this.asked && this.show(page), console.warn);
  }

  /** While a season is on, its standings are the leaderboard of its rating. */
  private async fetch(): Promise<GetCompetitionResponse> {
    const page = await getEvent(this.context.account.token, this.id);
    const { competition: event } = page;
    const board = event?.terms && isSeason(event) && isOpen(event) && specOf(event.terms.mode).leaderboard?.("");
    if (!board) return page;
    const { leaderboard, entries } = await this.context.api.leaderboard(board, {});
    if (event.mine) event.mine.place = leaderboard?.mine?.rank ?? 0;
    page.standings = entries.map(({ person, rank, score }) =>
      create(CompetitionStandingSchema, { person, place: rank, score }),
    );
    return page;
  }

  private show(page: GetCompetitionResponse): void {
    if (this.body.isConnected) redraw(this.body, this.draw(page));
  }

  private draw(page: GetCompetitionResponse): Node[] {
    const { competition: event, standings } = page;
    if (!event?.terms) return [];
    if (page !== this.shown) this.clock.restart();
    this.shown = page;
    setText(element("panel-title", HTMLElement), titleOf(event.terms, event.number));
    const tab = this.tab ?? (standings.length > 0 ? "standings" : "prizes");
    const tabs = (["standings", "prizes"] as const).map((each) => {
      const choose = (): void => {
        this.tab = each;
        this.show(page);
      };
      const made = button("tab", choose, each === "prizes" ? t("events.prizes") : t("events.standings"));
      made.setAttribute("aria-pressed", String(each === tab));
      return made;
    });
    return [
      this.card(event, event.terms),
      make("div", "tabs", ...tabs),
      ...(tab === "prizes" ? this.prizes(event, event.terms) : this.standings(page, event)),
      ...this.otherSeasons(event),
    ];
  }

  private card(event: Competition, terms: CompetitionTerms): HTMLElement {
    const { mine, tier, triesLeft } = event;
    const parts: Node[] = [this.clock.badge(event)];
    if (tier > 0) parts.push(ladder(terms, tier));
    if (!isOver(event)) parts.push(make("p", "", make("bdi", "", terms.description || summaryOf(terms))));
    if (mine && !mine.cancelled) {
      const figures = [
        figureOf(t("events.place"), mine.place > 0 ? ordinal(mine.place) : "–"),
        figureOf(scoreLabel(terms), count(mine.score)),
      ];
      if (isSeason(event)) figures.push(figureOf(t("events.games"), count(mine.games)));
      else if (terms.tries > 0 && isOpen(event)) figures.push(figureOf(t("events.triesLeft"), count(triesLeft)));
      parts.push(make("div", "event-figures", ...figures));
    }
    if (mine && isOver(event)) {
      parts.push(make("p", "event-outcome", outcomeOf(mine)));
      if (!isEmpty(mine.prize) && mine.prizeState !== PrizeState.WITHHELD) parts.push(amounts(mine.prize));
    }
    return make("div", "card stack event-card", ...parts, ...this.ways(event, terms));
  }

  /** What the player can do now, or why nothing. */
  private ways(event: Competition, terms: CompetitionTerms): HTMLElement[] {
    const { go } = this.context;
    const { mine, tier, triesLeft, unfinishedGameId: id } = event;
    const why = (text: string): HTMLElement[] => [make("p", "event-outcome", text)];
    if (id)
      return [button("bold", () => go(isOpen(event) ? nextTry(event) : { screen: "game", id }), t("action.continue"))];
    if (!isOpen(event)) return [];
    if (isSeason(event)) {
      const games = terms.leastGames - (mine?.games ?? 0);
      return [...(games > 0 ? why(t("events.gamesNeeded", { games })) : []), ...this.playButtons([terms.mode])];
    }
    if (!mine && terms.tiers.length > 0 && tier === 0) {
      this.clock.expectNews();
      return why(t("events.awaitsTier"));
    }
    if (!mine) {
      const join = button("bold", () => void this.join(join), t("events.join"));
      if (!isEmpty(terms.cost)) join.append(" ", amounts(terms.cost));
      return [join];
    }
    if (triesLeft === 0) return why(t("events.noTries"));
    if (terms.counts.length > 0) return this.playButtons(terms.counts);
    return [button("bold", () => go(nextTry(event)), t("action.play"))];
  }

  private playButtons(modes: Mode[]): HTMLElement[] {
    const offered = modes.filter((mode) => this.context.seat.mayStart(mode));
    const buttons = offered.map((mode) => {
      const { name, look, levelList } = specOf(mode);
      const play = (): void =>
        levelList ? this.context.go({ screen: levelList }) : void introduceMode(this.context, mode);
      return offered.length === 1 ? button("bold", play, t("action.play")) : button(`plain ${look}`, play, name);
    });
    return buttons.length > 1 ? [make("div", "event-modes", ...buttons)] : buttons;
  }

  /** The server takes the cost once, so it is safe to try again after any failure. */
  private async join(pressed: HTMLButtonElement): Promise<void> {
    pressed.ariaDisabled = "true";
    ++this.asked;
    try {
      const page = await joinEvent(this.context.account.token, this.id);
      ++this.asked;
      this.tab = undefined;
      this.show(page);
    } catch (failure) {
      pressed.ariaDisabled = null;
      if (!this.body.isConnected) return;
      const text = failedWith(failure, ErrorCode.STALE)
        ? t("events.tooLate")
        : failedWith(failure, ErrorCode.NOT_ALLOWED)
          ? t("mode.unrankedAccount")
          : describeFailure(failure);
      showMessage(t("events.notJoined"), text);
      this.linked();
    }
  }

  private prizes(event: Competition, terms: CompetitionTerms): HTMLElement[] {
    const prizes = prizesOf(terms, event.tier);
    const rules = make("ul", "card event-rules", ...rulesOf(terms).map((rule) => make("li", "", rule)));
    return prizes.length > 0 ? [prizeList(prizes), rules] : [rules];
  }

  private standings(page: GetCompetitionResponse, event: Competition): HTMLElement[] {
    const all: CompetitionStanding[] = page.standings;
    if (all.length === 0) {
      return [status(isOpen(event) && !isSeason(event) ? t("events.joinToSee") : t("events.noStandings"))];
    }
    const rows = list(t("events.standings"), ...standingRows(this.context, all));
    if (!page.next) return [rows];
    const extend = async (): Promise<void> => {
      const { standings, next } = await getEvent(this.context.account.token, this.id, page.next);
      this.show(Object.assign(page, { standings: [...all, ...standings], next }));
    };
    const failed = (failure: unknown): void => setText(more, describeFailure(failure));
    const more = button("plain", () => void extend().catch(failed), t("ranks.more"));
    return [rows, more];
  }

  private otherSeasons(event: Competition): HTMLElement[] {
    const { id, number, terms } = event;
    if (!terms || !isSeason(event) || number === 1) return [];
    const open = (): void => this.context.go(eventPage(idOfRun(id, number - 1)));
    return [button("plain", open, t("events.earlier", { name: titleOf(terms, number - 1) }))];
  }
}
