// The SDK's client, with what our pages can show.
import { Client as CoreClient } from "../../../../sdk/typescript/src/core/client.js";
import { CanShow } from "../../generated/client.js";
import { game } from "../game.js";
import type { Core } from "./module.js";

export type { ClientEvent, Standing, Turn } from "../../../../sdk/typescript/src/core/client.js";
export { EventKind } from "../../generated/client.js";

const capabilities =
  (game.hasItems ? CanShow.Wallet : 0) |
  CanShow.Clock |
  CanShow.Specials |
  CanShow.Blockers |
  CanShow.Goals |
  CanShow.Continue |
  CanShow.Rivals |
  CanShow.Invitations |
  CanShow.Inbox |
  CanShow.Rules2 |
  CanShow.Taps |
  CanShow.FloorsAndCovers |
  CanShow.Obstacles |
  CanShow.Paths |
  CanShow.Finale;

/** It lives as long as the page, so it is never freed. */
export class Client extends CoreClient {
  constructor(core: Core, token: string) {
    super(core, token, capabilities, game.client?.version ?? "");
  }
}
