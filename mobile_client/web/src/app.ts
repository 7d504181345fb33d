import type { LevelSummary } from "../../shared_web/generated/match3/v1/api_pb.js";
import { type Error as Failure, ErrorCode, type Mode, Verdict } from "../../shared_web/generated/match3/v1/game_pb.js";
import { CloseCode, type Snapshot } from "../../shared_web/generated/match3/v1/play_pb.js";
import { Client, EventKind, type Standing } from "../../shared_web/src/core/client.js";
import type { Core } from "../../shared_web/src/core/module.js";
import { game } from "../../shared_web/src/game.js";
import { modeOfList, specOf } from "../../shared_web/src/modes.js";
import { failedWith, newRequestKey, request, type RequestFailed, signed } from "../../shared_web/src/net/api.js";
import { recall, recallPlace, savePlace } from "../../shared_web/src/saved.js";
import type { Settings } from "../../shared_web/src/settings.js";
import { language, languages } from "../../shared_web/src/text/language.js";
import { t, withMessages } from "../../shared_web/src/text/messages.js";
import { onClick } from "../../shared_web/src/ui/page.js";
import { closeSheet, dismissSheet, isSheetOpen, showMessage } from "../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../shared_web/src/ui/wording.js";
import { type Account, backUp } from "./account.js";
import { importFailed, withDeferred } from "./defer.js";
import { Deploys } from "./deploys.js";
import type { Entry } from "./entry.js";
import { Catalog } from "./net/catalog.js";
import { fetchLevels } from "./net/level_texts.js";
import { Seat } from "./net/seat.js";
import { watchLevel } from "./net/watch.js";
import type { Online } from "./online/online.js";
import { BackGesture } from "./screens/back.js";
import { GameScreen } from "./screens/game.js";
import { Menus } from "./screens/menus.js";
import { showLinkNotice, showProblem } from "./screens/notices.js";
import { showGivenUp, showPause } from "./screens/pause.js";
import { type Place, showScreen } from "./screens/place.js";
import { showSettings } from "./screens/settings.js";
import type { Sound } from "./sound.js";
import { Stops } from "./stops.js";
import { loadWallet, wallet, walletContext } from "./wallet/lazy.js";

/** Leads the player from screen to screen. */
export class App {
  private readonly seat: Seat;
  private readonly catalog: Catalog;
  private readonly game: GameScreen;
  private readonly menus: Menus;
  private readonly stops: Stops;
  private readonly deploys = new Deploys<Place>();
  private readonly back = new BackGesture(() => this.goBack());
  private readonly client: Client;
  private online: Online | undefined;
  private onlineLoad: Promise<Online> | undefined;
  private place: Place = { screen: "home" };
  /** A link outlasts the token that opened it, so a game in play may go on after the API has refused it. */
  private refusal: RequestFailed | undefined;
  /** A stop kept the player out of the place. */
  private barred = false;
  private backedUp = false;
  private levelsAhead = false;

  constructor(
    core: Core,
    private readonly account: Account,
    private readonly settings: Settings,
    private readonly sound: Sound,
  ) {
    const client = (this.client = new Client(core, account.token));
    this.seat = new Seat(client, account.token, {
      linked: (online): void => this.linked(online),
      stopped: (code, cause): void => this.stopped(code, cause),
      failed: (title, failure): void => this.fail(title, failure),
      seated: (snapshot): void => this.seated(snapshot),
      lobby: (news): void => {
        const invited = news.case === "invitation" || news.case === "inboxChanged";
        if (this.onlineLoad || invited || news.case === "standings") {
          this.withOnline((online) => online.hear(news), invited);
        }
      },
      news: (event): void => {
        if (event.kind === EventKind.GameOver) this.catalog.refresh();
        this.game.hear(event);
        wallet?.hear(event);
        if (event.kind === EventKind.Accepted) this.wantWallet();
      },
    });
    this.stops = new Stops(account, this.seat);
    this.catalog = new Catalog(account.token, {
      changed: (): void => this.levelsChanged(),
      failed: (failure): void => this.levelsFailed(failure),
    });
    this.game = new GameScreen(client, account.token, settings, sound, {
      input: (): void => this.seat.flush(),
      drawn: (frame): void => this.online?.drawn(frame),
      declined: (): void => this.seat.resign(),
      ended: (snapshot, standing): void => this.showResult(snapshot, standing),
    });
    Object.assign(walletContext, { token: account.token, client, game: this.game, sound });
    const introduce = (mode: Mode): void => this.withOnline((online) => online.introduce(mode));
    this.menus = new Menus(this.catalog, this.seat, settings, sound, (place) => this.go(place), introduce);
    onClick("#me", () => this.go({ screen: "panel", page: "profile" }));
    onClick("#menu, .back", () => this.goBack());
    onClick(".settings", () => this.showSettings());
  }

  start({ game: gameId, room, friend, challenge, level, watch }: Entry): void {
    showLinkNotice(t("link.connecting"));
    this.seat.connect();
    // A new guest's token is sure to be good, so the levels can come in the same round trip as the welcome.
    this.levelsAhead = this.account.isNew === true;
    if (this.levelsAhead) this.catalog.refresh();
    const handedOver = this.deploys.takePlace() ?? recallPlace<Place>();
    const saved = recall("game");
    if (gameId !== undefined) return this.go({ screen: "game", id: gameId });
    if (room !== undefined) return this.go({ screen: "panel", page: "room", key: newRequestKey(), code: room });
    if (friend) return this.go({ screen: "panel", page: "friends", code: friend });
    if (challenge) return this.go({ screen: "panel", page: "challenge", id: challenge });
    if (level === undefined) {
      return this.go(handedOver ?? (saved === undefined ? { screen: "home" } : { screen: "game", id: saved }));
    }
    const choice = { mode: modeOfList("practice"), level };
    if (!watch) return this.go({ screen: "game", choice });
    void watchLevel(level, {
      ready: (afresh): void => this.go({ screen: "game", choice, afresh }),
      problem: showProblem,
    });
  }

  /** Every change of screen is between games, and so is the moment for what would have spoiled one. */
  private go(place: Place): void {
    this.online?.leave();
    this.seat.leave();
    if (this.deploys.reloadIfDue(place)) return;
    closeSheet();
    this.place = place;
    // A game that has been joined is remembered for longer, by the seat.
    const unseated = place.screen === "panel" || ("id" in place && (place.watch ?? place.readyBy) !== undefined);
    savePlace(unseated ? place : undefined);
    this.game.clear();
    wallet?.leaveGame();
    this.back.catchWhile(place.screen !== "home");
    showScreen(place.screen);
    this.barred = this.stops.active || this.refusal !== undefined;
    if (this.stops.active) return this.stops.show();
    if (this.refusal) return this.stopped(CloseCode.UNAUTHENTICATED, this.refusal.detail);
    this.menus.enter(place);
    if (unseated || "rivals" in place) return this.withOnline((online) => online.enter(place));
    if (place.screen !== "game") return;
    if ("id" in place) this.seat.join(place.id);
    else this.seat.play(place.choice, place.afresh);
  }

  /** The online screens are no part of the first load. Unless `anywhere`, `act` is dropped if the player moves on. */
  private withOnline(act: (online: Online) => void, anywhere = false): void {
    const { account, client, seat, sound, place } = this;
    this.onlineLoad ??= withMessages(import("./online/online.js")).then(async ({ loadOnline }) => {
      const go = (next: Place): void => this.go(next);
      const actions = {
        go,
        place: (): Place => this.place,
        currentLevel: (): number => this.catalog.currentNumber,
        refreshMenus: (): void => this.menus.refresh(),
        showUnread: (unread: number): void => this.menus.showUnread(unread),
        showSettings: (): void => this.showSettings(),
        resume: (): void => this.game.resume(),
      };
      return (this.online = await loadOnline({ account, client, seat, sound, ...actions }));
    });
    this.onlineLoad
      .then((online) => (anywhere || place === this.place) && act(online), importFailed)
      .catch(reportError);
  }

  private wantWallet(): void {
    if (game.hasItems) loadWallet().catch(console.warn);
  }

  private seated(snapshot: Snapshot): void {
    if (specOf(snapshot.mode).unlocksLevels) this.catalog.find(snapshot.level);
    if (language !== languages[0]) this.translate(snapshot);
    this.game.show(snapshot, this.numberOf(snapshot));
    wallet?.seated();
    const isTry = this.seat.unfinished.get(snapshot.gameId)?.competition;
    if (isTry || !specOf(snapshot.mode).levelList) this.withOnline((online) => online.seated(snapshot));
  }

  private translate(snapshot: Snapshot): void {
    const reword = (level: LevelSummary | undefined): void => level && this.game.reword(snapshot, level);
    const known = this.catalog.summary(snapshot.level);
    if (known) reword(known);
    else fetchLevels([snapshot.level]).then((levels) => reword(levels.get(snapshot.level)), console.warn);
  }

  private goBack(): void {
    const { snapshot } = this.game;
    if (isSheetOpen()) return dismissSheet();
    this.game.putBoosterAway();
    if (this.online?.goBack()) return;
    if (!snapshot) return this.go({ screen: "home" });
    const leave = (): void => this.go(this.online?.exit ?? this.listFor(snapshot));
    showPause(snapshot, {
      resume: (): void => this.game.resume(),
      goals: (): void => this.game.showGoals(),
      settings: (): void => this.showSettings(),
      leave,
      stake: this.online?.stake ?? wallet?.game?.stake,
      giveUp: (): void => {
        this.seat.resign();
        if (!this.seat.online) showGivenUp(leave);
      },
    });
  }

  private linked(online: boolean): void {
    showLinkNotice(online ? "" : t("link.reconnecting"));
    if (!online) return;
    this.refusal = undefined;
    if (this.stops.end()) this.resume();
    // If it fails, the next link tries again.
    if (!this.backedUp) backUp(this.account).then(() => (this.backedUp = true), console.warn);
    void this.menus.applyTheme();
    this.menus.refresh();
    this.online?.linked();
    void wallet?.purse.refresh(true);
    // Where play is free, a newcomer has no use for it before their first move.
    if (game.hasCost ?? !this.account.isNew) this.wantWallet();
    if (recall("online") ?? this.seat.welcome?.unfinished.some(({ mode }) => specOf(mode).rivals)) {
      this.withOnline((online) => online.findPlace(), true);
    }
    // Nothing can have come for a guest who has only just been made.
    if (game.hasInbox && !this.levelsAhead) this.countUnread().catch(console.warn);
    if (!this.levelsAhead) this.catalog.refresh();
    this.levelsAhead = false;
    void this.deploys.check().then((due) => {
      const { screen } = this.place;
      if (due && screen !== "game" && screen !== "panel" && !isSheetOpen()) this.go({ screen });
    });
  }

  /** It is read as plain JSON, which keeps the inbox's schema out of the first load. */
  private async countUnread(): Promise<void> {
    const inbox = await request("inbox", signed(this.account.token));
    this.menus.showUnread((JSON.parse(await inbox.text()) as { unread?: number }).unread ?? 0);
  }

  private levelsChanged(): void {
    // Only the welcome says which modes to offer.
    if (!this.seat.welcome) return;
    if (this.seat.online) showLinkNotice("");
    this.menus.refresh();
    if (this.game.snapshot) this.game.number(this.numberOf(this.game.snapshot));
  }

  private levelsFailed(failure: unknown): void {
    this.levelsAhead = false;
    if (failedWith(failure, ErrorCode.UNAUTHENTICATED)) {
      this.refusal = failure;
      if (this.place.screen !== "game" && !this.stops.active) this.stopped(CloseCode.UNAUTHENTICATED, failure.detail);
    } else if (this.seat.online && !this.catalog.loaded) {
      showLinkNotice(describeFailure(failure));
    }
  }

  /** The server has this page back. A game in play is joined again by the core, but one that has ended is not. */
  private resume(): void {
    const { place } = this;
    if (this.barred) return this.go(place);
    if (!this.client.standing()?.ending) return;
    this.go({ screen: "game", id: this.seat.joined, watch: "watch" in place ? place.watch : undefined });
  }

  private stopped(code: CloseCode, cause: Failure | undefined): void {
    this.game.halt();
    this.stops.begin(code, cause);
    // The game cannot go on with this client, so there is nothing to wait for.
    if (code === CloseCode.UNSUPPORTED) void this.deploys.check().then(() => this.deploys.reloadIfDue(this.place));
  }

  private fail(title: string, failure: RequestFailed): void {
    if ([ErrorCode.STALE, ErrorCode.BUSY, ErrorCode.GAME_VOID].includes(failure.code)) {
      return this.withOnline((online) => online.refused(title, failure, this.game.snapshot !== undefined));
    }
    const wanted = this.place;
    this.go({ screen: "home" });
    if (isSheetOpen() || this.barred) return;
    const item = failure.detail?.item;
    if (item) return void loadWallet().then((screens) => screens.refused(item, () => this.go(wanted)), importFailed);
    if (failure.code !== ErrorCode.RATE_LIMITED) return showMessage(title, describeFailure(failure));
    withDeferred(({ showTooManyStarts }) => showTooManyStarts(failure, () => this.go(wanted)));
  }

  private numberOf({ mode, level }: Snapshot): number | undefined {
    return specOf(mode).unlocksLevels ? this.catalog.step(level)?.number : undefined;
  }

  private listFor({ mode }: Snapshot): Place {
    return { screen: this.seat.mayStart(mode) ? (specOf(mode).levelList ?? "home") : "home" };
  }

  private showSettings(): void {
    showSettings(this.settings, this.seat.welcome?.playerId, () => this.game.resume());
  }

  private showResult(snapshot: Snapshot, standing: Standing): void {
    const { mode, level } = snapshot;
    const mayStart = this.seat.mayStart(mode);
    const { levelList, unlocksLevels = false } = specOf(mode);
    if (!levelList || this.online?.exit) return this.withOnline((online) => online.ended(snapshot, standing));
    const number = this.numberOf(snapshot);
    const last = number === this.catalog.total;
    const hasNext = mayStart && unlocksLevels && !last && standing.ending?.verdict === Verdict.WON;
    // A backend may make a game of any level, also one that the player has not reached.
    const isOpen = !unlocksLevels || this.catalog.step(level)?.unlocked;
    const options = {
      token: this.account.token,
      theme: this.game.theme,
      sound: this.sound,
      last,
      next: hasNext ? (): void => this.go({ screen: "map", next: number && number + 1 }) : undefined,
      again: mayStart && isOpen ? (): void => this.go({ screen: "game", choice: { mode, level } }) : undefined,
      leave: (): void => this.go(this.listFor(snapshot)),
    };
    withDeferred(({ showResult }) => snapshot === this.game.snapshot && showResult(snapshot, standing, options));
  }
}
