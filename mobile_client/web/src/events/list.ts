// The events that are on or to come, and the player's latest results.
import {
  CompetitionKind,
  type CompetitionResult,
  PrizeState,
} from "../../../shared_web/generated/match3/v1/competition_results_pb.js";
import type {
  Competition,
  CompetitionTerms,
  ListCompetitionsResponse,
} from "../../../shared_web/generated/match3/v1/competitions_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { count } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { ordinal } from "../../../shared_web/src/text/ordinal.js";
import { button, icon, make } from "../../../shared_web/src/ui/page.js";
import { closeSheet, showSheet } from "../../../shared_web/src/ui/sheet.js";
import type { Context, Scene } from "../online/context.js";
import { load, showPanel, status } from "../online/panel.js";
import { amounts } from "../wallet/amounts.js";
import { eventPage, listEvents } from "./api.js";
import { EventClock, isOpen, isUpcoming } from "./clock.js";
import { prizeList, redraw } from "./parts.js";
import { isEmpty, kindOf, outcomeOf, prizesOf, scoreLabel, summaryOf, titleOf } from "./wording.js";

/** A season has the look of its mode. */
function emblem(kind: CompetitionKind, terms?: CompetitionTerms): HTMLElement {
  const { look, icon: picture } = kindOf(kind);
  const own = kind === CompetitionKind.SEASON && terms ? specOf(terms.mode).look : undefined;
  return make("span", `kind ${own ?? look}`, icon(own ?? picture));
}

function section(heading: string, cards: HTMLElement[]): HTMLElement[] {
  return cards.length > 0 ? [make("h2", "event-heading", heading), ...cards] : [];
}

export class EventList implements Scene {
  private readonly body = make("div", "stack events");
  private readonly clock = new EventClock(() => this.linked());

  constructor(private readonly context: Context) {
    showPanel(t("events.title"), "", this.body);
    void load(
      this.body,
      () => listEvents(context.account.token),
      (list) => this.draw(list),
    );
  }

  /** What is shown stays if this fails, and the clock asks again. */
  linked(): void {
    if (!this.body.querySelector(".list-card")) return;
    listEvents(this.context.account.token).then((list) => redraw(this.body, this.draw(list)), console.warn);
  }

  private draw({ competitions, results }: ListCompetitionsResponse): Node[] {
    this.clock.restart();
    const cards = (events: Competition[]): HTMLElement[] => events.flatMap((event) => this.eventCard(event) ?? []);
    const parts = [
      ...cards(competitions.filter((event) => !isUpcoming(event))),
      ...section(t("events.upcoming"), cards(competitions.filter(isUpcoming))),
      ...section(
        t("events.results"),
        results.map((result) => this.resultCard(result)),
      ),
    ];
    return parts.length > 0 ? parts : [status(t("events.none"))];
  }

  private eventCard(event: Competition): HTMLElement | undefined {
    const { id, number, terms, mine, tier } = event;
    if (!terms) return undefined;
    const title = titleOf(terms, number);
    const prizes = prizesOf(terms, tier);
    const about = terms.tiers[tier - 1]?.name ?? t(kindOf(terms.kind).label);
    const end = mine?.place
      ? make("span", "sum", make("b", "event-place", ordinal(mine.place)), make("small", "", count(mine.score)))
      : mine && terms.kind === CompetitionKind.SEASON
        ? make("span", "sum", make("b", "event-place", count(mine.score)), make("small", "", scoreLabel(terms)))
        : isOpen(event) && terms.kind !== CompetitionKind.SEASON
          ? make("span", "verb", mine ? t("action.play") : t("events.join"))
          : "";
    const preview = (): void =>
      showSheet({
        title,
        body: prizes.length > 0 ? [prizeList(prizes)] : [],
        text: terms.description || summaryOf(terms),
        actions: [{ label: t("action.ok"), run: closeSheet }],
        dismiss: closeSheet,
      });
    const open = isUpcoming(event) ? preview : (): void => this.context.go(eventPage(id));
    const topPrize = prizes[0] && !isEmpty(prizes[0].gives) ? amounts(prizes[0].gives) : "";
    const lines = [make("b", "", make("bdi", "", title)), make("span", "event-line", make("bdi", "", about), topPrize)];
    const text = make("span", "about", ...lines, this.clock.badge(event));
    return button("list-card", open, emblem(terms.kind, terms), text, end);
  }

  private resultCard(result: CompetitionResult): HTMLElement {
    const { competition, number, kind, prize, prizeState } = result;
    const title = make("b", "", make("bdi", "", titleOf(result, number)));
    const won = isEmpty(prize) || prizeState === PrizeState.WITHHELD ? "" : make("span", "sum", amounts(prize));
    const open = (): void => this.context.go(eventPage(competition));
    return button("list-card", open, emblem(kind), make("span", "about", title, outcomeOf(result)), won);
  }
}
