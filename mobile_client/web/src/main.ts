import { type Account, App } from "./app.js";
import { defaultTheme, dressPage } from "./board/theme.js";
import { loadCore } from "./core/module.js";
import { createGuest, newRequestKey } from "./net/api.js";
import { recall, save } from "./saved.js";
import { showLinkNotice } from "./screens/page.js";
import { showSheet } from "./screens/sheet.js";
import { reloadAction } from "./screens/stopped.js";
import { describeFailure } from "./screens/wording.js";
import { Sound } from "./sound.js";

const signUpRetryMs = 3000;

async function signIn(): Promise<Account> {
  const known = recall("token");
  if (known !== undefined) return { token: known, isNew: false };
  const requestKey = newRequestKey();
  for (;;) {
    try {
      const token = await createGuest(requestKey);
      save("token", token);
      save("game", undefined);
      return { token, isNew: true };
    } catch (failure) {
      showLinkNotice(describeFailure(failure));
      await new Promise((resolve) => window.setTimeout(resolve, signUpRetryMs * (1 + Math.random())));
    }
  }
}

function wireSoundButtons(sound: Sound): void {
  const buttons = document.querySelectorAll(".sound");
  const refresh = (): void => buttons.forEach((button) => button.setAttribute("aria-pressed", String(!sound.muted)));
  for (const button of buttons) {
    button.addEventListener("click", () => {
      sound.muted = !sound.muted;
      save("muted", sound.muted ? "yes" : undefined);
      refresh();
    });
  }
  refresh();
}

async function main(): Promise<void> {
  dressPage(defaultTheme);
  const sound = new Sound();
  sound.muted = recall("muted") !== undefined;
  wireSoundButtons(sound);
  showLinkNotice("Connecting…");
  const [core, account] = await Promise.all([loadCore(), signIn()]);
  new App(core, account, sound).start();
}

main().catch((failure: unknown) => {
  showLinkNotice("");
  showSheet({ title: "The game did not load", text: describeFailure(failure), actions: [reloadAction] });
});
