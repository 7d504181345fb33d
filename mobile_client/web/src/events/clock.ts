// Time by the server's clock. The phone's calendar has no part in it.
import { type Competition, CompetitionStage } from "../../../shared_web/generated/match3/v1/competitions_pb.js";
import { clock } from "../../../shared_web/src/text/formats.js";
import { locale } from "../../../shared_web/src/text/language.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { icon, make, setText } from "../../../shared_web/src/ui/page.js";
import { repeat } from "../online/panel.js";

const hourSeconds = 3600;
const daySeconds = 86_400;
// Others' scores move slowly. A payout that is awaited comes within seconds, as a rule.
const refreshMs = { usual: 30_000, awaited: 3000 };

function inUnit(value: number, unit: string): string {
  const options = { style: "unit", unit, unitDisplay: "narrow", numberingSystem: "latn" };
  return new Intl.NumberFormat(locale, options as Intl.NumberFormatOptions).format(Math.floor(value));
}

/** As "2d 5h", "5h 12m" or "12:05". */
function lengthOf(seconds: number): string {
  if (seconds < hourSeconds) return clock(seconds);
  if (seconds < daySeconds) {
    return `${inUnit(seconds / hourSeconds, "hour")} ${inUnit((seconds % hourSeconds) / 60, "minute")}`;
  }
  return `${inUnit(seconds / daySeconds, "day")} ${inUnit((seconds % daySeconds) / hourSeconds, "hour")}`;
}

export function isOpen({ stage }: Competition): boolean {
  return stage === CompetitionStage.OPEN;
}

export function isUpcoming({ stage }: Competition): boolean {
  return stage === CompetitionStage.UPCOMING;
}

export function isOver({ stage }: Competition): boolean {
  return stage === CompetitionStage.PAID || stage === CompetitionStage.CANCELLED;
}

/** Runs a screen's countdowns, and has it fetched again when one runs out, and now and then. */
export class EventClock {
  private countdowns: (() => void)[] = [];
  private fetchedAt = performance.now();
  private refreshAt = Infinity;

  constructor(refresh: () => void) {
    repeat(() => {
      // A phone's steady clock may stand still while it sleeps.
      if (document.hidden) this.refreshAt = Math.min(this.refreshAt, performance.now());
      if (document.hidden) return;
      for (const show of this.countdowns) show();
      if (performance.now() < this.refreshAt) return;
      this.refreshAt = performance.now() + refreshMs.awaited;
      refresh();
    });
  }

  /** An answer has just come, and is about to be drawn. */
  restart(): void {
    this.countdowns = [];
    this.fetchedAt = performance.now();
    this.refreshAt = this.fetchedAt + refreshMs.usual;
  }

  /** Something on the screen waits for a payout. */
  expectNews(): void {
    this.refreshAt = Math.min(this.refreshAt, this.fetchedAt + refreshMs.awaited);
  }

  /** How long until it starts or ends, or else what has become of it. */
  badge(event: Competition): HTMLElement {
    const text = make("span", "");
    if (isOver(event)) {
      setText(text, t("events.ended"));
    } else if (!isOpen(event) && !isUpcoming(event)) {
      setText(text, t("events.counting"));
      this.expectNews();
    } else {
      const dueAt = this.fetchedAt + event.secondsLeft * 1000;
      this.refreshAt = Math.min(this.refreshAt, dueAt + 1000);
      const show = (): void => {
        const time = lengthOf(Math.max(0, Math.ceil((dueAt - performance.now()) / 1000)));
        setText(text, t(isOpen(event) ? "events.endsIn" : "events.startsIn", { time }));
      };
      this.countdowns.push(show);
      show();
    }
    return make("span", "event-clock", icon("timed"), text);
  }
}
