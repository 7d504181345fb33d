import { showLinkNotice } from "./notices.js";
import { showSheet } from "./sheet.js";
import { describeFailure } from "./wording.js";

export const reload = { label: "Reload", run: (): void => location.reload() };

export function showNotLoaded(failure: unknown): void {
  showLinkNotice("");
  showSheet({ title: "Game not loaded", text: describeFailure(failure), actions: [reload] });
  window.addEventListener("online", reload.run);
}
