// The way into all that is loaded on demand: the modes beyond the campaign, leaderboards and the profile.
import { ErrorCode, type Mode } from "../../generated/match3/v1/game_pb.js";
import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import type { Standing } from "../core/client.js";
import type { Frame } from "../core/view.js";
import { specOf } from "../modes.js";
import type { RequestFailed } from "../net/api.js";
import type { LobbyNews } from "../net/lobby.js";
import { make } from "../screens/page.js";
import type { PanelPlace, Place } from "../screens/place.js";
import { showMessage } from "../screens/sheet.js";
import { Api } from "./api.js";
import { findPlace } from "./arrival.js";
import { DailyGame } from "./daily.js";
import { Follow } from "./follow.js";
import { showHistory } from "./history.js";
import { introduceMode } from "./intros.js";
import { Invitations } from "./invitations.js";
import { showLiveGames } from "./live.js";
import { Match } from "./match.js";
import { Memory } from "./memory.js";
import { clearPanel } from "./panel.js";
import { showProfile } from "./profile.js";
import { Queue } from "./queue.js";
import { Ranks } from "./ranks.js";
import { Room } from "./room.js";
import { showScore } from "./score.js";
import { type AppParts, home, type Scene, type Shell } from "./shell.js";
import { leaveCalledOff, turnAway } from "./ways.js";

function open(shell: Shell, place: PanelPlace): Scene {
  switch (place.page) {
    case "queue":
      return new Queue(shell, place);
    case "room":
      return new Room(shell, place);
    case "ranks":
      return new Ranks(shell, place.id);
    case "follow":
      return new Follow(shell, place.id, specOf(place.mode).name);
    case "live":
      return showLiveGames(shell);
    case "profile":
      return showProfile(shell);
    case "history":
      return showHistory(shell);
  }
}

/** Hands what happens to the scene that the player is in. */
export class Online {
  private readonly shell: Shell;
  private readonly listeners = new Set<(news: LobbyNews) => void>();
  private readonly invitations: Invitations;
  private scene: Scene | undefined;
  private placeFound = false;

  constructor(app: AppParts) {
    const listen: Shell["listen"] = (listener) => {
      this.listeners.add(listener);
      return () => this.listeners.delete(listener);
    };
    this.shell = { ...app, api: new Api(app.account.token), memory: new Memory(app.seat), listen };
    this.invitations = new Invitations(this.shell);
  }

  get stake(): string | undefined {
    return this.scene?.stake;
  }

  /** Once for each opening of the app, unless it fails. */
  findPlace(): void {
    if (this.placeFound) return;
    this.placeFound = true;
    findPlace(this.shell).catch(() => (this.placeFound = false));
  }

  enter(place: Place): void {
    if (place.screen === "panel") this.scene = open(this.shell, place);
    else if ("id" in place) this.scene = new Match(this.shell, place).enter();
    if (this.shell.seat.online) this.linked();
  }

  leave(): void {
    const { scene } = this;
    this.scene = undefined;
    scene?.leave?.();
    clearPanel();
  }

  introduce(mode: Mode): void {
    void introduceMode(this.shell, mode);
  }

  linked(): void {
    this.scene?.linked?.();
  }

  hear(news: LobbyNews): void {
    if (news.case === "standings" && news.value.gameId === this.shell.seat.joined) this.match();
    if (news.case === "invitation") this.invitations.hear(news.value);
    for (const listener of [...this.listeners]) listener(news);
    this.scene?.hear?.(news);
  }

  /** A game was refused as STALE, BUSY or GAME_VOID. `wasInPlay` if its board had been shown. */
  refused(title: string, failure: RequestFailed, wasInPlay: boolean): void {
    const { shell, scene } = this;
    const id = shell.seat.joined;
    if (failure.code === ErrorCode.BUSY) return turnAway(shell, title, failure);
    if (failure.code === ErrorCode.STALE) {
      const place = shell.place();
      if (!("choice" in place)) return turnAway(shell, title, failure);
      shell.go(home);
      return void introduceMode(shell, place.choice.mode, "That try is no longer on offer, so nothing was started.");
    }
    if (wasInPlay) {
      shell.memory.takeGame(id);
      shell.go(home);
      return showMessage("Game cancelled", "The organizer cancelled this game. It counts for nothing.");
    }
    if (scene instanceof Match) scene.calledOff();
    else leaveCalledOff(shell, id, "The game was called off.", false);
  }

  /** Says whether the scene has its own way back. */
  goBack(): boolean {
    const { scene } = this;
    scene?.goBack?.();
    return scene?.goBack !== undefined;
  }

  seated(snapshot: Snapshot): void {
    if (specOf(snapshot.mode).rivals) this.match().seated(snapshot);
    else if (specOf(snapshot.mode).oneRankedTry) this.scene ??= new DailyGame(this.shell, snapshot.gameId);
  }

  drawn(frame: Frame): void {
    if (this.scene instanceof Match) this.scene.drawn(frame);
  }

  ended(snapshot: Snapshot, standing: Standing): void {
    if (specOf(snapshot.mode).rivals) this.match().ended();
    else showScore(this.shell, snapshot, standing);
  }

  /** A game that was joined by its id alone only then turns out to have rivals. */
  private match(): Match {
    if (this.scene instanceof Match) return this.scene;
    return (this.scene = new Match(this.shell, { screen: "game", id: this.shell.seat.joined }));
  }
}

export async function loadOnline(app: AppParts): Promise<Online> {
  const href = document.querySelector<HTMLMetaElement>("meta[name=online-styles]")?.content;
  await new Promise((onload, reject) => {
    const onerror = (): void => reject(new Error("the styles were not loaded"));
    document.head.append(Object.assign(make("link", ""), { rel: "stylesheet", href, onload, onerror }));
  });
  return new Online(app);
}
