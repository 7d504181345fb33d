import { t } from "../../../shared_web/src/text/messages.js";
import { type Action, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { showLinkNotice } from "./notices.js";

export function reload(): Action {
  return { label: t("load.reload"), run: () => location.reload() };
}

export function showNotLoaded(failure: unknown): void {
  showLinkNotice("");
  showSheet({ title: t("load.failed"), text: describeFailure(failure), actions: [reload()] });
  window.addEventListener("online", () => location.reload());
}
