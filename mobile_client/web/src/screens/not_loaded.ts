import { showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { showLinkNotice } from "./notices.js";

export const reload = { label: "Reload", run: (): void => location.reload() };

export function showNotLoaded(failure: unknown): void {
  showLinkNotice("");
  showSheet({ title: "Game not loaded", text: describeFailure(failure), actions: [reload] });
  window.addEventListener("online", reload.run);
}
