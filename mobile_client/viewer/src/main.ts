import { ErrorCode } from "../../web/generated/match3/v1/game_pb.js";
import { defaultTheme, dressPage } from "../../web/src/board/theme.js";
import { loadCore } from "../../web/src/core/module.js";
import { RequestFailed } from "../../web/src/net/api.js";
import { element, setText } from "../../web/src/screens/page.js";
import { closeSheet } from "../../web/src/screens/sheet.js";
import { describeFailure } from "../../web/src/screens/wording.js";
import { Settings } from "../../web/src/settings.js";
import { Invalid, loadVerifier, readFile, Replay } from "./replay.js";
import { Screen } from "./screen.js";
import { type Delivery, listenForFiles, listenForLinks, listenToParent } from "./sources.js";
import { Theater } from "./theater.js";

const embedded = location.hash === "#embed";
const settings = new Settings();
const modules = Promise.all([loadCore(), loadVerifier()]);
const screens: Screen[] = [];
let theater: Theater | undefined;
let latest: Promise<Delivery> | undefined;

function showFoyer(title: string, text: string, look = ""): void {
  theater?.close();
  theater = undefined;
  closeSheet();
  element("theater", HTMLElement).hidden = true;
  Object.assign(element("foyer", HTMLElement), { hidden: false, className: look });
  setText(element("foyer-title", HTMLElement), title);
  setText(element("foyer-text", HTMLElement), text);
}

function showFailure(failure: unknown): void {
  if (failure instanceof Invalid) return showFoyer("Not a valid replay", failure.message, "failed invalid");
  const gone = failure instanceof RequestFailed && failure.code === ErrorCode.NOT_FOUND;
  const text = gone ? "The link is incomplete, or its game is no longer kept." : describeFailure(failure);
  showFoyer("Replay not opened", text, "failed");
}

async function open(coming: Promise<Delivery>): Promise<void> {
  const [[core, verifier], delivery] = await Promise.all([modules, coming]);
  const file = await readFile(verifier, delivery.file);
  if (coming !== latest) return;
  const replay = new Replay(verifier, file, delivery.look);
  while (screens.length < replay.boards) screens.push(new Screen(core, settings));
  element("foyer", HTMLElement).hidden = true;
  element("theater", HTMLElement).hidden = false;
  theater = new Theater(replay, delivery, screens.slice(0, replay.boards));
  if (!embedded && !settings.reducedMotion) theater.playback.play();
}

function receive(coming: Promise<Delivery>): void {
  latest = coming;
  showFoyer("Checking the replay…", "", "busy");
  open(coming).catch((failure: unknown) => coming === latest && showFailure(failure));
}

dressPage(defaultTheme);
settings.follow(() => document.documentElement.classList.toggle("still", settings.reducedMotion));
document.body.classList.toggle("embedded", embedded);
modules.catch(showFailure);
if (embedded) {
  showFoyer("Waiting for a replay…", "", "busy");
  listenToParent(receive);
} else {
  listenForFiles(receive);
  listenForLinks(receive);
}
