import { Mode } from "../../generated/match3/v1/game_pb.js";
import { defaultTheme, dressPage, loadTheme } from "../board/theme.js";
import type { Catalog } from "../net/catalog.js";
import type { Choice } from "../net/lobby.js";
import type { Seat } from "../net/seat.js";
import type { Settings } from "../settings.js";
import { drawLogo, jewel, showHome, type Tile } from "./home.js";
import { showIntro } from "./intro.js";
import { LevelMap } from "./map.js";
import { button, element, icon, make, renew } from "./page.js";
import type { MenuPlace, Place } from "./place.js";
import { type Action, closeSheet, isSheetOpen, showSheet } from "./sheet.js";
import { maxStars } from "./stars.js";
import { describeTask, noStarts, titleOf } from "./wording.js";

/** The screens between games: home, the level map and practice. */
export class Menus {
  private readonly map = new LevelMap((id) => void this.introduce(id));
  private theme = defaultTheme;
  /** Absent during a game. */
  private place: MenuPlace | undefined;
  /** Whether the place has had its levels since the player came to it. */
  private arrived = false;

  constructor(
    private readonly catalog: Catalog,
    private readonly seat: Seat,
    private readonly settings: Settings,
    private readonly go: (place: Place) => void,
  ) {
    settings.follow(() => void this.dress());
    for (const gear of document.querySelectorAll<HTMLElement>(".settings")) gear.hidden = false;
  }

  /** Where a studio's backend makes all games, nothing here may offer to start one. */
  get mayStart(): boolean {
    return !this.seat.welcome?.startsSwitchedOff;
  }

  enter(place: MenuPlace | undefined): void {
    this.place = place;
    this.arrived = false;
    if (place) dressPage(this.theme);
    if (place?.screen === "practice") void this.catalog.refreshAll();
    this.refresh();
  }

  refresh(): void {
    const { place } = this;
    if (!place || !this.catalog.loaded) return;
    this.showTotal();
    if (place.screen === "home") this.showHome();
    else if (place.screen === "practice") this.showPractice();
    else this.showMap(place.after);
    this.arrived = true;
  }

  private async dress(): Promise<void> {
    const name = this.settings.chosen.theme;
    const theme = await loadTheme(name);
    if (name !== this.settings.chosen.theme || theme === this.theme) return;
    this.theme = theme;
    drawLogo(theme);
    element("drills", HTMLElement).replaceChildren();
    if (this.place) dressPage(theme);
    this.refresh();
  }

  private showTotal(): void {
    const { campaign } = this.catalog;
    const earned = campaign.reduce((sum, { stars }) => sum + stars, 0);
    for (const total of document.querySelectorAll<HTMLElement>(".total")) {
      total.hidden = campaign.length === 0;
      const all = make("small", "", ` / ${maxStars * campaign.length}`, make("span", "unseen", " stars"));
      total.replaceChildren(icon("star"), make("span", "", String(earned), all));
    }
  }

  private showHome(): void {
    const { current } = this.catalog;
    const { mayStart } = this;
    const tiles: Tile[] = [];
    if (this.seat.unfinished.size > 0) tiles.push({ icon: "play", label: "Continue", run: () => this.resume() });
    if (mayStart && current) tiles.push({ icon: "map", label: "Level map", run: () => this.go({ screen: "map" }) });
    if (mayStart) {
      tiles.push({ icon: "endless", label: "Practice", run: () => this.go({ screen: "practice" }) });
    }
    const play = current && {
      level: `Level ${current.number}`,
      run: (): void => void this.introduce(current.level.id),
    };
    showHome({ play: mayStart ? play : undefined, tiles, note: mayStart ? "" : noStarts });
  }

  private showMap(after: string | undefined): void {
    const { campaign, current } = this.catalog;
    this.map.show(campaign, current, ({ level }) => this.isUnfinished({ mode: Mode.CAMPAIGN, level: level.id }));
    if (this.arrived) return;
    const next = after === undefined ? undefined : campaign[this.catalog.step(after)?.number ?? -1];
    const visited = next ?? current;
    if (visited) this.map.visit(visited);
    if (next) void this.introduce(next.level.id);
  }

  private showPractice(): void {
    const cards = this.catalog.others.map((level, i) => {
      const about = make("span", "about", make("b", "", titleOf(level)), " ", describeTask(level));
      const unfinished = this.isUnfinished({ mode: Mode.SOLO, level: level.id });
      const verb = make("span", "verb", unfinished ? "Continue" : "Play");
      const card = button("drill", () => void this.introduce(level.id), jewel(this.theme, i), about, " ", verb);
      card.value = level.id;
      return make("li", "", card);
    });
    renew(element("drills", HTMLElement), cards);
  }

  private isUnfinished(choice: Choice): boolean {
    return this.seat.unfinishedGame(choice) !== undefined;
  }

  private async introduce(id: string): Promise<void> {
    const { place } = this;
    const step = this.catalog.step(id);
    const level = this.catalog.level(id);
    if (!level) return;
    const theme = await loadTheme(this.settings.chosen.theme || level.theme);
    if (place !== this.place || isSheetOpen()) return;
    const choice = { mode: step ? Mode.CAMPAIGN : Mode.SOLO, level: level.id };
    const play = (): void => this.go({ screen: "game", choice });
    showIntro({ level, step, theme, unfinished: this.isUnfinished(choice), play });
  }

  private resume(): void {
    const actions = [...this.seat.unfinished].map(([id, { mode, level }]): Action => {
      const known = this.catalog.level(level);
      const number = mode === Mode.CAMPAIGN ? this.catalog.step(level)?.number : undefined;
      const label = `${number === undefined ? "Practice" : `Level ${number}`}: ${known ? titleOf(known) : level}`;
      return { label, look: "plain", run: () => this.go({ screen: "game", id }) };
    });
    if (actions.length === 1) actions[0]?.run();
    else showSheet({ look: "list", title: "Your games", actions, dismiss: closeSheet });
  }
}
