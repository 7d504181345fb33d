import type { LevelSummary } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { jewel } from "../../../shared_web/src/board/icons.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, element, make } from "../../../shared_web/src/ui/page.js";
import { describeTask, titleOf } from "../../../shared_web/src/ui/wording.js";
import type { Catalog } from "../net/catalog.js";
import { Shelf } from "./shelf.js";

export interface PracticeListener {
  choose(level: LevelSummary): void;
  isUnfinished(level: LevelSummary): boolean;
}

/** The levels to practice. The list grows by a page whenever the player comes near its end. */
export class PracticeList {
  private readonly screen = element("practice", HTMLElement);
  private readonly cards = new Shelf(element("practice-levels", HTMLElement));

  constructor(
    private readonly catalog: Catalog,
    private readonly listener: PracticeListener,
  ) {
    this.screen.addEventListener("scroll", () => this.fetchMore());
  }

  /** The next `show` draws the pictures anew. */
  clear(): void {
    this.cards.show([]);
  }

  show(theme: Theme): void {
    this.cards.show(
      this.catalog.practice.map((level, place) => {
        const unfinished = this.listener.isUnfinished(level);
        const key = [place, level.id, level.revision, level.title, unfinished].join();
        return [key, (): HTMLElement => this.card(level, jewel(theme, place), unfinished)];
      }),
    );
    this.fetchMore();
  }

  private card(level: LevelSummary, picture: HTMLElement, unfinished: boolean): HTMLElement {
    const about = make("span", "about", make("b", "", titleOf(level)), " ", describeTask(level));
    const verb = make("span", "verb", unfinished ? t("action.continue") : t("action.play"));
    const card = button("list-card", () => this.listener.choose(level), picture, about, " ", verb);
    card.value = level.id;
    return make("li", "", card);
  }

  private fetchMore(): void {
    const { practice, practiceTotal } = this.catalog;
    const { scrollTop, scrollHeight, clientHeight } = this.screen;
    const nearEnd = scrollTop + 2 * clientHeight >= scrollHeight;
    if (nearEnd && practice.length < practiceTotal) this.catalog.wantPractice(practice.length);
  }
}
