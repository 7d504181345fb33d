import { EndReason, ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Rival, Standings } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import type { Frame } from "../../../shared_web/src/core/view.js";
import { nounOf, specOf } from "../../../shared_web/src/modes.js";
import { sentences } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, element, make, setText } from "../../../shared_web/src/ui/page.js";
import { mention } from "../../../shared_web/src/ui/people.js";
import { type Action, showMessage, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { asFailure, type LobbyEventKind } from "../net/lobby.js";
import { showGivenUp } from "../screens/pause.js";
import type { GamePlace } from "../screens/place.js";
import { home, type Scene, type Context } from "./context.js";
import { confirm } from "./form.js";
import { DuelHud, RaceHud, type RivalsHud } from "./huds.js";
import { leaveCalledOff } from "./navigation.js";
import { Outcome, type ObservedFacts } from "./outcome.js";
import { Countdown, repeat, status } from "./panel.js";
import { ReadyCheck } from "./ready_check.js";

const remarkMs = 4000;

const screen = element("game", HTMLElement);

/** A race or a duel on the game's screen, from the ready check to the rematch, for a player or a watcher. */
export class Match implements Scene {
  private readonly line = status("", "bubble news");
  private readonly audience = make("small", "audience");
  private readonly answers = make(
    "div",
    "answers",
    button("bold", () => this.wantDraw(true), t("draw.accept")),
    button("plain", () => this.wantDraw(false), t("action.decline")),
  );
  private readonly observed: ObservedFacts = {};
  /** A player's, until the game starts. */
  private readyCheck: ReadyCheck | undefined;
  /** Whether the standings came by the present link, so that the next will follow them with no gap. */
  private current = false;
  private standings: Standings | undefined;
  /** The time that each seat has left to come back. */
  private graces: Countdown[] = [];
  private remark: { text: string; life: Countdown } | undefined;
  private snapshot: Snapshot | undefined;
  private frame: Frame | undefined;
  private hud: RivalsHud | undefined;
  private over = false;
  /** Why the player is out of a race, if this page saw it happen. */
  private forfeit: string | undefined;
  private toldOfForfeit = false;
  private outcome: Outcome | undefined;

  constructor(
    private readonly context: Context,
    private readonly place: GamePlace,
  ) {
    if (place.watch === undefined) this.readyCheck = new ReadyCheck(context, place);
    repeat(() => this.tick());
  }

  /** Enters a game that has not been joined yet. */
  enter(): this {
    const { id, watch } = this.place;
    if (watch !== undefined) this.context.seat.watch(id, watch);
    this.readyCheck?.enter();
    return this;
  }

  linked(): void {
    this.current = false;
    this.readyCheck?.linked();
  }

  hear(news: LobbyEventKind): void {
    if (news.case === "standings") {
      if (news.value.gameId === this.place.id) this.follow(news.value);
    } else if (this.outcome) {
      this.outcome.hear(news);
    } else if (news.case === "refused" && !this.snapshot) {
      if (news.value.code === ErrorCode.GAME_VOID) return this.calledOff();
      this.context.saved.takeGame(this.place.id);
      this.context.go(home);
      showMessage(t("game.notOpened"), describeFailure(asFailure(news.value)));
    } else if (news.case === "refused") {
      this.say(t("draw.refused"));
    }
  }

  seated(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    this.readyCheck?.end();
    this.readyCheck = undefined;
    this.outcome?.seated();
    if (!this.hud) {
      const { client, sound } = this.context;
      this.hud = specOf(snapshot.mode).takesTurns ? new DuelHud(snapshot, client, sound) : new RaceHud(snapshot);
      this.hud.root.setAttribute("aria-label", t("game.standing"));
      screen.classList.add("versus");
      element("stage", HTMLElement).before(this.hud.root);
      element("advice", HTMLElement).after(this.line);
      element("menu", HTMLElement).before(this.audience, this.answers);
      this.context.resume();
      if (!snapshot.watching) this.begin(snapshot.gameId);
    }
    this.hud.show(this.seats, this.frame);
    this.tick();
  }

  drawn(frame: Frame): void {
    this.frame = frame;
    this.hud?.show(this.seats, frame);
    if (frame.settled) this.tick();
  }

  /** The last wave has been seen. The result may still have to wait for its standings. */
  ended(): void {
    this.over = true;
    this.conclude();
  }

  calledOff(): void {
    if (this.readyCheck) this.readyCheck.calledOff();
    else leaveCalledOff(this.context, this.place.id, t("calledOff.text"), false);
  }

  goBack(): void {
    const { go, resume, showSettings } = this.context;
    const { snapshot, seats } = this;
    if (!snapshot) return this.readyCheck ? this.readyCheck.withdraw() : go(home);
    if (snapshot.watching && specOf(snapshot.mode).hidesBoards)
      return go({ screen: "panel", page: "follow", id: snapshot.gameId, mode: snapshot.mode });
    const mine = seats[this.me];
    const actions: Action[] = [
      { label: snapshot.watching ? t("match.keepWatching") : t("pause.keepPlaying"), run: resume },
      { label: t("settings.title"), run: showSettings },
    ];
    if (snapshot.watching) {
      actions.push({ label: t("match.stopWatching"), run: () => go({ screen: "panel", page: "live" }) });
    } else if (mine?.finished) {
      actions.push({ label: t("action.leave"), run: () => go(home) });
    } else {
      const label = mine?.offersDraw ? t("draw.takeBack") : t("draw.offer");
      if (!seats.some(({ person }) => person?.bot))
        actions.push({ label, run: () => this.wantDraw(!mine?.offersDraw) });
      const resign = { label: t("match.resignYes"), run: (): void => this.resign() };
      const cost = this.standings?.rated ? t("match.resignCostRated") : t("match.resignCost");
      actions.push({ label: t("match.resign"), run: () => confirm(t("match.resignTitle"), cost, resign, resume) });
    }
    showSheet({ title: t("game.menu"), text: t("pause.clockRuns"), actions, dismiss: resume });
  }

  leave(): void {
    this.readyCheck?.end();
    this.outcome?.leave();
    screen.classList.remove("versus", "out-of-turn");
    for (const part of [this.hud?.root, this.line, this.audience, this.answers]) part?.remove();
  }

  private get seats(): Rival[] {
    return this.standings?.seats ?? [];
  }

  /** The player's seat, or -1 for a watcher. */
  private get me(): number {
    const id = this.place.watch === undefined ? this.context.seat.welcome?.playerId : undefined;
    return this.seats.findIndex(({ person }) => id !== undefined && person?.playerId === id);
  }

  private begin(id: string): void {
    this.context.saved.game = { id };
    // Without the answer a rematch is offered, and the server says if there is none.
    this.context.api.game(id).then(
      ({ byBackend }) => (this.observed.byBackend = byBackend),
      () => undefined,
    );
  }

  private follow(standings: Standings): void {
    const before = this.seats;
    const { seats, ending } = (this.standings = standings);
    if (this.readyCheck) this.readyCheck.follow(standings, this.me);
    else if (standings.void) this.calledOff();
    if (standings.void) return;
    if (before[this.me]?.offersDraw && !seats[this.me]?.offersDraw && !ending) this.say(t("draw.declined"));
    const wasPlaying = (seat: number): boolean => Boolean(before[seat]?.connected && !before[seat].forfeited);
    const struck = seats.map(({ forfeited }, seat) => this.current && forfeited && wasPlaying(seat));
    if (ending && struck.includes(true)) this.observed.endedByBackend = ending.reason === EndReason.ABANDONED;
    if (struck[this.me]) this.forfeit ??= t("match.endedByOrganizer", { mode: nounOf(standings.mode) });
    this.current = true;
    this.graces = seats.map(({ graceLeftMs }) => new Countdown(graceLeftMs));
    this.hud?.show(seats, this.frame);
    this.tick();
    this.conclude();
  }

  /** A race of three or more goes on when play is over for one seat. */
  private followOwnSeat(): void {
    const { go, resume, saved } = this.context;
    const mine = this.seats[this.me];
    if (!mine?.finished || !this.standings || this.standings.ending) return;
    if (saved.game?.id === this.place.id && !saved.game.finished) saved.game = { id: this.place.id, finished: true };
    if (!mine.forfeited || this.toldOfForfeit) return;
    this.toldOfForfeit = true;
    showSheet({
      look: "lost",
      title: t("match.out"),
      text: sentences(this.forfeit ?? t("forfeit.you"), t("match.outText")),
      actions: [
        { label: t("match.watchScores"), run: resume },
        { label: t("action.leave"), run: (): void => go(home) },
      ],
      guarded: true,
      dismiss: resume,
    });
  }

  private resign(): void {
    const { go, seat } = this.context;
    this.forfeit = t("forfeit.youResigned");
    seat.resign();
    if (!seat.online) showGivenUp(() => go(home));
  }

  private wantDraw(wanted: boolean): void {
    this.context.seat.ask({ case: "draw", value: { wanted } });
    if (!this.context.seat.online) this.say(t("draw.offline"));
    this.context.resume();
  }

  private say(text: string): void {
    this.remark = { text, life: new Countdown(remarkMs) };
  }

  private conclude(): void {
    const { standings, snapshot } = this;
    // One who looks at a race's last board has come from its result.
    if (!this.over || !standings?.ending || !snapshot || (snapshot.watching && specOf(snapshot.mode).hidesBoards))
      return;
    this.context.saved.takeGame(standings.gameId);
    this.outcome ??= new Outcome(this.context, standings, this.me, snapshot, this.observed);
    this.outcome.show(standings);
  }

  private tick(): void {
    const { hud, seats, me } = this;
    if (!hud) return;
    this.followOwnSeat();
    const standing = this.context.client.standing();
    const inPlay = standing !== undefined && !standing.ending;
    const offerer = inPlay ? seats.find(({ offersDraw }) => offersDraw) : undefined;
    hud.showTime(standing?.timeLeftMs ?? 0);
    screen.classList.toggle("out-of-turn", inPlay && hud.waits);
    this.answers.hidden = !offerer || me < 0 || Boolean(seats[me]?.offersDraw || seats[me]?.finished);
    const watchers = this.standings?.watchers ?? 0;
    setText(this.audience, watchers > 0 && this.answers.hidden ? t("watch.watchers", { count: watchers }) : "");
    const quiet = !inPlay && hud instanceof DuelHud;
    setText(this.line, quiet ? "" : this.urgentNews(offerer) || hud.advise(seats));
  }

  private urgentNews(offerer: Rival | undefined): string {
    const { seats, me, remark } = this;
    const away = seats.findIndex(({ graceLeftMs, forfeited }, seat) => graceLeftMs > 0 && !forfeited && seat !== me);
    if (offerer && !this.answers.hidden) return t("draw.offered", { name: mention(offerer.person) });
    if (away >= 0) return t("match.away", { name: mention(seats[away]?.person), time: this.graces[away]?.text ?? "" });
    if (offerer) return me < 0 ? t("draw.offered", { name: mention(offerer.person) }) : t("draw.youOffered");
    return remark?.life.leftMs ? remark.text : "";
  }
}
