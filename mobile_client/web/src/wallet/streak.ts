// The daily reward, which grows with each day in a row.
import { t } from "../../../shared_web/src/text/messages.js";
import { icon, make, setText } from "../../../shared_web/src/ui/page.js";
import { closeSheet, setSheetText, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { amounts, describeAmounts, type Items } from "./amounts.js";
import { walletContext } from "./lazy.js";
import type { Purse } from "./purse.js";

// Of a longer round, the sheet shows the week that today is in.
const daysShown = 7;

/** `collected` is what the player has just been given. */
export function showStreak(purse: Purse, collected?: Items): void {
  const rewards = purse.shop?.streak ?? [];
  const { days = 0, collectedToday = false, nextDay } = purse.wallet?.streak ?? {};
  const today = collectedToday ? days : days + 1;
  const place = (today - 1) % rewards.length;
  const first = place - (place % daysShown);
  const cards = rewards.slice(first, first + daysShown).map(({ items }, i) => {
    const number = today - place + first + i;
    const card = make("li", "", make("small", "", t("wallet.day", { number })), amounts(items));
    if (number === today) card.ariaCurrent = "date";
    if (number <= days) card.append(icon("check"), make("span", "unseen", t("wallet.collected")));
    return card;
  });
  const next = make("p", "next-reward");
  const collect = async (): Promise<void> => {
    try {
      const given = await purse.collectReward();
      walletContext.sound.grant();
      if (next.closest("dialog[open]")) showStreak(purse, given);
    } catch (failure) {
      if (next.isConnected) setSheetText(describeFailure(failure));
    }
  };
  showSheet({
    look: "streak",
    title: t("wallet.streak"),
    body: [make("ol", "days", ...cards), next],
    text: collected ? t("wallet.bought", { items: describeAmounts(collected) }) : t("wallet.streakText"),
    actions: [
      collectedToday
        ? { label: t("action.ok"), run: closeSheet }
        : { label: t("wallet.collect"), stays: true, run: (): void => void collect() },
    ],
    dismiss: closeSheet,
  });
  if (!collectedToday) return;
  purse.follow(next, () => {
    if (purse.wallet?.streak?.collectedToday === false) showStreak(purse);
    else setText(next, t("wallet.nextReward", { time: purse.timeUntil(nextDay) }));
  });
}
