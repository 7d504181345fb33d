import { create } from "@bufbuild/protobuf";

import { type Person, PersonSchema } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { RivalSchema } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import type { Challenge } from "../../../shared_web/generated/match3/v1/social_pb.js";
import type { Standing } from "../../../shared_web/src/core/client.js";
import type { Frame } from "../../../shared_web/src/core/view.js";
import { game } from "../../../shared_web/src/game.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { element } from "../../../shared_web/src/ui/page.js";
import { mention } from "../../../shared_web/src/ui/people.js";
import { type Action, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { type Context, home, type Scene } from "../online/context.js";
import { RaceHud } from "../online/huds.js";
import { repeat } from "../online/panel.js";
import { showScore } from "../online/score.js";
import { fairness } from "../screens/fairness.js";
import { replayLinks } from "../screens/replay_links.js";
import { confetti } from "../screens/result.js";
import { idOf } from "./api.js";
import { mayChallenge, playForChallenge } from "./challenge_sending.js";
import { challengeScores, senderOf, verdictOf } from "./challenge_views.js";

const screen = element("game", HTMLElement);

/** A try at a challenge, in which the sender's score climbs beside the player's as it once did. */
export class ChallengeGame implements Scene {
  readonly stake = t("challenge.stake");
  private readonly hud: RaceHud;
  private challenge: Challenge | undefined;
  private frame: Frame | undefined;
  /** A block may add time, and the sender's score must not fall back then. */
  private leastLeftMs = Infinity;
  private gone = false;

  constructor(
    private readonly context: Context,
    private readonly snapshot: Snapshot,
    private readonly id: string,
  ) {
    this.hud = new RaceHud(snapshot);
    this.hud.root.setAttribute("aria-label", t("game.standing"));
    repeat(() => this.tick());
    this.linked();
  }

  /** Until the challenge has come, the game looks like any timed one. */
  linked(): void {
    if (this.challenge) return;
    this.context.social.challenge(this.id).then((challenge) => {
      if (this.gone) return;
      this.challenge = challenge;
      screen.classList.add("challenged");
      element("stage", HTMLElement).before(this.hud.root);
      this.tick();
    }, console.warn);
  }

  drawn(frame: Frame): void {
    this.frame = frame;
    this.tick();
  }

  leave(): void {
    this.gone = true;
    screen.classList.remove("challenged");
    this.hud.root.remove();
  }

  private tick(): void {
    const { challenge, context } = this;
    const standing = context.client.standing();
    if (!challenge || !standing) return;
    this.leastLeftMs = standing.ending ? 0 : Math.min(this.leastLeftMs, standing.timeLeftMs);
    const reached = challenge.climb.filter(({ timeLeftMs }) => timeLeftMs >= this.leastLeftMs).pop();
    const me = create(RivalSchema, { person: create(PersonSchema, { playerId: context.seat.welcome?.playerId }) });
    this.hud.show([me, create(RivalSchema, { person: senderOf(challenge), score: reached?.score })], this.frame);
    this.hud.showTime(standing.timeLeftMs);
  }
}

/** The id of the challenge that the game is a try at, as far as the page knows. */
export function challengeOf({ seat, place }: Context, gameId: string): string | undefined {
  const now = place();
  return seat.unfinished.get(gameId)?.challenge || ("choice" in now ? now.choice.challenge : undefined);
}

function showTryResult(
  context: Context,
  snapshot: Snapshot,
  standing: Standing,
  challenge: Challenge,
  friend?: Person,
): void {
  const { go } = context;
  const { score, sender, recorded, voided } = challenge;
  const won = standing.score > score && !voided;
  const actions: Action[] = [{ label: t("action.done"), run: () => go(home) }];
  if (!recorded && mayChallenge(context)) {
    const label = friend ? t("challenge.back") : t("challenge.new");
    actions.unshift({ label, run: () => playForChallenge(context, friend) });
  }
  context.sound.ending(won);
  showSheet({
    look: won ? "social won" : "social lost",
    title: voided ? t("result.wellPlayed") : verdictOf(standing.score, score),
    body: [challengeScores(context, challenge), ...(won ? [confetti()] : [])],
    text: sender && !voided ? t("challenge.told", { name: mention(sender) }) : t("outcome.unrated"),
    actions,
    foot: [replayLinks(context.account.token, snapshot.gameId), fairness(snapshot, standing.ending?.secret)],
    guarded: true,
    dismiss: () => go(home),
  });
}

/** The score of a game with one seat, beside the sender's if it was a try at a challenge. */
export async function showResultOfGame(context: Context, snapshot: Snapshot, standing: Standing): Promise<void> {
  const { api, social } = context;
  const place = context.place();
  // A game that was joined by its id, as after a reload, may have ended before the page could learn what it is.
  const isUnknown = "id" in place && game.hasChallenges && specOf(snapshot.mode).makesChallenges;
  const known = challengeOf(context, snapshot.gameId);
  const id = known || (isUnknown && (await api.game(snapshot.gameId).catch(() => undefined))?.challenge);
  const [challenge, friends] = id
    ? await Promise.all([social.challenge(id).catch(() => undefined), social.friends().catch(() => [])])
    : [];
  if (place !== context.place()) return;
  if (!challenge) return showScore(context, snapshot, standing);
  const friend = friends?.find((each) => idOf(each) === challenge.sender?.playerId);
  showTryResult(context, snapshot, standing, challenge, friend?.person);
}
