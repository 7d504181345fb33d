import { hasLink } from "../entry.js";

function isInner(): boolean {
  return (history.state as { inner?: boolean } | null)?.inner === true;
}

/**
 * Makes a phone's back gesture go up one screen, where it would close the installed app. One entry in the history
 * stands for all screens but home.
 */
export class BackGesture {
  private catching = false;

  constructor(goBack: () => void) {
    window.addEventListener("popstate", () => {
      // A new fragment comes here too, and is a link to follow.
      if (hasLink() || isInner()) return;
      // The entry is left over from a screen that the player has left by its button.
      if (!this.catching) return history.back();
      goBack();
      this.catchWhile(this.catching);
    });
  }

  catchWhile(catching: boolean): void {
    this.catching = catching;
    if (catching && !isInner()) history.pushState({ ...(history.state as object | null), inner: true }, "");
  }
}
