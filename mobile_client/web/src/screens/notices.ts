// The two lines that lie over every screen.
import { t } from "../../../shared_web/src/text/messages.js";
import { element, setText } from "../../../shared_web/src/ui/page.js";

let linkNotice = "";

/** The quiet one. CSS holds it back for a moment, so that a short gap goes unseen. */
export function showLinkNotice(text: string): void {
  linkNotice = text;
  // The browser's word only explains a link that is down: a server on this computer needs no network.
  const offline = text !== "" && !navigator.onLine;
  setText(element("link-notice", HTMLElement), offline ? t("link.offline") : text);
}

for (const change of ["online", "offline"]) window.addEventListener(change, () => showLinkNotice(linkNotice));

/** A mistake in a file, for whoever wrote it. */
export function showProblem(text: string): void {
  setText(element("problem", HTMLElement), text);
}
