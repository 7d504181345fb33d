// The list of the player's challenges, and the screen of one.
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { type Challenge, ChallengeState } from "../../../shared_web/generated/match3/v1/social_pb.js";
import { failedWith } from "../../../shared_web/src/net/api.js";
import { count, dateAndTime, sentences } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, icon, make } from "../../../shared_web/src/ui/page.js";
import { avatar, mention, nameTag } from "../../../shared_web/src/ui/people.js";
import type { Context, Scene } from "../online/context.js";
import { load, showPanel, status } from "../online/panel.js";
import { challengeLink, challengeMode, mayChallenge, playForChallenge } from "./challenge_sending.js";
import { challengeScores, isOwn, ownTry, senderOf, verdictOf, whyClosed } from "./challenge_views.js";
import { msOf } from "./parts.js";
import { socialTabs } from "./tabs.js";

/** Draws an answer, and again with each new link and whenever the inbox changes, which a result makes it do. */
function liveScene<Answer>(body: HTMLElement, ask: () => Promise<Answer>, draw: (answer: Answer) => Node[]): Scene {
  let shown: string | undefined;
  const textOf = (answer: Answer): string =>
    JSON.stringify(answer, (_, value: unknown) => (typeof value === "bigint" ? String(value) : value));
  const show = (answer: Answer): Node[] => {
    shown = textOf(answer) ?? "";
    return draw(answer);
  };
  const refresh = (): void => {
    if (shown === undefined) return void load(body, ask, show);
    ask().then((answer) => (textOf(answer) ?? "") !== shown && body.replaceChildren(...show(answer)), console.warn);
  };
  // Only the welcome says who the player is, so nothing is drawn before it.
  return { linked: refresh, hear: (news) => news.case === "inboxChanged" && refresh() };
}

function summarize(context: Context, challenge: Challenge): string {
  const own = ownTry(context, challenge);
  if (isOwn(context, challenge)) {
    const played = challenge.tries.filter(({ ended, voided }) => ended && !voided);
    const beaten = played.filter(({ score }) => score > challenge.score).length;
    if (played.length > 0) return t("challenge.playedBy", { played: played.length, beaten });
    return whyClosed(challenge) || t("challenge.nobodyYet");
  }
  if (!own) return whyClosed(challenge) || t("challenge.yourTurn");
  if (!own.ended) return t("challenge.inPlay");
  return own.voided || challenge.voided ? t("challenge.void") : verdictOf(own.score, challenge.score);
}

function challengeCard(context: Context, challenge: Challenge): HTMLElement {
  const mine = isOwn(context, challenge);
  const sender = senderOf(challenge);
  const who = mine ? make("span", "who", t("challenge.yours")) : nameTag(sender);
  const about = make("span", "about", who, " ", make("small", "", summarize(context, challenge)));
  const open = (): void => context.go({ screen: "panel", page: "challenge", id: challenge.challengeId });
  const isDue = !mine && !ownTry(context, challenge) && challenge.state === ChallengeState.OPEN;
  const score = make("b", "amount", count(challenge.score));
  return make("li", "", button(isDue ? "list-card new" : "list-card", open, avatar(sender), " ", about, " ", score));
}

export function showChallenges(context: Context): Scene {
  const body = make("div", "stack");
  showPanel(t("challenge.list"), "social", ...socialTabs(context, "challenges"), body);
  const draw = (challenges: Challenge[]): Node[] => {
    const start = mayChallenge(context) ? [button("bold", () => playForChallenge(context), t("challenge.new"))] : [];
    if (challenges.length === 0) return [...start, status(t("challenge.none"))];
    const cards = make("ol", "stack cards", ...challenges.map((each) => challengeCard(context, each)));
    cards.setAttribute("aria-label", t("challenge.list"));
    return [...start, cards];
  };
  return liveScene(body, () => context.social.challenges(), draw);
}

function drawChallenge(context: Context, challenge: Challenge): Node[] {
  const { go } = context;
  const { challengeId, score, seconds, expires } = challenge;
  const own = ownTry(context, challenge);
  const closed = whyClosed(challenge);
  const time = dateAndTime(msOf(expires));
  const figure = make("p", "figure", make("small", "", t("challenge.toBeat"), " "), count(score));
  const another = mayChallenge(context) ? [button("plain", () => playForChallenge(context), t("challenge.new"))] : [];
  if (isOwn(context, challenge)) {
    const text = make("p", "hint", closed || t("challenge.linkText", { time }));
    const card = make("div", "card stack", figure, ...(closed ? [] : challengeLink(challenge)), text);
    return [card, challenge.tries.length > 0 ? challengeScores(context, challenge) : status(t("challenge.nobodyYet"))];
  }
  if (own?.ended) {
    return [status(summarize(context, challenge), "headline"), challengeScores(context, challenge), ...another];
  }
  const sender = senderOf(challenge);
  const heading = make("h2", "challenger", avatar(sender), t("challenge.from", { name: mention(sender) }));
  if (closed && !own) return [make("div", "card stack", heading, figure, make("p", "hint strong", closed)), ...another];
  const rules = sentences(t("mode.timedRules", { count: seconds }), t("challenge.rules"));
  const play = (): void => go({ screen: "game", choice: { mode: challengeMode, level: "", challenge: challengeId } });
  const until = make("small", "until", icon("timed"), t("challenge.until", { time }));
  const card = make("div", "card stack", heading, figure, make("p", "hint", rules), until);
  return [card, button("bold", play, own ? t("action.continue") : t("action.play"))];
}

export function showChallenge(context: Context, id: string): Scene {
  const body = make("div", "stack");
  showPanel(t("challenge.title"), "social", body);
  const ask = (): Promise<Challenge | undefined> =>
    context.social.challenge(id).catch((failure: unknown) => {
      if (!failedWith(failure, ErrorCode.NOT_FOUND)) throw failure;
      return undefined;
    });
  const draw = (challenge: Challenge | undefined): Node[] =>
    challenge ? drawChallenge(context, challenge) : [status(t("challenge.gone"))];
  return { ...liveScene(body, ask, draw), goBack: () => context.go({ screen: "panel", page: "challenges" }) };
}
