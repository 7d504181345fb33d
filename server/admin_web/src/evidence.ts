// What detection has found in a player's games, as sentences and plots.
import { type Child, make } from "./dom.js";
import { address } from "./page.js";
import { badge, card, idLink } from "./parts.js";
import { plot } from "./plot.js";
import {
  type EvidencePoint,
  Mode,
  type PlayerEvidence,
  Signal,
  type SignalEvidence,
  type StaffAction,
} from "./schema.js";
import { capitalized, count, moment, named } from "./words.js";

const gamesToWatch = 3;

function plots({ points, measure, honestShare, threshold }: SignalEvidence): HTMLElement {
  const dots = (valueOf: (point: EvidencePoint) => number): { value: number; href: string; hint: string }[] =>
    points.map((point) => ({
      value: valueOf(point),
      href: address("game", point.gameId),
      hint:
        `${point.count} of ${point.outOf}, strength ${point.strength.toFixed(1)}. ` +
        `${capitalized(named(Mode, point.mode))}, ${moment(point.ended)}${point.voided ? ", void" : ""}`,
    }));
  const shares = plot({
    title: capitalized(measure),
    points: dots((point) => (100 * point.count) / point.outOf),
    limit: { value: 100 * honestShare, label: `Honest play averages up to ${Math.round(1000 * honestShare) / 10}%` },
    top: 100,
    unit: "%",
    joined: false,
  });
  const strengths = plot({
    title: "Strength of the evidence so far",
    points: dots((point) => point.strength),
    limit: { value: threshold, label: `Flags a player at ${threshold.toFixed(1)}` },
    top: 1,
    unit: "",
    joined: true,
  });
  return make("div", { class: "columns" }, shares, strengths);
}

function suspectGames({ points }: SignalEvidence): Child {
  const links = points
    .map(({ gameId, strength, count, outOf }, i) => ({
      gain: strength - (points[i - 1]?.strength ?? 0),
      link: make("a", { href: address("game", gameId) }, `game ${i + 1} (${count} of ${outOf})`),
    }))
    .filter(({ gain }) => gain > 0)
    .sort((a, b) => b.gain - a.gain)
    .slice(0, gamesToWatch)
    .flatMap(({ link }, i) => (i === 0 ? [link] : [", ", link]));
  return links.length > 0 && make("p", {}, "Replays that added the most: ", ...links, ".");
}

function section(evidence: SignalEvidence): HTMLElement {
  const { flag, sentence, opponentId, points } = evidence;
  const name = capitalized(named(Signal, evidence.signal));
  const then = flag && flag.sentence !== sentence ? ` Then: ${flag.sentence}` : "";
  return make(
    "section",
    { class: "content signal", "aria-label": name },
    make("div", { class: "marked" }, make("h3", {}, name), flag && badge("Flagged", "bad")),
    make("p", {}, sentence),
    flag && make("p", { class: "quiet" }, `Flagged at ${moment(flag.time)}.${then}`),
    opponentId !== "" && make("p", {}, "The opponent: ", idLink("player", opponentId)),
    points.length > 0 && plots(evidence),
    suspectGames(evidence),
  );
}

/** `cleared` is the latest clear that stands. */
export function evidenceCard({ games, signals }: PlayerEvidence, cleared: StaffAction | undefined): HTMLElement {
  const since = cleared ? ` since they were cleared at ${moment(cleared.time)}` : "";
  const flagsFirst = [...signals].sort((a, b) => Number(!a.flag) - Number(!b.flag));
  if (games === 0 && !flagsFirst[0]?.flag) {
    return card("Evidence", make("p", { class: "quiet" }, `No game has been examined${since}.`));
  }
  const scale =
    `Games examined${since}: ${count(games)}. Strength is a power of ten: at 6, these games are a million times ` +
    "likelier from a cheat than from the most suspicious honest player. Each dot opens its game.";
  return card("Evidence", make("p", { class: "quiet" }, scale), ...flagsFirst.map(section));
}
