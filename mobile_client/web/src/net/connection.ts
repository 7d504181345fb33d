import { type Client, type ClientEvent, EventKind } from "../../../shared_web/src/core/client.js";
import { serverUrl } from "../../../shared_web/src/net/addresses.js";

let early: WebSocket | undefined;

function newSocket(): WebSocket {
  return new WebSocket(serverUrl("ws").replace(/^http/, "ws"));
}

/** A socket takes two round trips to open, which can pass while the page signs in and fetches the core. */
export function openSocketEarly(): void {
  early = newSocket();
}

/** Gives the core the socket and the timer that it asks for. The core decides everything about them. */
export class Connection {
  private socket: WebSocket | undefined;
  private timer: number | undefined;
  private draining = false;

  constructor(
    private readonly client: Client,
    private readonly onNews: (event: ClientEvent) => void,
    /** This callback sees each frame before the core can answer it. */
    private readonly onFrame: (frame: Uint8Array) => void,
  ) {
    const check = (): void => {
      if (document.hidden) return;
      client.check();
      this.drain();
    };
    document.addEventListener("visibilitychange", check);
    // A phone that changes networks keeps its old socket, which is dead but does not know it.
    for (const change of ["online", "offline", "pageshow"]) window.addEventListener(change, check);
  }

  /** Call it after anything that may have given the core something to say. */
  drain(): void {
    // A listener that answers news gets here again, and the loop below will see what it added.
    if (this.draining) return;
    this.draining = true;
    try {
      for (let event = this.client.poll(); event; event = this.client.poll()) this.handle(event);
    } finally {
      this.draining = false;
      this.setTimer();
    }
  }

  private handle(event: ClientEvent): void {
    if (event.kind === EventKind.OpenSocket) this.open();
    else if (event.kind === EventKind.CloseSocket) this.close();
    else if (event.kind !== EventKind.Send) this.onNews(event);
    else if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(event.data);
  }

  private setTimer(): void {
    window.clearTimeout(this.timer);
    const wait = this.client.waitForTick();
    if (wait === undefined) return;
    this.timer = window.setTimeout(() => {
      this.client.tick();
      this.drain();
    }, wait);
  }

  private open(): void {
    const socket = early && early.readyState <= WebSocket.OPEN ? early : newSocket();
    early = undefined;
    socket.binaryType = "arraybuffer";
    socket.onopen = (): void => {
      this.client.socketOpened();
      this.drain();
    };
    socket.onmessage = ({ data }: MessageEvent<unknown>): void => {
      if (!(data instanceof ArrayBuffer)) return;
      const frame = new Uint8Array(data);
      this.onFrame(frame);
      this.client.socketReceived(frame);
      this.drain();
    };
    socket.onclose = ({ code }: CloseEvent): void => {
      this.client.socketClosed(code);
      this.drain();
    };
    this.socket = socket;
    if (socket.readyState === WebSocket.OPEN) this.client.socketOpened();
  }

  private close(): void {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }
}
