import { ErrorCode } from "../../shared_web/generated/match3/v1/game_pb.js";
import { applyPageTheme, mainTheme } from "../../shared_web/src/board/theme.js";
import { loadCore } from "../../shared_web/src/core/module.js";
import { pageUrl } from "../../shared_web/src/net/addresses.js";
import { RequestFailed } from "../../shared_web/src/net/api.js";
import { Settings } from "../../shared_web/src/settings.js";
import { loadMessages, t } from "../../shared_web/src/text/messages.js";
import { element, setText } from "../../shared_web/src/ui/page.js";
import { closeSheet } from "../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../shared_web/src/ui/wording.js";
import { Invalid, loadVerifier, readFile, Replay } from "./replay.js";
import { ReplayView } from "./replay_view.js";
import { Screen } from "./screen.js";
import { type Delivery, listenForFiles, listenForLinks, listenToParent } from "./sources.js";
import { judge } from "./trust.js";

const embedded = location.hash === "#embed";
const settings = new Settings();
const modules = Promise.all([loadCore(), loadVerifier()]);
const screens: Screen[] = [];
let view: ReplayView | undefined;
let latest: Promise<Delivery> | undefined;

function showStart(title: string, text: string, look = "", detail = ""): void {
  view?.close();
  view = undefined;
  closeSheet();
  element("replay", HTMLElement).hidden = true;
  Object.assign(element("start", HTMLElement), { hidden: false, className: look });
  setText(element("start-title", HTMLElement), title);
  setText(element("start-text", HTMLElement), text);
  element("start-detail", HTMLElement).hidden = !detail;
  setText(element("start-reason", HTMLElement), detail);
}

function showFailure(failure: unknown): void {
  if (failure instanceof Invalid)
    return showStart(t("verdict.title"), t(failure.verdict), "failed invalid", failure.message);
  const gone = failure instanceof RequestFailed && failure.code === ErrorCode.NOT_FOUND;
  const text = gone ? t("viewer.gone") : describeFailure(failure);
  showStart(t("viewer.notOpened"), text, "failed");
}

async function open(coming: Promise<Delivery>): Promise<void> {
  const [[core, verifier], delivery] = await Promise.all([modules, coming]);
  const file = await readFile(verifier, delivery.file);
  if (coming !== latest) return;
  const replay = new Replay(verifier, file, delivery.look);
  const trust = await judge(replay, delivery.keys);
  if (coming !== latest) return;
  while (screens.length < replay.boards) screens.push(new Screen(core, settings));
  element("start", HTMLElement).hidden = true;
  element("replay", HTMLElement).hidden = false;
  view = new ReplayView(replay, delivery, trust, screens.slice(0, replay.boards));
  if (!embedded && !settings.reducedMotion) view.playback.play();
}

function goBack(event: Event): void {
  event.preventDefault();
  history.back();
}

function receive(coming: Promise<Delivery>): void {
  latest = coming;
  showStart(t("viewer.checking"), "", "busy");
  open(coming).catch((failure: unknown) => coming === latest && showFailure(failure));
}

function start(): void {
  modules.catch(showFailure);
  if (embedded) {
    showStart(t("viewer.waiting"), "", "busy");
    listenToParent(receive);
  } else {
    listenForFiles(receive);
    listenForLinks(receive);
  }
}

applyPageTheme(mainTheme);
settings.follow(() => document.documentElement.classList.toggle("still", settings.reducedMotion));
document.body.classList.toggle("embedded", embedded);
for (const link of document.querySelectorAll<HTMLAnchorElement>("[data-home]")) {
  link.href = pageUrl("");
  // With no storage, the game knows its player only at the address that it left.
  if (location.hash.endsWith("&back")) link.addEventListener("click", goBack);
}
loadMessages("viewer").then(start, () => showStart(t("load.failed"), t("error.unreachable"), "failed"));
