import type { Booster, Mode } from "../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import { Account } from "./account.js";
import { type CueKind, type Frame, type Key, type Sprite, TouchPhase } from "./core/view.js";
import type { Game, Position } from "./game/board.js";
import { newRequestKey } from "./net/http.js";
import type { Choice, GameRequest, LobbyRequestKind } from "./net/lobby.js";
import type { Session } from "./session.js";

const phases = { down: TouchPhase.Down, move: TouchPhase.Move, up: TouchPhase.Up, cancel: TouchPhase.Cancel };

/**
 * One player's client. Each way into a game gives a promise of its first board, and outlives a lost link. It fails
 * with a `RequestFailed`, whose code is STALE if the app has asked for something else meanwhile.
 */
export class Match3 extends Account {
  /** The game that is joined, as the server last told it. An animation may be behind it. */
  get game(): Game | undefined {
    return this.current?.game;
  }

  /** Goes on with an unfinished game of this mode and level, or else starts one. `afresh` gives that one up first. */
  play({ afresh, level = "", ...choice }: Omit<Choice, "level"> & { level?: string; afresh?: boolean }): Promise<Game> {
    this.session.play({ ...choice, level }, afresh);
    return this.session.boards.promise();
  }

  /** Takes the player's seat in a game that exists: an unfinished one, an invitation, or one from your backend. */
  join(gameId: string): Promise<Game> {
    if (gameId !== this.session.joined) this.session.leave();
    this.session.join(gameId);
    return this.session.boards.promise();
  }

  /** Looks on at a duel, or at one seat's board of a race that has ended. */
  watch(gameId: string, seat = 0): Promise<Game> {
    this.session.leave();
    this.session.watch(gameId, seat);
    return this.session.boards.promise();
  }

  /** Asks for a race's or a duel's standings only, which come as `lobby` events. */
  follow(gameId: string): void {
    this.session.follow(gameId);
  }

  /** Leaves the game without ending it, or the queue or the room. */
  leave(): void {
    this.current?.leave();
  }

  enterQueue(mode: Mode): Promise<Game> {
    return this.find({ case: "enterQueue", value: { mode } });
  }

  /** Ends the wait in the queue with a game against the bot. The promise of `enterQueue` gives its board. */
  playBot(): boolean {
    return this.session.takeBot();
  }

  /** The room's code and members come as `lobby` events. */
  createRoom(mode: Mode): Promise<Game> {
    return this.find({ case: "createRoom", value: { mode } });
  }

  joinRoom(code: string): Promise<Game> {
    return this.find({ case: "joinRoom", value: { code } });
  }

  startRoom(): boolean {
    return this.ask({ case: "startRoom", value: {} });
  }

  /** Asks to play a race or a duel again, once it has ended. */
  rematch(): Promise<Game> {
    return this.find({ case: "rematch", value: {} });
  }

  /** Offers a draw or agrees to one; with false, declines or takes the offer back. */
  draw(wanted = true): boolean {
    return this.ask({ case: "draw", value: { wanted } });
  }

  /** Sends any request of the lobby that ends in a game, with a new request key, and joins that game. */
  find(request: LobbyRequestKind): Promise<Game> {
    return this.session.find({ ...request, value: { requestKey: newRequestKey(), ...request.value } } as GameRequest);
  }

  /** Sends any request of the lobby once. False if there is no link just now. */
  ask(request: LobbyRequestKind): boolean {
    this.session.ask(request);
    return this.online;
  }

  /** Whether it is the player's turn, on a board that is in play, with no move unanswered. */
  get canMove(): boolean {
    return this.current?.mover.canMove ?? false;
  }

  /** False unless `canMove`. The answer is an `update`, a `refused`, or a later `board`. One cell twice is a tap. */
  swap(from: Position, to: Position): boolean {
    return this.act(({ mover }) => mover.swap(from, to)) ?? false;
  }

  /** A free swap takes two cells; a hammer, a row and a column take one; the others take none. */
  boost(booster: Booster, from?: Position, to?: Position): boolean {
    return this.act(({ mover }) => mover.boost(booster, from, to)) ?? false;
  }

  /** Gives the game up, or declines the continue that it offers. */
  resign(): void {
    if (this.game && !this.game.watching) this.current?.resign();
  }

  /** Milliseconds left of the time limit or the duel's turn, and of the wait for a continue. 0 if there is none. */
  get timeLeft(): { playMs: number; continueMs: number } {
    const standing = this.current?.mover.standing();
    return { playMs: standing?.timeLeftMs ?? 0, continueMs: standing?.continueOffer?.timeLeftMs ?? 0 };
  }

  /** Swipes, drags and taps become moves. x and y are in cells from the board's top left corner, with fractions. */
  touch(phase: keyof typeof phases, x: number, y: number, finger = 0): void {
    this.act(({ hands }) => hands.view.touch(phases[phase], finger, x, y));
  }

  /** Aims a booster with the next touch. Unspecified puts it away. */
  arm(booster: Booster): void {
    this.act(({ hands }) => hands.view.arm(booster));
  }

  /** The block that a first tap has selected, for an app with its own animation. */
  get selection(): Position | undefined {
    return this.act(({ hands }) => hands.selection);
  }

  /** With the built-in animation: arrows move a cursor, and swap the selected block. */
  key(key: Key): void {
    this.act(({ hands }) => hands.view.key(key));
  }

  /** With the built-in animation: gives what to draw now, from back to front and in cells, and the sounds to play. */
  frame(
    draw: (sprite: Sprite) => void,
    play: (cue: CueKind, value: number) => void = () => undefined,
  ): Frame | undefined {
    if ((this.options.animation ?? "own") === "own") throw new Error('frame() needs the option animation: "built-in"');
    return this.act(({ hands }) => hands.view.frame(draw, play));
  }

  private get session(): Session {
    if (!this.current) throw new Error("the client is not connected; await connect() first");
    return this.current;
  }

  /** Does something to the core, and sends what comes of it. */
  private act<Result>(action: (session: Session) => Result): Result | undefined {
    const result = this.current && action(this.current);
    this.current?.flush();
    return result;
  }
}
