// The code that a player keeps, to get back into their account.
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { failedWith, newRequestKey } from "../../../shared_web/src/net/api.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, make, setText } from "../../../shared_web/src/ui/page.js";
import { type Action, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { copyFrom } from "../../../shared_web/src/ui/short_id.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { takeOver } from "../account.js";
import { askFor, attempt, confirm } from "../online/form.js";
import { createRecoveryCode, recover } from "./api.js";
import type { Visit } from "./visit.js";

function showCode(code: string, done: () => void): void {
  const figure = make("output", "code recovery", code);
  figure.setAttribute("aria-label", t("recovery.title"));
  const copy = async (): Promise<void> => setText(control, t((await copyFrom(figure)) ? "id.copied" : "id.copyByHand"));
  const control = button("plain", () => void copy(), t("id.copy"));
  control.setAttribute("aria-live", "polite");
  showSheet({
    look: "ways-in",
    title: t("recovery.title"),
    body: [figure, make("p", "id-line", control)],
    text: t("recovery.text"),
    actions: [{ label: t("recovery.kept"), run: done }],
    dismiss: done,
  });
}

export function getCode(token: string, hasOne: boolean, back: () => void): Action {
  const create = async (): Promise<void> => showCode(await createRecoveryCode(token), back);
  const get = attempt(hasOne ? t("recovery.getNew") : t("recovery.get"), create);
  return hasOne ? { label: get.label, run: () => confirm(t("recovery.title"), t("recovery.newText"), get, back) } : get;
}

export function enterCode({ token, back }: Visit): Action {
  // One key for all tries, so that they sign in one device.
  const requestKey = newRequestKey();
  const run = (): void =>
    askFor({
      title: t("recovery.title"),
      label: t("recovery.title"),
      isCode: true,
      text: token === undefined ? "" : t("recovery.enterText"),
      verb: t("recovery.use"),
      answer: async (code) => takeOver(await recover(code, requestKey)),
      explain: (failure) => (failedWith(failure, ErrorCode.BAD_CODE) ? t("recovery.wrong") : describeFailure(failure)),
      dismiss: back,
    });
  return { label: t("recovery.enter"), run };
}
