// The half of a client that knows who is playing: its token, and the link that the token opens.
import coreWasm from "match3-core/core.wasm";

import { ErrorCode } from "../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import {
  type Capability,
  CapabilitySchema,
  type Welcome,
} from "../../../mobile_client/shared_web/generated/match3/v1/play_pb.js";
import {
  type AccountChoice,
  AccountChoiceSchema,
  type Keep,
} from "../../../mobile_client/shared_web/generated/match3/v1/sign_in_pb.js";
import { rootOf } from "./api.js";
import { type Core, startCore } from "./core/module.js";
import { bytesOf } from "./embedded.js";
import { Emitter } from "./events.js";
import type { Game } from "./game/board.js";
import { type Animation, Hands } from "./game/hands.js";
import { Mover } from "./game/mover.js";
import { PlayerApi } from "./generated/player_api.js";
import type { Host } from "./net/host.js";
import { failedWith, parse, RequestFailed } from "./net/http.js";
import { Seeds } from "./net/seed_inputs.js";
import { Session } from "./session.js";
import { type KeyValueStorage, Saved, usualStorage } from "./storage.js";

export interface Options {
  /** As in "https://play.example.com". */
  server: string;
  /** One from your backend. It is not stored. Without it, the stored token is used, or else a guest is made. */
  token?: string | undefined;
  /** Default: localStorage in a browser, and memory in Node. */
  storage?: KeyValueStorage;
  /** What the app can show. The server gives it no game that needs more. Default: everything. */
  capabilities?: Capability[];
  /** The app's own, such as "1.4.0", for a game that turns old ones away. */
  version?: string;
  /** Default "own": the app animates each update's steps. With the others, it draws what `frame` gives. */
  animation?: Animation;
}

/** The identity has another account already. Show the player both, and sign in again with `keep`. */
export class ChoiceNeeded extends RequestFailed {
  constructor(readonly choice: AccountChoice) {
    super(ErrorCode.CONFLICT, choice.error?.message ?? "", choice.error);
  }
}

/** All clients share one copy. */
let core: Promise<Core> | undefined;

export class Account extends Emitter {
  /** Every route of the players' HTTP API. */
  readonly api: PlayerApi;
  protected current: Session | undefined;
  private readonly saved: Saved;
  private readonly host: Host;
  private given: string | undefined;
  /** The game that was joined under an earlier token. It outlasts a new one that the server refuses. */
  private left: { playerId: string; joined: string; game: Game | undefined } | undefined;
  private opening: Promise<Welcome> | undefined;
  /** Counts the times that a link was ended, so that one which was still being prepared is not opened. */
  private closings = 0;

  constructor(protected readonly options: Options) {
    super();
    const root = rootOf(options.server);
    this.given = options.token;
    this.saved = new Saved(options.storage ?? usualStorage(), root, (cause) =>
      this.emit("error", new RequestFailed(ErrorCode.UNSPECIFIED, `cannot save: ${String(cause)}`)),
    );
    this.api = new PlayerApi({ server: root, token: (): string | undefined => this.token });
    const { recall, save } = this.saved;
    const socket = (): WebSocket => new WebSocket(`${root.replace(/^http/, "ws")}ws`);
    this.host = { recall, save, seeds: new Seeds(this.saved), url: (path): string => root + path, socket };
  }

  /** The secret that signs the player in. */
  get token(): string | undefined {
    return (this.given ??= this.saved.recall("token"));
  }

  /** The latest. It has the player's id and their unfinished games. */
  get welcome(): Welcome | undefined {
    return this.current?.welcome;
  }

  get online(): boolean {
    return this.current?.online ?? false;
  }

  /**
   * Opens the link, and from then on reconnects by itself. It waits for as long as the server is away, unless it has to
   * make a guest. After another device has taken over, it takes the account back.
   */
  connect(): Promise<Welcome> {
    const { current } = this;
    if (!current) return (this.opening ??= this.open());
    if (current.online) return Promise.resolve(current.welcome as Welcome);
    current.connect();
    return current.welcomes.promise();
  }

  /** Goes on with a token from your backend, which is not stored. If it is the same player's, so does the game. */
  async useToken(token: string): Promise<Welcome> {
    const { game, joined, welcome: before } = this.current ?? {};
    if (before) this.left = joined ? { playerId: before.playerId, joined, game } : undefined;
    this.close();
    this.given = token;
    const welcome = await this.connect();
    const { left } = this;
    this.left = undefined;
    if (left?.playerId !== welcome.playerId) return welcome;
    if (left.game?.watching) this.current?.watch(left.joined, left.game.seat);
    else this.current?.join(left.joined);
    return welcome;
  }

  /** With an ID token from Apple, Google or another provider. A new identity is linked to the present player. */
  async signIn(idToken: string, keep?: Keep): Promise<Welcome> {
    try {
      return await this.adopt(await this.api.postSignIn({ idToken, keep }));
    } catch (failure) {
      if (!failedWith(failure, ErrorCode.CONFLICT) || !failure.body) throw failure;
      const choice = await parse(AccountChoiceSchema, failure.body);
      throw choice.other ? new ChoiceNeeded(choice) : failure;
    }
  }

  /** Becomes the player whose recovery code this is. */
  async recover(code: string): Promise<Welcome> {
    return this.adopt(await this.api.postRecoveries({ code }));
  }

  /** Takes over the account whose transfer code this is. */
  async redeem(code: string): Promise<Welcome> {
    return this.adopt(await this.api.postTransfers({ code }));
  }

  /** Ends the token and forgets it, so that the next `connect` makes a guest. A guest with no other way in is lost. */
  async signOut(): Promise<void> {
    const { token } = this;
    this.close();
    try {
      if (token) await this.api.postMeSignOut();
    } catch (failure) {
      if (!failedWith(failure, ErrorCode.UNAUTHENTICATED)) throw failure;
    }
    if (this.saved.recall("token") === token) this.saved.save("token", undefined);
    this.given = undefined;
  }

  /** Closes the link. A game in play stays unfinished, and can be joined again. */
  close(): void {
    this.closings++;
    this.current?.end();
    this.current = this.opening = undefined;
  }

  private adopt({ token }: { token: string }): Promise<Welcome> {
    this.keep(token);
    return this.useToken(token);
  }

  private keep(token: string): void {
    if (!token) throw new RequestFailed(ErrorCode.UNSPECIFIED, "malformed answer: it has no token");
    this.saved.save("token", (this.given = token));
  }

  private async makeGuest(): Promise<void> {
    try {
      const { token } = await this.api.postGuests();
      // Meanwhile the app may have signed in, or another tab may have made a guest.
      if (!this.token) this.keep(token);
    } catch (failure) {
      if (globalThis.window && failedWith(failure, ErrorCode.UNSPECIFIED)) {
        failure.message += `; if the server is running, add ${window.origin} to its allowed-origins`;
      }
      throw failure;
    }
  }

  private async open(): Promise<Welcome> {
    const { closings, host, emit } = this;
    const { capabilities = CapabilitySchema.values.map(({ number }) => number), version = "" } = this.options;
    try {
      const started = await (core ??= startCore(bytesOf(coreWasm)));
      if (!this.token) await this.makeGuest();
      if (closings !== this.closings) throw new RequestFailed(ErrorCode.STALE, "the client was closed");
      const token = this.token as string;
      const bits = capabilities.reduce((sum: number, one) => sum | (1 << one), 0);
      const mover = new Mover(started, token, bits, version);
      // The game is called off anyway once its time to get ready has passed.
      const withdraw = (gameId: string): void => void this.api.postGameWithdraw(gameId).catch(() => undefined);
      const hands = new Hands(mover, this.options.animation ?? "own");
      this.current = new Session(mover, hands, token, { host, emit, withdraw });
      return this.connect();
    } finally {
      if (closings === this.closings) this.opening = undefined;
    }
  }
}
