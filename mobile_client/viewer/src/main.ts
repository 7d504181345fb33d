import { ErrorCode } from "../../shared_web/generated/match3/v1/game_pb.js";
import { defaultTheme, applyPageTheme } from "../../shared_web/src/board/theme.js";
import { loadCore } from "../../shared_web/src/core/module.js";
import { pageUrl } from "../../shared_web/src/net/addresses.js";
import { RequestFailed } from "../../shared_web/src/net/api.js";
import { Settings } from "../../shared_web/src/settings.js";
import { element, setText } from "../../shared_web/src/ui/page.js";
import { closeSheet } from "../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../shared_web/src/ui/wording.js";
import { Invalid, loadVerifier, readFile, Replay } from "./replay.js";
import { ReplayView } from "./replay_view.js";
import { Screen } from "./screen.js";
import { type Delivery, listenForFiles, listenForLinks, listenToParent } from "./sources.js";

const embedded = location.hash === "#embed";
const settings = new Settings();
const modules = Promise.all([loadCore(), loadVerifier()]);
const screens: Screen[] = [];
let view: ReplayView | undefined;
let latest: Promise<Delivery> | undefined;

function showStart(title: string, text: string, look = ""): void {
  view?.close();
  view = undefined;
  closeSheet();
  element("replay", HTMLElement).hidden = true;
  Object.assign(element("start", HTMLElement), { hidden: false, className: look });
  setText(element("start-title", HTMLElement), title);
  setText(element("start-text", HTMLElement), text);
}

function showFailure(failure: unknown): void {
  if (failure instanceof Invalid) return showStart("Not a valid replay", failure.message, "failed invalid");
  const gone = failure instanceof RequestFailed && failure.code === ErrorCode.NOT_FOUND;
  const text = gone ? "The link is incomplete, or its game is no longer kept." : describeFailure(failure);
  showStart("Replay not opened", text, "failed");
}

async function open(coming: Promise<Delivery>): Promise<void> {
  const [[core, verifier], delivery] = await Promise.all([modules, coming]);
  const file = await readFile(verifier, delivery.file);
  if (coming !== latest) return;
  const replay = new Replay(verifier, file, delivery.look);
  while (screens.length < replay.boards) screens.push(new Screen(core, settings));
  element("start", HTMLElement).hidden = true;
  element("replay", HTMLElement).hidden = false;
  view = new ReplayView(replay, delivery, screens.slice(0, replay.boards));
  if (!embedded && !settings.reducedMotion) view.playback.play();
}

function receive(coming: Promise<Delivery>): void {
  latest = coming;
  showStart("Checking the replay…", "", "busy");
  open(coming).catch((failure: unknown) => coming === latest && showFailure(failure));
}

applyPageTheme(defaultTheme);
settings.follow(() => document.documentElement.classList.toggle("still", settings.reducedMotion));
document.body.classList.toggle("embedded", embedded);
for (const link of document.querySelectorAll<HTMLAnchorElement>("[data-home]")) link.href = pageUrl("");
modules.catch(showFailure);
if (embedded) {
  showStart("Waiting for a replay…", "", "busy");
  listenToParent(receive);
} else {
  listenForFiles(receive);
  listenForLinks(receive);
}
