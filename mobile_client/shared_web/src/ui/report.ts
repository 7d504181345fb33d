// The sheet on which a player reports or blocks another.
import { ErrorCode, type Person } from "../../generated/match3/v1/game_pb.js";
import { failedWith, posting, request, signed } from "../net/api.js";
import { dateAndTime } from "../text/formats.js";
import { t } from "../text/messages.js";
import { make, shape } from "./page.js";
import { avatar, mention, nameOf, nameTag } from "./people.js";
import { type Action, closeSheet, currentSheet, setSheetText, showSheet } from "./sheet.js";
import { describeFailure } from "./wording.js";

/** Where the player saw the other. Without one, their play cannot be reported. */
export type Sighting = { gameId: string } | { leaderboard: string };

export function flagIcon(): SVGElement {
  const cloth = shape("path", { d: "M6 21V4h12l-3 4.5 3 4.5H6", "stroke-width": 2.4 });
  return shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, cloth);
}

/** Those whom `me` can report. */
export function othersAmong(people: (Person | undefined)[], me: string | undefined): Person[] {
  return people.filter((person): person is Person => person !== undefined && !person.bot && person.playerId !== me);
}

function explain(failure: unknown): string {
  if (failedWith(failure, ErrorCode.FULL)) return t("block.full");
  if (failedWith(failure, ErrorCode.NOT_FOUND, ErrorCode.STALE)) return t("report.gone");
  const seconds = failedWith(failure, ErrorCode.RATE_LIMITED) && failure.detail?.retryAfterSeconds;
  return seconds ? t("report.limit", { time: dateAndTime(Date.now() + seconds * 1000) }) : describeFailure(failure);
}

function showChoices(token: string, person: Person, sighting: Sighting | undefined, dismiss: () => void): void {
  const { playerId } = person;
  const name = mention(person);
  const heading = make("p", "person reported", avatar(person), nameTag(person));
  // The server takes a repeat for a success, so a second tap does no harm.
  const choice = (label: string, done: string, path: string, options: RequestInit): Action => {
    const send = async (): Promise<void> => {
      const news = await request(path, options).then(() => done, explain);
      if (heading.isConnected) setSheetText(news);
    };
    return { label, look: "plain", stays: true, run: () => void send() };
  };
  const report = (label: string, done: string, kind: string): Action =>
    choice(label, done, "reports", posting({ playerId, kind, ...sighting }, token));
  const actions = [
    ...(person.name ? [report(t("report.name"), t("report.nameSent"), "REPORT_KIND_NAME")] : []),
    ...(sighting ? [report(t("report.play"), t("report.playSent"), "REPORT_KIND_PLAY")] : []),
    choice(t("block.block"), t("block.done", { name }), `blocks/${playerId}`, { ...signed(token), method: "PUT" }),
  ];
  // Or a second tap on the way in would make a report.
  showSheet({ title: t("report.title"), body: [heading], text: t("report.text"), actions, guarded: true, dismiss });
}

/** Asks which of them is meant, if there are several. Closing it brings back the sheet that was open. */
export function showReport(token: string, people: Person[], sighting?: Sighting): void {
  const earlier = currentSheet();
  const dismiss = (): void => (earlier ? showSheet(earlier) : closeSheet());
  const choose = (person: Person): void => showChoices(token, person, sighting, dismiss);
  if (people[0] && !people[1]) return choose(people[0]);
  const actions = people.map((person): Action => ({ label: nameOf(person), look: "plain", run: () => choose(person) }));
  const text = people[0] ? t("report.whom") : t("report.nobody");
  showSheet({ look: "list", title: t("report.title"), text, actions, dismiss });
}
