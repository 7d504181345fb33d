import type { Mode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { jewel } from "../../../shared_web/src/board/icons.js";
import { defaultTheme, applyPageTheme, keepTheme, loadTheme } from "../../../shared_web/src/board/theme.js";
import { modeOfList, modes, specOf } from "../../../shared_web/src/modes.js";
import type { Settings } from "../../../shared_web/src/settings.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, element, icon, make, renew } from "../../../shared_web/src/ui/page.js";
import { type Action, closeSheet, isSheetOpen, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeTask, titleOf } from "../../../shared_web/src/ui/wording.js";
import type { Catalog } from "../net/catalog.js";
import type { Choice } from "../net/lobby.js";
import type { Seat } from "../net/seat.js";
import { drawLogo, showHome, type Tile } from "./home.js";
import { showIntro } from "./intro.js";
import { LevelMap } from "./map.js";
import type { MenuPlace, Place } from "./place.js";
import { maxStars } from "./stars.js";

/** The screens between games: home, the level map and practice. */
export class Menus {
  private readonly map = new LevelMap((id) => void this.introduce(id));
  private theme = defaultTheme;
  /** The menu on show. There is none during a game, or on an online screen. */
  private place: MenuPlace | undefined;
  /** Whether the map has had its levels since the player came to it. */
  private arrived = false;

  constructor(
    private readonly catalog: Catalog,
    private readonly seat: Seat,
    private readonly settings: Settings,
    private readonly go: (place: Place) => void,
    private readonly introduceMode: (mode: Mode) => void,
  ) {
    settings.follow(() => void this.applyTheme());
    for (const gear of document.querySelectorAll<HTMLElement>(".settings, #me")) gear.hidden = false;
  }

  enter(place: Place): void {
    this.place = place.screen === "game" || place.screen === "panel" ? undefined : place;
    this.arrived = false;
    if (place.screen !== "game") applyPageTheme(this.theme);
    if (place.screen === "practice") void this.catalog.refreshAll();
    this.refresh();
  }

  refresh(): void {
    const { place } = this;
    if (!place || !this.catalog.loaded) return;
    // The server may have been set otherwise since the player came here.
    if (place.screen !== "home" && !this.seat.mayStart(modeOfList(place.screen))) return this.go({ screen: "home" });
    this.showTotal();
    if (place.screen === "home") this.showHome();
    else if (place.screen === "practice") this.showPractice();
    else this.showMap(place.after);
  }

  /** Loads the chosen theme. Each new link calls this too, as the theme may have been out of reach. */
  async applyTheme(): Promise<void> {
    const name = this.settings.chosen.theme;
    const theme = await loadTheme(name);
    if (name !== this.settings.chosen.theme || theme === this.theme) return;
    keepTheme(theme);
    this.theme = theme;
    drawLogo(theme);
    element("practice-levels", HTMLElement).replaceChildren();
    if (this.place) applyPageTheme(theme);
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
    const { seat } = this;
    const campaign = seat.mayStart(modeOfList("map")) ? current : undefined;
    const tiles: Tile[] = [];
    if (this.seat.unfinished.size > 0)
      tiles.push({ icon: "play", label: t("action.continue"), run: () => this.resume() });
    const startable = modes.filter((mode) => seat.mayStart(mode));
    for (const mode of startable) {
      const { name, look, tile, levelList, unlocksLevels } = specOf(mode);
      if (unlocksLevels && !current) continue;
      const run = (): void => (levelList ? this.go({ screen: levelList }) : this.introduceMode(mode));
      tiles.push({ icon: tile.icon ?? look, label: tile.label ? t(tile.label) : name, run });
    }
    tiles.push(
      { icon: "eye", label: t("watch.title"), run: () => this.go({ screen: "panel", page: "live" }) },
      { icon: "podium", label: t("ranks.title"), run: () => this.go({ screen: "panel", page: "ranks" }) },
    );
    const play = campaign && {
      level: t("game.level", { number: campaign.number }),
      run: (): void => void this.introduce(campaign.level.id),
    };
    showHome({ play, tiles, note: startable.length > 0 ? "" : t("home.noStarts") });
  }

  private showMap(after: string | undefined): void {
    const { campaign, current } = this.catalog;
    this.map.show(campaign, current, ({ level }) => this.isUnfinished({ mode: modeOfList("map"), level: level.id }));
    if (this.arrived) return;
    const next = after === undefined ? undefined : campaign[this.catalog.step(after)?.number ?? -1];
    const visited = next ?? current;
    // The win that unlocks it may not be in the catalog yet.
    this.arrived = next?.unlocked ?? true;
    if (visited) this.map.visit(visited);
    if (next?.unlocked) void this.introduce(next.level.id);
  }

  private showPractice(): void {
    const cards = this.catalog.others.map((level, i) => {
      const about = make("span", "about", make("b", "", titleOf(level)), " ", describeTask(level));
      const unfinished = this.isUnfinished({ mode: modeOfList("practice"), level: level.id });
      const verb = make("span", "verb", unfinished ? t("action.continue") : t("action.play"));
      const card = button("list-card", () => void this.introduce(level.id), jewel(this.theme, i), about, " ", verb);
      card.value = level.id;
      return make("li", "", card);
    });
    renew(element("practice-levels", HTMLElement), cards);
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
    const choice = { mode: modeOfList(step ? "map" : "practice"), level: level.id };
    const play = (): void => this.go({ screen: "game", choice });
    showIntro({ level, step, theme, unfinished: this.isUnfinished(choice), play });
  }

  private resume(): void {
    const actions = [...this.seat.unfinished].map(([id, { mode, level }]): Action => {
      const known = this.catalog.level(level);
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
