import { CloseCode } from "../../generated/match3/v1/play_pb.js";
import { showSheet } from "./sheet.js";

export const reloadAction = { label: "Reload", run: (): void => location.reload() };

/** Says why the server will not have this client back. */
export function showStopped(code: CloseCode, reconnect: () => void): void {
  if (code === CloseCode.REPLACED) {
    const text = "Your game was opened in another tab or on another device.";
    showSheet({ title: "Playing elsewhere", text, actions: [{ label: "Play here", run: reconnect }] });
  } else if (code === CloseCode.BANNED) {
    showSheet({ title: "Account banned", text: "This account may no longer play on this server.", actions: [] });
  } else if (code === CloseCode.UNSUPPORTED) {
    showSheet({
      title: "Time to update",
      text: "The server needs another version of the game.",
      actions: [reloadAction],
    });
  } else {
    showSheet({ title: "Signed out", text: "The server does not know this account.", actions: [reloadAction] });
  }
}
