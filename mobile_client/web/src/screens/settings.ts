import { themeNames } from "../../../shared_web/src/board/theme.js";
import type { Settings } from "../../../shared_web/src/settings.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { type Action, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { idLine } from "../../../shared_web/src/ui/short_id.js";
import { earlierGuests } from "../account.js";
import { withDeferred } from "../defer.js";

/** Chromium's offer to put the page on the home screen. Other browsers have that in their own menus. */
let installOffer: (Event & { prompt?(): Promise<unknown> }) | undefined;
window.addEventListener("beforeinstallprompt", (event) => (installOffer = event));

function install(): void {
  void installOffer?.prompt?.();
  installOffer = undefined;
}

function toggle(settings: Settings, name: "sound" | "vibration" | "hints", label: string): HTMLElement {
  const box = Object.assign(make("input", ""), { type: "checkbox", checked: settings.chosen[name] });
  box.setAttribute("role", "switch");
  box.addEventListener("change", () => settings.set(name, box.checked));
  return make("label", "", label, box);
}

function menu(settings: Settings, name: "motion" | "theme", label: string, values: string[]): HTMLElement {
  const options = values.map(
    (value) =>
      new Option(
        value.replace(/^./, (first) => first.toUpperCase()),
        value,
      ),
  );
  const select = make("select", "", new Option("Automatic", ""), ...options);
  select.value = values.includes(settings.chosen[name]) ? settings.chosen[name] : "";
  select.addEventListener("change", () => settings.set(name, select.value));
  return make("label", "", label, select);
}

export function showSettings(settings: Settings, playerId: string | undefined, done: () => void): void {
  const rows = make(
    "div",
    "rows",
    toggle(settings, "sound", "Sound"),
    ...("vibrate" in navigator ? [toggle(settings, "vibration", "Vibration")] : []),
    toggle(settings, "hints", "Hints"),
    menu(settings, "motion", "Motion", ["full", "reduced"]),
  );
  // The list comes from the server, and the sheet must open without it.
  void themeNames().then((names) => rows.append(menu(settings, "theme", "Theme", names)));
  const actions: Action[] = [{ label: "Done", run: done }];
  if (installOffer) actions.push({ label: "Install the app", run: install });
  const earlier = make("div", "earlier-guests");
  const foot = playerId === undefined ? [] : [idLine(playerId), earlier];
  // Earlier guests cannot be checked with no network.
  if (playerId && earlierGuests().length > 0) withDeferred(({ offerEarlierGuests }) => offerEarlierGuests(earlier));
  showSheet({ look: "preferences", title: "Settings", body: [rows], actions, foot, dismiss: done });
}
