import { fromBinary } from "@bufbuild/protobuf";

import { ErrorSchema, Mode, Verdict } from "../generated/match3/v1/game_pb.js";
import { CloseCode, type Snapshot, SnapshotSchema, WelcomeSchema } from "../generated/match3/v1/play_pb.js";
import { defaultTheme, dressPage } from "./board/theme.js";
import { Client, type ClientEvent, EventKind, type Standing } from "./core/client.js";
import type { Core } from "./core/module.js";
import { getCampaign, listLevels, RequestFailed } from "./net/api.js";
import { Connection } from "./net/connection.js";
import { type Choice, Lobby } from "./net/lobby.js";
import { recall, save } from "./saved.js";
import { GameScreen } from "./screens/game.js";
import { Home, type Levels } from "./screens/home.js";
import { element, showLinkNotice, showScreen } from "./screens/page.js";
import { showResult } from "./screens/result.js";
import { showSheet } from "./screens/sheet.js";
import { showStopped } from "./screens/stopped.js";
import { describeFailure } from "./screens/wording.js";
import type { Sound } from "./sound.js";

const levelsRetryMs = 3000;

export interface Account {
  token: string;
  /** Made during this visit. */
  isNew: boolean;
}

/** Leads the player from screen to screen. */
export class App {
  private readonly client: Client;
  private readonly connection: Connection;
  private readonly lobby: Lobby;
  private readonly home: Home;
  private readonly game: GameScreen;
  private levels: Levels | undefined;
  private levelsTimer: number | undefined;
  /** By game id. */
  private unfinished = new Map<string, Choice>();
  private online = false;
  private everWelcomed = false;

  constructor(
    core: Core,
    private readonly account: Account,
    private readonly sound: Sound,
  ) {
    this.client = new Client(core, account.token);
    this.connection = new Connection(this.client, (event) => this.hear(event));
    this.lobby = new Lobby(this.client);
    this.home = new Home(
      (choice) => this.unfinishedGame(choice) !== undefined,
      (choice) => this.play(choice),
    );
    this.game = new GameScreen(this.client, sound, {
      input: (): void => this.connection.drain(),
      ended: (snapshot, standing): void => this.showResult(snapshot, standing),
    });
    element("menu", HTMLElement).addEventListener("click", () => this.showMenu());
  }

  start(): void {
    const gameId = recall("game");
    if (gameId !== undefined) {
      this.game.open();
      this.client.join(gameId);
    }
    this.connect();
  }

  private connect(): void {
    showLinkNotice("Connecting…");
    this.client.connect();
    this.connection.drain();
  }

  private hear({ kind, code, data }: ClientEvent): void {
    switch (kind) {
      case EventKind.Connected:
        return this.welcomed(data);
      case EventKind.Disconnected:
        this.online = false;
        return showLinkNotice("Reconnecting…");
      case EventKind.Stopped:
        return this.stopped(code);
      case EventKind.Error:
        // The close that follows decides what the player is told. This is for whoever has to find the cause.
        return console.warn(`The server is closing the link: ${fromBinary(ErrorSchema, data).message}`);
      case EventKind.Lobby:
        return this.assigned(this.lobby.receive(data));
      case EventKind.JoinRefused:
        return this.fail("That game cannot be opened", new RequestFailed(code, fromBinary(ErrorSchema, data).message));
      case EventKind.Snapshot:
        return this.seated(fromBinary(SnapshotSchema, data));
      case EventKind.Accepted:
        this.game.graduate();
        return this.game.wake();
      case EventKind.GameOver:
        this.unfinished.delete(this.game.snapshot?.gameId ?? "");
        return void this.refreshLevels();
      default:
        return this.game.wake();
    }
  }

  private welcomed(welcome: Uint8Array): void {
    this.online = this.everWelcomed = true;
    showLinkNotice("");
    this.unfinished = new Map(fromBinary(WelcomeSchema, welcome).unfinished.map((game) => [game.gameId, game]));
    this.lobby.repeat();
    void this.refreshLevels();
  }

  private stopped(code: CloseCode): void {
    showLinkNotice("");
    if (code === CloseCode.UNAUTHENTICATED) {
      // Another tab may have made a new guest already.
      if (recall("token") === this.account.token) {
        save("token", undefined);
        save("game", undefined);
      }
      // A server that refuses the guest it has just made would have the page reload for ever.
      if (this.everWelcomed || !this.account.isNew) return location.reload();
    }
    showStopped(code, () => this.connect());
  }

  private async refreshLevels(): Promise<void> {
    window.clearTimeout(this.levelsTimer);
    try {
      const [campaign, all] = await Promise.all([getCampaign(this.account.token), listLevels()]);
      this.levels = { campaign, all };
      this.home.show(this.levels);
      if (this.online) showLinkNotice("");
    } catch (failure) {
      // Offline, the next welcome tries again.
      if (!this.online) return;
      if (!this.levels) showLinkNotice(describeFailure(failure));
      this.levelsTimer = window.setTimeout(() => void this.refreshLevels(), levelsRetryMs);
    }
  }

  private unfinishedGame({ mode, level }: Choice): string | undefined {
    return [...this.unfinished].find(([, game]) => game.mode === mode && game.level === level)?.[0];
  }

  private play(choice: Choice): void {
    this.leaveGame();
    this.game.open();
    const gameId = this.unfinishedGame(choice);
    if (gameId === undefined) this.lobby.start(choice);
    else this.assigned(gameId);
    // After another device has taken over, this counts as asking for the account back.
    this.client.connect();
    this.connection.drain();
  }

  private assigned(answer: string | RequestFailed | undefined): void {
    if (answer instanceof RequestFailed) return this.fail("The level did not start", answer);
    if (answer === undefined) return;
    save("game", answer);
    this.client.join(answer);
  }

  private seated(snapshot: Snapshot): void {
    if (!snapshot.state?.ending) this.unfinished.set(snapshot.gameId, snapshot);
    this.game.show(snapshot);
  }

  private leaveGame(): void {
    save("game", undefined);
    this.lobby.cancel();
    this.client.leave();
    this.game.clear();
  }

  private goHome(): void {
    this.leaveGame();
    dressPage(defaultTheme);
    if (this.levels) this.home.show(this.levels);
    showScreen("home");
  }

  private fail(title: string, failure: RequestFailed): void {
    this.unfinished.delete(recall("game") ?? "");
    this.goHome();
    const dismiss = (): void => undefined;
    showSheet({ title, text: describeFailure(failure), actions: [{ label: "OK", run: dismiss }], dismiss });
  }

  private showMenu(): void {
    const { snapshot } = this.game;
    const standing = this.client.standing();
    if (!snapshot || !standing) return this.goHome();
    if (standing.ending) return this.showResult(snapshot, standing);
    const resume = (): void => element("board", HTMLElement).focus();
    const giveUp = (): void => {
      this.client.resign();
      this.connection.drain();
    };
    const confirm = (): void =>
      showSheet({
        title: "Give up?",
        text: "This game ends now, and does not count as won.",
        actions: [
          { label: "Keep playing", run: resume },
          { label: "Yes, give up", run: giveUp },
        ],
        dismiss: resume,
      });
    showSheet({
      title: "Menu",
      text: snapshot.allowance?.seconds ? "The clock keeps running." : "Every move is saved. Come back at any time.",
      actions: [
        { label: "Keep playing", run: resume },
        { label: "All levels", run: (): void => this.goHome() },
        { label: "Give up", run: confirm },
      ],
      dismiss: resume,
    });
  }

  private showResult(snapshot: Snapshot, standing: Standing): void {
    const campaign = snapshot.mode === Mode.CAMPAIGN ? (this.levels?.campaign ?? []) : [];
    const place = campaign.findIndex(({ level }) => level?.id === snapshot.level);
    // Without the list, an empty id still lets the server choose the first level not yet won.
    const unlisted = snapshot.mode === Mode.CAMPAIGN && place < 0;
    const next = unlisted ? "" : campaign[place + 1]?.level?.id;
    this.sound.ending(standing.ending?.verdict === Verdict.WON);
    showResult(snapshot, standing, this.account.token, {
      next: next === undefined ? undefined : (): void => this.play({ mode: Mode.CAMPAIGN, level: next }),
      again: () => this.play(snapshot),
      home: () => this.goHome(),
    });
  }
}
