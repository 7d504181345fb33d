import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";

import { ServerMessageSchema } from "../../../shared_web/generated/match3/v1/play_pb.js";
import { Client, EventKind } from "../../../shared_web/src/core/client.js";
import type { Core } from "../../../shared_web/src/core/module.js";

/** The players' client library, in a game that takes moves, with the editor in the place of its server. */
export class TrialClient extends Client {
  constructor(core: Core) {
    super(core, "");
    this.connect();
    this.socketOpened();
    this.tell({ kind: { case: "welcome", value: {} } });
    this.sent();
  }

  tell(message: MessageInitShape<typeof ServerMessageSchema>): void {
    this.socketReceived(toBinary(ServerMessageSchema, create(ServerMessageSchema, message)));
  }

  /** The frames that it has sent since the last call. */
  sent(): Uint8Array[] {
    const frames = [];
    for (let event = this.poll(); event; event = this.poll())
      if (event.kind === EventKind.Send) frames.push(event.data);
    return frames;
  }
}
