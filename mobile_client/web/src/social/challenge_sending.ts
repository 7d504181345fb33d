// From a timed game to a challenge that others can play.
import { ErrorCode, type Mode, type Person } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Challenge, Friend } from "../../../shared_web/generated/match3/v1/social_pb.js";
import { game } from "../../../shared_web/src/game.js";
import { modes, specOf } from "../../../shared_web/src/modes.js";
import { failedWith } from "../../../shared_web/src/net/api.js";
import { count, dateAndTime } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { make, setText } from "../../../shared_web/src/ui/page.js";
import { mention } from "../../../shared_web/src/ui/people.js";
import { type Action, currentSheet, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { type Context, home } from "../online/context.js";
import { attempt } from "../online/form.js";
import { load, status } from "../online/panel.js";
import type { Place } from "../screens/place.js";
import { idOf } from "./api.js";
import { friendPicker, msOf, sharing } from "./parts.js";

export const challengeMode = modes.find((mode) => specOf(mode).makesChallenges) as Mode;

/** The games that were begun in order to be sent, each with the friend that it is for, if any. */
const meantFor = new WeakMap<Place, Person | undefined>();

export function mayChallenge({ seat }: Context): boolean {
  return game.hasChallenges === true && seat.mayStart(challengeMode);
}

export function playForChallenge({ go }: Context, friend?: Person): void {
  const place: Place = { screen: "game", choice: { mode: challengeMode, level: "" } };
  meantFor.set(place, friend);
  go(place);
}

export function challengeLink({ challengeId, score }: Challenge): HTMLElement[] {
  return sharing(`challenge=${challengeId}`, t("challenge.shareText", { score, game: document.title }));
}

function explainSending(failure: unknown): string {
  if (failedWith(failure, ErrorCode.FULL)) return t("challenge.tooMany");
  return failedWith(failure, ErrorCode.NOT_FOUND) ? t("friends.gone") : describeFailure(failure);
}

function showSending(context: Context, gameId: string, sentTo?: Person): void {
  const { social, go } = context;
  const earlier = currentSheet();
  const body = make("div", "stack");
  const draw = ([challenge, friends]: [Challenge, Friend[]]): Node[] => {
    const news = status(sentTo ? t("friends.sentTo", { name: mention(sentTo) }) : "", "hint strong");
    const others = friends.filter((friend) => idOf(friend) !== sentTo?.playerId);
    const picker = friendPicker(others, {
      verb: t("challenge.send"),
      send: (friend) => social.sendChallenge(gameId, idOf(friend)),
      tell: (text) => setText(news, text),
      explain: explainSending,
    });
    return [
      make("p", "figure", make("small", "", t("challenge.toBeat"), " "), count(challenge.score)),
      news,
      ...challengeLink(challenge),
      make("p", "hint", t("challenge.linkText", { time: dateAndTime(msOf(challenge.expires)) })),
      ...(others.length > 0 ? [picker] : []),
    ];
  };
  const done = (): void => go({ screen: "panel", page: "challenges" });
  showSheet({
    look: "social timed",
    title: t("challenge.title"),
    body: [body],
    actions: [{ label: t("action.done"), look: "plain", run: done }],
    dismiss: () => (earlier ? showSheet(earlier) : go(home)),
  });
  void load(body, () => Promise.all([social.sendChallenge(gameId), social.friends()]), draw);
}

/** Adds to a result's actions the one that sends its score. It leads them if the game was played for that. */
export function offerChallenge(context: Context, mode: Mode, gameId: string, score: number, actions: Action[]): void {
  if (!specOf(mode).makesChallenges || score === 0 || !mayChallenge(context)) return;
  const place = context.place();
  const friend = meantFor.get(place);
  const send = async (): Promise<void> => {
    if (friend) await context.social.sendChallenge(gameId, friend.playerId);
    if (place === context.place()) showSending(context, gameId, friend);
  };
  const label = friend ? t("challenge.sendTo", { name: mention(friend) }) : t("challenge.aFriend");
  actions.splice(meantFor.has(place) ? 0 : 1, 0, attempt(label, send, explainSending));
}
