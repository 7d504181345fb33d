import { fromBinary } from "@bufbuild/protobuf";

import {
  CloseCode,
  type ServerMessage,
  ServerMessageSchema,
} from "../../../../mobile_client/shared_web/generated/match3/v1/play_pb.js";
import { type Client, type ClientEvent, EventKind } from "../core/client.js";
import type { Host } from "./host.js";

// The core's own limit.
const maxFrameBytes = 1024 * 1024;
// WebSocket.OPEN, which Node has only from version 22 on.
const open = 1;
// A phone that changes networks keeps its old socket, which is dead but does not know it.
const changes = ["visibilitychange", "online", "offline", "pageshow"];

export interface ConnectionListener {
  /** It sees each message before the core can answer it. */
  message(kind: ServerMessage["kind"]): void;
  news(event: ClientEvent): void;
  /** The link is dropped for a frame that could not be read, and will be tried again. */
  malformed(): void;
}

function decode(frame: Uint8Array): ServerMessage | undefined {
  try {
    return frame.length > maxFrameBytes ? undefined : fromBinary(ServerMessageSchema, frame);
  } catch {
    return undefined;
  }
}

/** Gives the core the socket and the timer that it asks for. The core decides everything about them. */
export class Connection {
  private socket: WebSocket | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private draining = false;
  /** The core has been given a frame, and has said nothing since. If it now drops the socket, it could not read it. */
  private unread = false;

  constructor(
    private readonly client: Client,
    private readonly host: Host,
    private readonly listener: ConnectionListener,
  ) {
    for (const change of changes) globalThis.addEventListener?.(change, this.check, true);
  }

  /** Call it after anything that may have given the core something to say. */
  drain(): void {
    // A listener that answers news gets here again, and the loop below will see what it added.
    if (this.draining) return;
    this.draining = true;
    try {
      for (let event = this.client.poll(); event; event = this.client.poll()) this.handle(event);
    } finally {
      this.draining = this.unread = false;
      this.setTimer();
    }
  }

  /** Lets go of the core for good. */
  end(): void {
    for (const change of changes) globalThis.removeEventListener?.(change, this.check, true);
    clearTimeout(this.timer);
    this.close();
  }

  private readonly check = (): void => {
    if (globalThis.document?.hidden) return;
    this.client.check();
    this.drain();
  };

  private handle(event: ClientEvent): void {
    if (event.kind === EventKind.CloseSocket && this.unread) this.listener.malformed();
    this.unread = false;
    if (event.kind === EventKind.OpenSocket) this.open();
    else if (event.kind === EventKind.CloseSocket) this.close();
    else if (event.kind !== EventKind.Send) this.listener.news(event);
    else if (this.socket?.readyState === open) this.socket.send(event.data);
  }

  private setTimer(): void {
    clearTimeout(this.timer);
    const wait = this.client.waitForTick();
    if (wait === undefined) return;
    this.timer = setTimeout(() => {
      this.client.tick();
      this.drain();
    }, wait);
  }

  private open(): void {
    const socket = (this.socket = this.host.socket());
    socket.binaryType = "arraybuffer";
    socket.onopen = (): void => {
      this.client.socketOpened();
      this.drain();
    };
    socket.onmessage = ({ data }: MessageEvent<unknown>): void => {
      this.receive(data);
      this.drain();
    };
    socket.onclose = ({ code }: CloseEvent): void => {
      this.client.socketClosed(code);
      this.drain();
    };
    if (socket.readyState === open) this.client.socketOpened();
  }

  private receive(data: unknown): void {
    const frame = typeof data === "string" ? undefined : new Uint8Array(data as ArrayBuffer);
    // The core passes the lobby's news and the welcome on unread, so its own check would not be enough.
    const message = frame && decode(frame);
    if (!frame || !message) {
      this.listener.malformed();
      this.close();
      return this.client.socketClosed(CloseCode.PROTOCOL_ERROR);
    }
    this.listener.message(message.kind);
    this.client.socketReceived(frame);
    // The core also drops the link for a join that should be tried elsewhere.
    this.unread = message.kind.case !== "joinRefused";
  }

  private close(): void {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }
}
