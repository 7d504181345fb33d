// What a player can do with a finished game's replay.
import { pageUrl, publicPageUrl } from "../../../shared_web/src/net/addresses.js";
import { getReplay, getShareCode } from "../../../shared_web/src/net/api.js";
import { button, make, setText } from "../../../shared_web/src/ui/page.js";
import { saveFile } from "../../../shared_web/src/ui/save_file.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { shareLink } from "./invite.js";

/** The ways to a game's replay, for the foot of a sheet. */
export function replayLinks(token: string, gameId: string): HTMLElement {
  const field = Object.assign(make("input", ""), { readOnly: true, hidden: true });
  field.setAttribute("aria-label", "Link to the replay");
  const news = make("p", "");
  news.setAttribute("role", "status");

  let code: string | undefined;
  const fragment = async (): Promise<string> => `#share=${(code ??= await getShareCode(token, gameId))}`;
  const watch = async (): Promise<void> => location.assign(pageUrl("replay/") + (await fragment()));
  const download = async (): Promise<void> => saveFile(`${gameId}.m3replay`, await getReplay(token, gameId));
  const share = async (): Promise<void> => {
    field.value = publicPageUrl("replay/") + (await fragment());
    field.hidden = false;
    setText(
      news,
      `${(await shareLink(field, "Watch this match3 game")) || "The link is above"}. Anybody who has it can watch.`,
    );
  };
  const offer = (label: string, name: string, failed: string, run: () => Promise<void>): HTMLElement => {
    const attempt = async (): Promise<void> => {
      setText(news, "");
      await run().catch((failure: unknown) =>
        setText(news, `The replay was not ${failed}. ${describeFailure(failure)}`),
      );
      if (news.textContent) news.scrollIntoView();
    };
    const made = button("", () => void attempt(), label);
    made.setAttribute("aria-label", name);
    return made;
  };

  const row = make(
    "div",
    "",
    offer("Watch replay", "Watch replay", "opened", watch),
    offer("Share", "Share", "shared", share),
    offer("Download", "Download replay", "saved", download),
  );
  return make("div", "replay-links", row, field, news);
}
