// A client whose server is the page itself, for showing a game that is not being played.
import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";

import { ServerMessageSchema, type Snapshot } from "../../generated/match3/v1/play_pb.js";
import { Client, type EventKind } from "./client.js";
import type { Core } from "./module.js";

export class OfflineClient extends Client {
  constructor(core: Core) {
    super(core, "");
    this.connect();
  }

  /** Replaces the mirror. This and the next return the kinds of the events that followed. */
  show(snapshot: Snapshot): EventKind[] {
    // The core drops its link at a frame that it cannot read.
    this.check();
    this.socketOpened();
    this.tell({ kind: { case: "welcome", value: {} } });
    this.watch(snapshot.gameId, snapshot.seat);
    return this.tell({ kind: { case: "snapshot", value: snapshot } });
  }

  /** What the core wants to send goes nowhere. */
  receive(frame: Uint8Array): EventKind[] {
    this.socketReceived(frame);
    const news = [];
    for (let event = this.poll(); event; event = this.poll()) news.push(event.kind);
    return news;
  }

  private tell(message: MessageInitShape<typeof ServerMessageSchema>): EventKind[] {
    return this.receive(toBinary(ServerMessageSchema, create(ServerMessageSchema, message)));
  }
}
