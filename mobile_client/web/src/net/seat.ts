// The SDK's seat, with the page's socket, storage, modes and words.
import { Seat as SdkSeat, type SeatListener as SdkListener } from "../../../../sdk/typescript/src/net/seat.js";
import { type Client, EventKind } from "../../../shared_web/src/core/client.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { serverUrl } from "../../../shared_web/src/net/addresses.js";
import type { RequestFailed } from "../../../shared_web/src/net/api.js";
import { seeds } from "../../../shared_web/src/net/seed_inputs.js";
import { recall, save } from "../../../shared_web/src/saved.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { takeSocket } from "./connection.js";

export interface SeatListener extends Omit<SdkListener, "failed" | "malformed" | "continues"> {
  /** The game that was asked for is not to be had. */
  failed(title: string, failure: RequestFailed): void;
}

export class Seat extends SdkSeat {
  constructor(client: Client, token: string, listener: SeatListener) {
    super(
      client,
      token,
      { recall, save, seeds, url: serverUrl, socket: takeSocket },
      {
        ...listener,
        failed: (step, failure) => listener.failed(t(step === "join" ? "game.notOpened" : "game.notStarted"), failure),
        continues: ({ mode, level }, choice) => level === choice.level || !!specOf(mode).continuesAnyLevel,
        // These two warnings are for whoever has to find the cause.
        malformed: () => console.warn("The server sent a malformed frame"),
        news: (event) =>
          event.kind === EventKind.Error
            ? console.warn(`The server is closing the link: ${this.cause?.message}`)
            : listener.news(event),
      },
    );
  }
}
