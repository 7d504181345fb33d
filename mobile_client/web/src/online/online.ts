// The way into all that is loaded on demand: the modes beyond the campaign, leaderboards and the profile.
import { ErrorCode, type Mode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import type { Standing } from "../../../shared_web/src/core/client.js";
import type { Frame } from "../../../shared_web/src/core/view.js";
import { specOf } from "../../../shared_web/src/modes.js";
import type { RequestFailed } from "../../../shared_web/src/net/api.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { showMessage } from "../../../shared_web/src/ui/sheet.js";
import { eventPage } from "../events/api.js";
import { EventList } from "../events/list.js";
import { EventPage } from "../events/page.js";
import { TryGame } from "../events/try_game.js";
import { Arrivals } from "../inbox/arrivals.js";
import { InboxScreen } from "../inbox/inbox.js";
import type { LobbyEventKind } from "../net/lobby.js";
import type { PanelPlace, Place } from "../screens/place.js";
import { SocialApi } from "../social/api.js";
import { ChallengeGame, challengeOf, showResultOfGame } from "../social/challenge_game.js";
import { showChallenge, showChallenges } from "../social/challenges.js";
import { Friends } from "../social/friends.js";
import { Api } from "./api.js";
import { findPlace } from "./arrival.js";
import { showBlocks } from "./blocks.js";
import { type AppParts, home, type Scene, type Context } from "./context.js";
import { DailyGame } from "./daily.js";
import { Follow } from "./follow.js";
import { showHistory } from "./history.js";
import { introduceMode } from "./intros.js";
import { Invitations } from "./invitations.js";
import { showLiveGames } from "./live.js";
import { Match } from "./match.js";
import { leaveCalledOff, showRefusal } from "./navigation.js";
import { clearPanel } from "./panel.js";
import { showProfile } from "./profile.js";
import { Queue } from "./queue.js";
import { Ranks } from "./ranks.js";
import { Room } from "./room.js";
import { SavedMatch } from "./saved_match.js";
import { loadOnlineStyles } from "./styles.js";

function open(context: Context, place: PanelPlace): Scene {
  switch (place.page) {
    case "queue":
      return new Queue(context, place);
    case "room":
      return new Room(context, place);
    case "ranks":
      return new Ranks(context, place.id);
    case "events":
      return place.id ? new EventPage(context, place.id) : new EventList(context);
    case "follow":
      return new Follow(context, place.id, place.mode);
    case "live":
      return showLiveGames(context);
    case "profile":
      return showProfile(context);
    case "blocks":
      return showBlocks(context);
    case "history":
      return showHistory(context);
    case "friends":
      return new Friends(context, place);
    case "challenges":
      return showChallenges(context);
    case "challenge":
      return showChallenge(context, place.id);
    case "inbox":
      return new InboxScreen(context);
  }
}

/** Hands what happens to the scene that the player is in. */
export class Online {
  private readonly context: Context;
  private readonly listeners = new Set<(news: LobbyEventKind) => void>();
  private readonly invitations: Invitations;
  private readonly arrivals: Arrivals;
  private scene: Scene | undefined;
  private placeFound = false;

  constructor(app: AppParts) {
    const listen: Context["listen"] = (listener) => {
      this.listeners.add(listener);
      return () => this.listeners.delete(listener);
    };
    const { token } = app.account;
    this.context = {
      ...app,
      api: new Api(token),
      social: new SocialApi(token),
      saved: new SavedMatch(app.seat),
      listen,
    };
    this.arrivals = new Arrivals(this.context);
    this.invitations = new Invitations(this.context);
  }

  get stake(): string | undefined {
    return this.scene?.stake;
  }

  get exit(): Place | undefined {
    return this.scene?.exit;
  }

  /** Leads back to the player's game or room, once for each opening of the app unless it fails. */
  findPlace(): void {
    if (this.placeFound) return;
    this.placeFound = true;
    findPlace(this.context).catch(() => (this.placeFound = false));
  }

  enter(place: Place): void {
    if (place.screen === "panel") this.scene = open(this.context, place);
    else if ("id" in place) this.scene = new Match(this.context, place).enter();
    if (this.context.seat.online) this.linked();
  }

  leave(): void {
    const { scene } = this;
    this.scene = undefined;
    scene?.leave?.();
    clearPanel();
  }

  introduce(mode: Mode): void {
    void introduceMode(this.context, mode);
  }

  linked(): void {
    this.scene?.linked?.();
  }

  hear(news: LobbyEventKind): void {
    if (news.case === "standings" && news.value.gameId === this.context.seat.joined) this.match();
    if (news.case === "invitation") this.invitations.hear(news.value);
    if (news.case === "inboxChanged") this.arrivals.hear();
    for (const listener of [...this.listeners]) listener(news);
    this.scene?.hear?.(news);
  }

  /** A game was refused as STALE, BUSY or GAME_VOID. `wasInPlay` if its board had been shown. */
  refused(title: string, failure: RequestFailed, wasInPlay: boolean): void {
    const { context, scene } = this;
    const id = context.seat.joined;
    if (failure.code === ErrorCode.BUSY) return showRefusal(context, title, failure);
    const wanted = context.place();
    if ("choice" in wanted && wanted.choice.competition) return context.go(eventPage(wanted.choice.competition));
    if (failure.code === ErrorCode.STALE) {
      const place = context.place();
      if (!("choice" in place)) return showRefusal(context, title, failure);
      if (place.choice.challenge) return context.go({ screen: "panel", page: "challenge", id: place.choice.challenge });
      context.go(home);
      return void introduceMode(context, place.choice.mode, t("daily.stale"));
    }
    if (wasInPlay) {
      context.saved.takeGame(id);
      context.go(home);
      return showMessage(t("calledOff.cancelled"), t("calledOff.cancelledText"));
    }
    if (scene instanceof Match) scene.calledOff();
    else leaveCalledOff(context, id, t("calledOff.text"), false);
  }

  /** Says whether the scene has its own way back. */
  goBack(): boolean {
    const { scene } = this;
    scene?.goBack?.();
    return scene?.goBack !== undefined;
  }

  seated(snapshot: Snapshot): void {
    const competition = this.context.seat.unfinished.get(snapshot.gameId)?.competition;
    if (competition) this.scene ??= new TryGame(this.context, competition);
    if (specOf(snapshot.mode).rivals) this.match().seated(snapshot);
    else if (specOf(snapshot.mode).oneRankedTry) this.scene ??= new DailyGame(this.context, snapshot.gameId);
    const challenge = challengeOf(this.context, snapshot.gameId);
    if (challenge) this.scene ??= new ChallengeGame(this.context, snapshot, challenge);
  }

  drawn(frame: Frame): void {
    if (this.scene instanceof Match || this.scene instanceof ChallengeGame) this.scene.drawn(frame);
  }

  ended(snapshot: Snapshot, standing: Standing): void {
    if (this.scene instanceof TryGame) return void this.scene.ended(snapshot, standing);
    if (specOf(snapshot.mode).rivals) this.match().ended();
    else void showResultOfGame(this.context, snapshot, standing);
  }

  /** A game that was joined by its id alone only then turns out to have rivals. */
  private match(): Match {
    if (this.scene instanceof Match) return this.scene;
    return (this.scene = new Match(this.context, { screen: "game", id: this.context.seat.joined }));
  }
}

export async function loadOnline(app: AppParts): Promise<Online> {
  await loadOnlineStyles();
  return new Online(app);
}
