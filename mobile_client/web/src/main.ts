import { applyPageTheme, mainTheme } from "../../shared_web/src/board/theme.js";
import { loadCore } from "../../shared_web/src/core/module.js";
import { Settings } from "../../shared_web/src/settings.js";
import { loadMessages, t } from "../../shared_web/src/text/messages.js";
import { guardTaps } from "../../shared_web/src/ui/taps.js";
import { describeFailure } from "../../shared_web/src/ui/wording.js";
import { signIn } from "./account.js";
import { App } from "./app.js";
import { withDeferred } from "./defer.js";
import { cacheShell } from "./deploys.js";
import { takeEntry } from "./entry.js";
import { openSocketEarly } from "./net/connection.js";
import { showLinks, showName } from "./screens/home.js";
import { showNotLoaded } from "./screens/not_loaded.js";
import { showLinkNotice } from "./screens/notices.js";
import { Sound } from "./sound.js";

async function main(): Promise<void> {
  const entry = takeEntry();
  openSocketEarly();
  guardTaps();
  const settings = new Settings();
  const sound = new Sound(settings);
  settings.follow(() => {
    document.documentElement.classList.toggle("still", settings.reducedMotion);
  });
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("button, input")) sound.tap();
  });
  const { classList } = document.documentElement;
  classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
  window.addEventListener("pointerdown", () => classList.add("touched"), true);
  window.addEventListener("keydown", () => classList.remove("touched"), true);
  applyPageTheme(mainTheme);
  void showName();

  const worded = loadMessages("first").then(() => {
    showLinks();
    showLinkNotice(t("link.connecting"));
  });
  const tell = (failure: unknown): void =>
    void worded.then(() => showLinkNotice(describeFailure(failure)), console.warn);
  const [core, account] = await Promise.all([loadCore(), signIn(entry, tell), worded]);
  if (account?.linkRefused) {
    await new Promise<void>((goOn) => withDeferred(({ showLinkExpired }) => showLinkExpired(goOn)));
    // The game belongs to the link's player.
    entry.game = undefined;
  }
  const { signedIn } = entry;
  if (signedIn) {
    await new Promise<void>((goOn) => withDeferred(({ finishSignIn }) => finishSignIn(account?.token, signedIn, goOn)));
  }
  if (account) new App(core, account, settings, sound).start(entry);
  else withDeferred(({ showNoGuests }) => showNoGuests());
  // Last, so that it takes none of a slow link from the first load.
  cacheShell();
}

main().catch(showNotLoaded);
