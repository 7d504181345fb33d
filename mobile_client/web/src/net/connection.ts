import { serverUrl } from "../../../shared_web/src/net/addresses.js";

let early: WebSocket | undefined;

function newSocket(): WebSocket {
  return new WebSocket(serverUrl("ws").replace(/^http/, "ws"));
}

/** A socket takes two round trips to open, which can pass while the page signs in and fetches the core. */
export function openSocketEarly(): void {
  early = newSocket();
}

export function takeSocket(): WebSocket {
  const socket = early && early.readyState <= WebSocket.OPEN ? early : newSocket();
  early = undefined;
  return socket;
}
