// The sheets that say why there is no playing here.
import { CloseCode } from "../../generated/match3/v1/play_pb.js";
import { reload } from "./not_loaded.js";
import { showLinkNotice } from "./notices.js";
import { showSheet } from "./sheet.js";

export function showStopped(code: CloseCode, reconnect: () => void): void {
  if (code === CloseCode.REPLACED) {
    const text = "Your game was opened in another tab or on another device.";
    showSheet({ title: "Playing elsewhere", text, actions: [{ label: "Play here", run: reconnect }] });
  } else if (code === CloseCode.BANNED) {
    showSheet({ title: "Account banned", text: "This account may no longer play on this server.", actions: [] });
  } else if (code === CloseCode.UNSUPPORTED) {
    showSheet({ title: "Time to update", text: "The server needs another version of the game.", actions: [reload] });
  } else {
    showSheet({ title: "Signed out", text: "The server does not know this account.", actions: [reload] });
  }
}

export function showMoved(startOver: () => void): void {
  const text = "Its transfer code was entered on another device, so this one is signed out.";
  showSheet({ title: "Account moved", text, actions: [{ label: "Play as a new guest", run: startOver }] });
}

export function showExpired(playAsGuest: () => void): void {
  showSheet({
    title: "Sign-in expired",
    text: "Open the game again from the app or site that sent you here. Your progress is safe.",
    actions: [{ label: "Play as a guest instead", look: "link", run: playAsGuest }],
  });
}

export function showNoGuests(): void {
  showLinkNotice("");
  const text = "There is no guest play here. Open the game from the app or site that you have an account with.";
  showSheet({ title: "Sign in to play", text, actions: [] });
}
