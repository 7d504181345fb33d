// What the events' screens share.
import type { Person } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { CompetitionStanding, PrizeBracket } from "../../../shared_web/generated/match3/v1/competitions_pb.js";
import { count } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, make } from "../../../shared_web/src/ui/page.js";
import { mention, personRow } from "../../../shared_web/src/ui/people.js";
import { flagIcon, showReport } from "../../../shared_web/src/ui/report.js";
import type { Context } from "../online/context.js";
import { list } from "../online/panel.js";
import { amounts } from "../wallet/amounts.js";
import { bracketLabels, isEmpty } from "./wording.js";

/** News from the server does not take the keyboard's place. */
export function redraw(parent: HTMLElement, children: Node[]): void {
  const buttons = (): Element[] => [...parent.querySelectorAll("button")];
  const place = buttons().findIndex((each) => each === document.activeElement);
  parent.replaceChildren(...children);
  (buttons()[place] as HTMLElement | undefined)?.focus({ preventScroll: true });
}

export function prizeList(prizes: PrizeBracket[]): HTMLElement {
  const labels = bracketLabels(prizes);
  const rows = prizes.map(({ gives }, i) => make("li", "", make("b", "", labels[i] ?? ""), " ", amounts(gives)));
  const made = list(t("events.prizes"), ...rows);
  made.classList.add("event-prizes");
  return made;
}

function reportFlag({ account }: Context, person: Person): HTMLElement {
  const flag = button("flag", () => showReport(account.token, [person]), flagIcon());
  flag.setAttribute("aria-label", t("report.person", { name: mention(person) }));
  return flag;
}

/** A league's zones begin with a line that names them. */
export function standingRows(context: Context, standings: CompetitionStanding[]): HTMLElement[] {
  return standings.flatMap(({ person, place, score, prize, move }, i) => {
    const mine = person?.playerId === context.seat.welcome?.playerId;
    const row = personRow(person, {
      rank: place,
      mine,
      figure: count(score),
      below: isEmpty(prize) ? [] : [amounts(prize)],
    });
    if (place === 0) row.querySelector(".rank")?.replaceChildren("–");
    row.append(person && !mine ? reportFlag(context, person) : make("i", "flag"));
    const zone = move > 0 ? "up" : move < 0 ? "down" : "level";
    row.classList.add(`zone-${zone}`);
    if (move === (standings[i - 1]?.move ?? 0)) return row;
    const label = move > 0 ? t("events.promotion") : move < 0 ? t("events.relegation") : t("events.staying");
    return [make("li", `event-zone zone-${zone}`, label), row];
  });
}
