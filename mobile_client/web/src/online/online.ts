// The way into all that is loaded on demand: the modes beyond the campaign, leaderboards and the profile.
import type { Mode } from "../../generated/match3/v1/game_pb.js";
import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import type { Standing } from "../core/client.js";
import type { Frame } from "../core/view.js";
import type { LobbyNews } from "../net/lobby.js";
import { make } from "../screens/page.js";
import { hasRivals, type PanelPlace, type Place } from "../screens/place.js";
import { Api } from "./api.js";
import { Follow } from "./follow.js";
import { showHistory } from "./history.js";
import { introduceMode } from "./intros.js";
import { showLiveGames } from "./live.js";
import { Match } from "./match.js";
import { clearPanel } from "./panel.js";
import { showProfile } from "./profile.js";
import { Queue } from "./queue.js";
import { Ranks } from "./ranks.js";
import { Room } from "./room.js";
import { showScore } from "./score.js";
import type { Scene, Shell } from "./shell.js";

function open(shell: Shell, place: PanelPlace): Scene {
  switch (place.page) {
    case "queue":
      return new Queue(shell, place);
    case "room":
      return new Room(shell, place);
    case "ranks":
      return new Ranks(shell, place.id);
    case "follow":
      return new Follow(shell, place.id);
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
  private scene: Scene | undefined;

  constructor(private readonly shell: Shell) {}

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
    this.scene?.hear?.(news);
  }

  /** Says whether the scene has its own way back. */
  goBack(): boolean {
    const { scene } = this;
    scene?.goBack?.();
    return scene?.goBack !== undefined;
  }

  seated(snapshot: Snapshot): void {
    if (hasRivals(snapshot.mode)) this.match().seated(snapshot);
  }

  drawn(frame: Frame): void {
    if (this.scene instanceof Match) this.scene.drawn(frame);
  }

  ended(snapshot: Snapshot, standing: Standing): void {
    if (hasRivals(snapshot.mode)) this.match().ended();
    else showScore(this.shell, snapshot, standing);
  }

  /** A game that was joined by its id alone only then turns out to have rivals. */
  private match(): Match {
    if (this.scene instanceof Match) return this.scene;
    return (this.scene = new Match(this.shell, { screen: "game", id: this.shell.seat.joined }));
  }
}

export async function loadOnline(shell: Omit<Shell, "api">): Promise<Online> {
  const href = document.querySelector<HTMLMetaElement>("meta[name=online-styles]")?.content;
  await new Promise((onload, reject) => {
    const onerror = (): void => reject(new Error("the styles were not loaded"));
    document.head.append(Object.assign(make("link", ""), { rel: "stylesheet", href, onload, onerror }));
  });
  return new Online({ ...shell, api: new Api(shell.account.token) });
}
