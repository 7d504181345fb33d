import { themeNames } from "../../../shared_web/src/board/theme.js";
import type { Settings } from "../../../shared_web/src/settings.js";
import { chooseLanguage, chosenLanguage, languages } from "../../../shared_web/src/text/language.js";
import { gameText, t, withMessages } from "../../../shared_web/src/text/messages.js";
import { idLine } from "../../../shared_web/src/ui/id_line.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { type Action, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { earlierGuests } from "../account.js";
import { withDeferred } from "../defer.js";

/** Chromium's offer to put the page on the home screen. Other browsers have that in their own menus. */
let installOffer: (Event & { prompt?(): Promise<unknown> }) | undefined;
window.addEventListener("beforeinstallprompt", (event) => (installOffer = event));

function install(): void {
  void installOffer?.prompt?.();
  installOffer = undefined;
}

function toggle(settings: Settings, name: "sound" | "music" | "vibration" | "hints", label: string): HTMLElement {
  const box = Object.assign(make("input", ""), { type: "checkbox", checked: settings.chosen[name] });
  box.setAttribute("role", "switch");
  box.addEventListener("change", () => settings.set(name, box.checked));
  return make("label", "", label, box);
}

/** `names` holds each value's name. The first choice, whose value is empty, leaves it to the phone or the game. */
function menu(label: string, names: Map<string, string>, chosen: string, choose: (value: string) => void): HTMLElement {
  const options = [...names].map(([value, name]) => new Option(name, value));
  const select = make("select", "", new Option(t("settings.automatic"), ""), ...options);
  select.value = names.has(chosen) ? chosen : "";
  select.addEventListener("change", () => choose(select.value));
  return make("label", "", label, select);
}

function capitalized(name: string): string {
  return name.replace(/^./, (first) => first.toUpperCase());
}

function motionMenu(settings: Settings): HTMLElement {
  const names = new Map([
    ["full", t("settings.motionFull")],
    ["reduced", t("settings.motionReduced")],
  ]);
  return menu(t("settings.motion"), names, settings.chosen.motion, (motion) => settings.set("motion", motion));
}

function themeMenu(settings: Settings, themes: string[]): HTMLElement {
  const names = new Map(themes.map((theme) => [theme, gameText("theme", theme) ?? capitalized(theme)]));
  return menu(t("settings.theme"), names, settings.chosen.theme, (theme) => settings.set("theme", theme));
}

/** Each language has its name in itself, so that a player finds their own from any other. */
function languageMenu(): HTMLElement {
  const nameOf = (tag: string): string => new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  const names = new Map(languages.map((tag) => [tag, capitalized(nameOf(tag))]));
  const row = menu(t("settings.language"), names, chosenLanguage, chooseLanguage);
  for (const option of row.querySelectorAll("option")) if (option.value) option.lang = option.value;
  return row;
}

export function showSettings(settings: Settings, playerId: string | undefined, done: () => void): void {
  const rows = make(
    "div",
    "rows",
    toggle(settings, "sound", t("settings.sound")),
    toggle(settings, "music", t("settings.music")),
    ...("vibrate" in navigator ? [toggle(settings, "vibration", t("settings.vibration"))] : []),
    toggle(settings, "hints", t("settings.hints")),
    motionMenu(settings),
    ...(languages.length > 1 ? [languageMenu()] : []),
  );
  // The themes' translated names come later, or with no network not at all, and the sheet must open without them.
  const offerThemes = (): void => rows.append(themeMenu(settings, themeNames));
  if (themeNames.length > 1) withMessages(Promise.resolve()).then(offerThemes, offerThemes);
  const actions: Action[] = [{ label: t("action.done"), run: done }];
  if (installOffer) actions.push({ label: t("settings.install"), run: install });
  const earlier = make("div", "earlier-guests");
  const foot = playerId === undefined ? [] : [idLine(playerId), earlier];
  // Earlier guests cannot be checked with no network.
  if (playerId && earlierGuests().length > 0) withDeferred(({ offerEarlierGuests }) => offerEarlierGuests(earlier));
  showSheet({ look: "preferences", title: t("settings.title"), body: [rows], actions, foot, dismiss: done });
}
