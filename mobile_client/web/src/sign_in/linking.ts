// From an ID token to an account, by way of the player's choice if there are two.
import type { AccountChoice, AccountSummary } from "../../../shared_web/generated/match3/v1/sign_in_pb.js";
import { day } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, make } from "../../../shared_web/src/ui/page.js";
import { avatar, mention, nameTag } from "../../../shared_web/src/ui/people.js";
import { type Action, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { keepEarlierGuest, takeOver } from "../account.js";
import { attempt, confirm } from "../online/form.js";
import { signIn, type SignInRequest } from "./api.js";
import { tell, type Visit } from "./visit.js";

function card(heading: string, account: AccountSummary | undefined, action: Action): HTMLElement {
  const { person, levelsWon = 0, stars = 0, lastPlayed } = account ?? {};
  const facts = [t("choice.progress", { levels: levelsWon, stars })];
  if (lastPlayed) facts.push(t("choice.played", { day: day(Number(lastPlayed.seconds) * 1000) }));
  const made = make(
    "section",
    "account",
    make("small", "", heading),
    make("b", "person", avatar(person), nameTag(person)),
    ...facts.map((fact) => make("span", "", fact)),
    button("plain", () => action.run(), action.label),
  );
  made.setAttribute("aria-label", heading);
  return made;
}

function showChoice(visit: Visit, asked: SignInRequest, choice: AccountChoice): void {
  const { current, other } = choice;
  const move = attempt(t("choice.moveYes"), () => link(visit, { ...asked, keep: "KEEP_CURRENT" }));
  const warning = t("choice.moveText", { name: mention(other?.person) });
  const keep = (): void => confirm(t("choice.moveTitle"), warning, move, () => showChoice(visit, asked, choice));
  const leave = attempt(t("choice.useOther"), () => link(visit, { ...asked, keep: "KEEP_OTHER" }));
  const cards = [
    card(t("choice.other"), other, leave),
    card(t("choice.current"), current, { label: t("choice.keepCurrent"), run: keep }),
  ];
  showSheet({
    look: "ways-in",
    title: t("choice.title"),
    body: [make("div", "accounts", ...cards)],
    text: t("choice.text"),
    actions: [],
    guarded: true,
    dismiss: visit.back,
  });
}

export async function link(visit: Visit, asked: SignInRequest): Promise<void> {
  const answer = await signIn(asked, visit.token);
  if (!("token" in answer)) {
    // A first visit makes a guest before anybody can sign in. It joins the earlier guests like any other.
    if (answer.current?.blank && !asked.keep) return link(visit, { ...asked, keep: "KEEP_OTHER" });
    return showChoice(visit, asked, answer);
  }
  if (answer.token !== visit.token) return takeOver(answer.token);
  if (answer.otherToken) keepEarlierGuest(answer.otherToken, answer.token);
  tell(visit, t("signIn.done"), t("signIn.doneText"));
}
