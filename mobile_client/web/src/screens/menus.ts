import type { LevelSummary } from "../../../shared_web/generated/match3/v1/api_pb.js";
import type { Mode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { applyPageTheme, findTheme, keepTheme, loadTheme, mainTheme } from "../../../shared_web/src/board/theme.js";
import { game } from "../../../shared_web/src/game.js";
import { type LevelList, modeOfList, modes, specOf } from "../../../shared_web/src/modes.js";
import type { Settings } from "../../../shared_web/src/settings.js";
import { count } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { icon, make } from "../../../shared_web/src/ui/page.js";
import { type Action, closeSheet, isSheetOpen, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { titleOf } from "../../../shared_web/src/ui/wording.js";
import { withDeferred } from "../defer.js";
import { type Catalog, isAtGate, type Step } from "../net/catalog.js";
import type { Seat } from "../net/seat.js";
import type { Sound } from "../sound.js";
import { drawPieces, showHome, type Tile } from "./home.js";
import { showIntro } from "./intro.js";
import type { LevelMap } from "./map.js";
import type { MenuPlace, Place } from "./place.js";
import type { PracticeList } from "./practice.js";
import { maxStars } from "./stars.js";

/** The screens between games: home, the level map and practice. */
export class Menus {
  private map: LevelMap | undefined;
  private practice: PracticeList | undefined;
  private theme = mainTheme;
  /** The menu on show. There is none during a game, or on an online screen. */
  private place: MenuPlace | undefined;
  private inGame = false;
  private unread = 0;

  constructor(
    private readonly catalog: Catalog,
    private readonly seat: Seat,
    private readonly settings: Settings,
    private readonly sound: Sound,
    private readonly go: (place: Place) => void,
    private readonly introduceMode: (mode: Mode) => void,
  ) {
    settings.follow(() => void this.applyTheme());
    for (const gear of document.querySelectorAll<HTMLElement>(".settings, #me")) gear.hidden = false;
  }

  enter(place: Place): void {
    this.inGame = place.screen === "game";
    this.place = place.screen === "game" || place.screen === "panel" ? undefined : place;
    if (!this.inGame) applyPageTheme(this.theme);
    // The map has the music of the player's chapter.
    if (!this.inGame && place.screen !== "map") this.sound.follow(this.theme);
    if (place.screen === "practice") this.catalog.wantPractice(0);
    this.refresh();
  }

  refresh(): void {
    const { place } = this;
    if (!place || !this.catalog.loaded) return;
    // The server may have been set otherwise since the player came here.
    if (place.screen !== "home" && !this.offers(modeOfList(place.screen))) return this.go({ screen: "home" });
    this.showTotal();
    if (place.screen === "home") this.showHome();
    else if (place.screen === "practice") this.showPractice(place);
    else this.showMap(place);
  }

  showUnread(unread: number): void {
    this.unread = unread;
    if (this.place?.screen === "home") this.refresh();
  }

  /** Loads the chosen theme. Each new link calls this too, as the theme may have been out of reach. */
  async applyTheme(): Promise<void> {
    const name = this.settings.chosen.theme;
    const theme = await loadTheme(name, () => void this.applyTheme());
    if (name !== this.settings.chosen.theme) return;
    drawPieces(theme);
    this.practice?.clear();
    if (theme !== this.theme) {
      keepTheme(theme);
      this.theme = theme;
      if (!this.inGame) applyPageTheme(theme);
      if (!this.inGame) this.sound.follow(theme);
    }
    this.refresh();
  }

  /** Whether the player may start games of the mode, and the game has levels for it. */
  private offers(mode: Mode): boolean {
    const { levelList } = specOf(mode);
    const levels = { map: this.catalog.total, practice: this.catalog.practiceTotal };
    return this.seat.mayStart(mode) && (!levelList || levels[levelList] > 0);
  }

  private showTotal(): void {
    const { total: levels, stars } = this.catalog;
    for (const total of document.querySelectorAll<HTMLElement>(".total")) {
      total.hidden = levels === 0;
      // Stars outlast the levels that they were earned on.
      const most = Math.max(stars, maxStars * levels);
      total.replaceChildren(icon("star"), make("bdi", "", count(stars), make("small", "", ` / ${count(most)}`)));
      total.setAttribute("role", "img");
      total.setAttribute("aria-label", t("stars.earned", { earned: stars, count: most }));
    }
  }

  private showHome(): void {
    const { catalog, seat } = this;
    const tiles: Tile[] = [];
    if (seat.unfinished.size > 0) tiles.push({ icon: "play", label: t("action.continue"), run: () => this.resume() });
    // With several, the player chooses among them by their levels.
    for (const { mode, level } of seat.unfinished.size > 1 ? seat.unfinished.values() : []) {
      if (specOf(mode).unlocksLevels) catalog.find(level);
      else if (specOf(mode).levelList) catalog.findSummary(level);
    }
    const offered = modes.filter((mode) => this.offers(mode));
    for (const mode of offered) {
      const { name, look, tile, levelList } = specOf(mode);
      const run = (): void => (levelList ? this.go({ screen: levelList }) : this.introduceMode(mode));
      tiles.push({ icon: tile.icon ?? look, label: tile.label ? t(tile.label) : name, run });
    }
    tiles.push({ icon: "eye", label: t("watch.title"), run: () => this.go({ screen: "panel", page: "live" }) });
    tiles.push({ icon: "podium", label: t("ranks.title"), run: () => this.go({ screen: "panel", page: "ranks" }) });
    if (game.hasCompetitions) {
      tiles.push({ icon: "trophy", label: t("events.title"), run: () => this.go({ screen: "panel", page: "events" }) });
    }
    if (game.hasFriends || game.hasChallenges) {
      const page = game.hasFriends ? "friends" : "challenges";
      tiles.push({ icon: "friends", label: t("friends.title"), run: () => this.go({ screen: "panel", page }) });
    }
    if (game.hasInbox) {
      const run = (): void => this.go({ screen: "panel", page: "inbox" });
      tiles.push({ icon: "inbox", label: t("inbox.title"), waiting: this.unread, run });
    }
    const current = this.offers(modeOfList("map")) ? catalog.current : undefined;
    const play = current && { level: t("game.level", { number: current.number }), run: (): void => this.playOn() };
    showHome({ play, tiles, note: offered.length > 0 ? "" : t("home.noStarts") });
  }

  private playOn(): void {
    const { current } = this.catalog;
    if (current && isAtGate(current)) this.go({ screen: "map", next: current.number });
    else if (current) void this.introduce(current.level, current);
  }

  private showMap(place: MenuPlace): void {
    const name = this.settings.chosen.theme || this.catalog.current?.chapter.theme;
    void findTheme(name).then((theme) => place === this.place && this.sound.follow(theme));
    withDeferred(({ LevelMap }) => {
      if (place !== this.place) return;
      this.map ??= new LevelMap(this.catalog, {
        choose: (step): void => void this.introduce(step.level, step),
        isUnfinished: ({ level }): boolean => this.isUnfinished("map", level),
      });
      this.map.show(place);
    });
  }

  private showPractice(place: MenuPlace): void {
    withDeferred(({ PracticeList }) => {
      if (place !== this.place) return;
      this.practice ??= new PracticeList(this.catalog, {
        choose: (level): void => void this.introduce(level),
        isUnfinished: (level): boolean => this.isUnfinished("practice", level),
      });
      this.practice.show(this.theme);
    });
  }

  private isUnfinished(list: LevelList, { id }: LevelSummary): boolean {
    return this.seat.unfinishedGame({ mode: modeOfList(list), level: id }) !== undefined;
  }

  private async introduce(level: LevelSummary, step?: Step): Promise<void> {
    const { place } = this;
    const theme = await loadTheme(this.settings.chosen.theme || level.theme);
    if (place !== this.place || isSheetOpen()) return;
    const list = step ? "map" : "practice";
    const play = (): void => this.go({ screen: "game", choice: { mode: modeOfList(list), level: level.id } });
    showIntro({ level, step, theme, unfinished: this.isUnfinished(list, level), play });
  }

  private resume(): void {
    const actions = [...this.seat.unfinished].map(([id, { mode, level }]): Action => {
      const known = this.catalog.summary(level);
      const number = specOf(mode).unlocksLevels ? this.catalog.step(level)?.number : undefined;
      const kind = number === undefined ? specOf(mode).name : t("game.level", { number });
      const label = specOf(mode).levelList
        ? t("home.gameOnLevel", { kind, level: known ? titleOf(known) : level })
        : kind;
      return { label, look: "plain", run: () => this.go({ screen: "game", id }) };
    });
    if (actions.length === 1) actions[0]?.run();
    else showSheet({ look: "list", title: t("home.yourGames"), actions, dismiss: closeSheet });
  }
}
