// What a player can do with a finished game's replay.
import { pageUrl, publicPageUrl } from "../../../shared_web/src/net/addresses.js";
import { getReplay, getShareCode } from "../../../shared_web/src/net/api.js";
import { isSavedInAddress } from "../../../shared_web/src/saved.js";
import { sentences } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, make, setText } from "../../../shared_web/src/ui/page.js";
import { saveFile } from "../../../shared_web/src/ui/save_file.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { shareLink } from "./invite.js";

/** The ways to a game's replay, for the foot of a sheet. */
export function replayLinks(token: string, gameId: string): HTMLElement {
  const field = Object.assign(make("input", ""), { readOnly: true, hidden: true, dir: "ltr" });
  field.setAttribute("aria-label", t("replay.link"));
  const news = make("p", "");
  news.setAttribute("role", "status");

  let code: string | undefined;
  const fragment = async (): Promise<string> => `#share=${(code ??= await getShareCode(token, gameId))}`;
  const watch = async (): Promise<void> =>
    location.assign(pageUrl("replay/") + (await fragment()) + (isSavedInAddress() ? "&back" : ""));
  const download = async (): Promise<void> => saveFile(`${gameId}.m3replay`, await getReplay(token, gameId));
  const share = async (): Promise<void> => {
    field.value = publicPageUrl("replay/") + (await fragment());
    field.hidden = false;
    const outcome = await shareLink(field, t("replay.shareText", { game: document.title }));
    setText(news, t("replay.anybody", { outcome: outcome || t("replay.linkAbove") }));
  };
  const offer = (label: string, name: string, failed: string, run: () => Promise<void>): HTMLElement => {
    const attempt = async (): Promise<void> => {
      setText(news, "");
      await run().catch((failure: unknown) => setText(news, sentences(failed, describeFailure(failure))));
      if (news.textContent) news.scrollIntoView();
    };
    const made = button("", () => void attempt(), label);
    made.setAttribute("aria-label", name);
    return made;
  };

  const row = make(
    "div",
    "",
    offer(t("replay.watch"), t("replay.watch"), t("replay.notOpened"), watch),
    offer(t("replay.share"), t("replay.share"), t("replay.notShared"), share),
    offer(t("action.download"), t("replay.download"), t("replay.notSaved"), download),
  );
  return make("div", "replay-links", row, field, news);
}
