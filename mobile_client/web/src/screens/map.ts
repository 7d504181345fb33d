import type { Chapter } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { findTheme } from "../../../shared_web/src/board/theme.js";
import type { Scenery } from "../../../shared_web/src/board/theme_file.js";
import { count, figure } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, element, icon, make } from "../../../shared_web/src/ui/page.js";
import { closeSheet, isSheetOpen, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { titleOf } from "../../../shared_web/src/ui/wording.js";
import { type Catalog, isAtGate, type Step } from "../net/catalog.js";
import { MapFriends } from "../social/map_friends.js";
import { Landscape, type Region } from "./landscape.js";
import type { MenuPlace } from "./place.js";
import { Road, type Span } from "./road.js";
import { Shelf } from "./shelf.js";
import { maxStars, starRow } from "./stars.js";

// What is fetched and drawn reaches at least this many levels beyond the screen, and moves on by as many at a time.
const reserve = 5;

export interface MapListener {
  choose(step: Step): void;
  isUnfinished(step: Step): boolean;
}

function litStar(): SVGElement {
  const star = icon("star");
  star.classList.add("lit");
  return star;
}

function starsOf(have: number, of: number): Node[] {
  return [litStar(), make("bdi", "", `${count(have)} / ${count(of)}`)];
}

/** The campaign, as stops on a road that climbs the screen. It holds only those that are on the screen, or nearly. */
export class LevelMap {
  private readonly trail = element("trail", HTMLElement);
  private readonly list = element("campaign", HTMLElement);
  private readonly stops = new Shelf(this.list);
  private readonly sceneries = new Map<string, Scenery | undefined>();
  private readonly friends: MapFriends;
  private road = new Road(0);
  private landscape: Landscape | undefined;
  private shown: Span = { from: 0, to: 0 };
  /** The level that the keyboard goes to once it has come. */
  private awaited: number | undefined;
  private visit: MenuPlace | undefined;
  /** The level that the player is being led to, until they have been told of it. */
  private next: number | undefined;

  constructor(
    private readonly catalog: Catalog,
    private readonly listener: MapListener,
  ) {
    this.friends = new MapFriends(catalog.token);
    this.trail.addEventListener("scroll", () => this.spanToShow().from !== this.shown.from && this.draw());
    new ResizeObserver(() => this.draw()).observe(this.trail);
  }

  /** A new visit opens at its next level, or else at the player's place. */
  show(visit: MenuPlace): void {
    const { catalog } = this;
    if (catalog.total !== this.road.levels || !this.landscape) {
      this.road = new Road(catalog.total);
      this.landscape = new Landscape(element("land", HTMLElement), this.road);
      this.trail.style.setProperty("--length", `${this.road.height}px`);
    }
    if (visit !== this.visit) {
      this.visit = visit;
      this.next = visit.next;
      void this.friends.fetch().then((any) => any && this.draw());
      this.awaited = visit.next ?? catalog.currentNumber;
      this.trail.scrollTop = this.road.y(this.awaited) - this.trail.clientHeight / 2;
    }
    this.draw();
    // The win that unlocks it may not be in the catalog yet.
    const next = this.next && catalog.isFresh(this.next) && catalog.at(this.next);
    if (!next || !(next.unlocked || isAtGate(next))) return;
    this.next = undefined;
    if (next.unlocked) this.listener.choose(next);
    else this.explainGate(next.chapter);
  }

  private explainGate({ name, gate }: Chapter): void {
    if (isSheetOpen()) return;
    const { stars } = this.catalog;
    showSheet({
      look: "gate",
      title: t("map.gateTitle"),
      body: [make("div", "", make("h3", "", name), make("p", "toll", ...starsOf(stars, gate)))],
      text: t("map.gateText", { count: gate - stars }),
      actions: [{ label: t("action.ok"), run: closeSheet }],
      dismiss: closeSheet,
    });
  }

  private spanToShow(): Span {
    const { road, trail } = this;
    const lowest = road.placeAt(trail.scrollTop + trail.clientHeight);
    const from = (Math.floor(lowest / reserve) - 1) * reserve;
    return { from, to: from + Math.ceil(road.placeAt(0) - road.placeAt(trail.clientHeight)) + 3 * reserve };
  }

  private draw(): void {
    const { catalog, road, trail } = this;
    // A hidden map has no size.
    if (trail.clientHeight === 0) return;
    const shown = (this.shown = this.spanToShow());
    const [first, last] = [Math.max(1, shown.from), Math.min(road.levels, shown.to)];
    catalog.want(first, last);
    const steps = Array.from({ length: last - first + 1 }, (_, i) => catalog.at(first + i) ?? []).flat();
    this.list.setAttribute("aria-busy", String(steps.length <= last - first));

    const chapters = new Map(steps.map(({ chapter }) => [chapter.number, chapter]));
    const regions = [...chapters.values()].flatMap((chapter): Region[] => {
      const scenery = this.sceneryOf(chapter);
      return scenery ? [{ chapter, scenery }] : [];
    });
    const inside = { from: Math.max(shown.from, road.span.from), to: Math.min(shown.to, road.span.to) };
    this.landscape?.draw(regions, inside, trail.clientWidth);

    const focused = this.list.querySelector<HTMLButtonElement>(".stop:focus")?.value;
    this.stops.show(
      steps.map((step) => {
        const item = this.item(step);
        return [item.outerHTML, (): HTMLElement => item];
      }),
    );
    const wanted = catalog.at(this.awaited ?? 0)?.level.id ?? focused;
    const stop = [...this.list.querySelectorAll<HTMLButtonElement>(".stop")].find(({ value }) => value === wanted);
    if (!stop) return;
    this.awaited = undefined;
    stop.focus({ preventScroll: true });
  }

  private sceneryOf({ theme: name }: Chapter): Scenery | undefined {
    if (!this.sceneries.has(name)) {
      this.sceneries.set(name, undefined);
      void findTheme(name).then(({ map }) => {
        this.sceneries.set(name, map);
        this.draw();
      });
    }
    return this.sceneries.get(name);
  }

  private item(step: Step): HTMLElement {
    const { road } = this;
    const { number, chapter } = step;
    const place = road.placeOf(number, chapter);
    const stop = this.stop(step);
    stop.style.left = `${Math.round(road.x(place))}px`;
    const item = make("li", "", stop, ...this.friends.markers(number, Math.round(road.x(place))));
    const unfinished = this.listener.isUnfinished(step);
    if (unfinished || (stop.hasAttribute("aria-current") && !step.won)) {
      const pin = item.appendChild(make("span", "pin", unfinished ? t("action.continue") : t("action.play")));
      pin.style.left = stop.style.left;
      pin.setAttribute("aria-hidden", "true");
    }
    item.style.top = `${road.y(place)}px`;
    item.setAttribute("aria-posinset", String(number));
    item.setAttribute("aria-setsize", String(road.levels));
    if (number === chapter.first) {
      const sign = this.sign(chapter);
      sign.style.top = `${road.y(road.startOf(chapter)) - road.y(place)}px`;
      item.prepend(sign);
    }
    return item;
  }

  private sign(chapter: Chapter): HTMLElement {
    const { number, name, open, gate, stars } = chapter;
    const title = make("span", "title", make("small", "", t("map.chapter", { number })), " ", make("bdi", "", name));
    if (open) {
      const most = maxStars * chapter.count;
      const tally = make("span", "tally", ...starsOf(stars, most));
      tally.setAttribute("role", "img");
      tally.setAttribute("aria-label", t("stars.earned", { earned: stars, count: most }));
      return make("h2", "sign", title, " ", tally);
    }
    const toll = make("span", "tally", litStar(), figure(count(gate)));
    toll.setAttribute("role", "img");
    toll.setAttribute("aria-label", t("map.gate", { count: gate }));
    const closed = button("", () => this.explainGate(chapter), icon("lock"), title, " ", toll);
    return make("h2", "sign closed", closed);
  }

  private stop(step: Step): HTMLElement {
    const { number, level, unlocked, won, stars } = step;
    const [current, unfinished] = [number === this.catalog.currentNumber, this.listener.isUnfinished(step)];
    const choose = (): void => this.listener.choose(this.catalog.at(number) ?? step);
    const stop = button(won ? "stop passed" : "stop", choose, count(number));
    stop.value = level.id;
    stop.dataset.digits = String(String(number).length);
    stop.disabled = !unlocked;
    if (won) stop.append(starRow(stars));
    if (!unlocked) stop.append(icon("lock"));
    if (current && unlocked) stop.setAttribute("aria-current", "step");
    const earned = t("stars.earned", { earned: stars, count: maxStars });
    const state = won ? earned : unlocked ? t("map.open") : t("map.locked");
    const values = { number, title: titleOf(level), state };
    stop.setAttribute("aria-label", unfinished ? t("map.unfinishedLevel", values) : t("map.level", values));
    return stop;
  }
}
