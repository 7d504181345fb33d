// The panel on a level's page that estimates its win rate at other move limits.
import { route } from "../api.js";
import { type Child, fill, make } from "../dom.js";
import type { Visit } from "../page.js";
import { buttons, card } from "../parts.js";
import { EstimateBasis, type MoveLimitEstimate, type WhatIfResponse, WhatIfResponseSchema } from "../schema.js";
import { chart, type Series } from "../stats/chart.js";
import { percent } from "../stats/figures.js";
import { count } from "../words.js";

// Further below the level's own limit, the curve says little.
const smallerLimitsShown = 20;

function describe({ moves, winRate, low, high, basis }: MoveLimitEstimate): string {
  const rate = `${percent(winRate)} of games (${percent(low)} to ${percent(high)})`;
  const limit = `With ${moves} ${moves === 1 ? "move" : "moves"}`;
  return basis === EstimateBasis.AS_PLAYED
    ? `${limit}, as it is, players won ${rate}.`
    : `${limit}, players would win an estimated ${rate}.`;
}

function curve(estimates: MoveLimitEstimate[]): HTMLElement {
  const part = (name: string, isIn: (basis: EstimateBasis) => boolean): Series => {
    const own = estimates.map((each) => (isIn(each.basis) ? each : undefined));
    return { name, shape: "line", values: own.map((each) => each?.winRate), intervals: own };
  };
  return chart({
    title: "Estimated win rate, without bought moves",
    across: "Move limit",
    percent: true,
    places: estimates.map((each) => ({ label: String(each.moves), hint: describe(each) })),
    series: [
      part("From the stored games", (basis) => basis !== EstimateBasis.BOT),
      part("A bot plays on", (basis) => basis === EstimateBasis.BOT),
    ],
  });
}

function slider(estimates: MoveLimitEstimate[], own: number): HTMLElement {
  const limits = estimates.map(({ moves }) => moves);
  const range = { min: String(Math.min(...limits)), max: String(Math.max(...limits)), value: String(own) };
  const input = make("input", { type: "range", ...range });
  const answer = make("output");
  const show = (): void => {
    const chosen = estimates.find(({ moves }) => moves === input.valueAsNumber);
    fill(answer, chosen && describe(chosen));
  };
  input.addEventListener("input", show);
  show();
  return make("div", { class: "what-if" }, make("label", {}, "Move limit", input), answer);
}

function findings({ estimates, moves, games, playedOn }: WhatIfResponse): Child[] {
  if (games === 0) return [make("p", { class: "quiet" }, "None of this version's finished games is still stored.")];
  const shown = estimates.filter((each) => each.moves >= moves - smallerLimitsShown);
  const bot = playedOn > 0 && ` For more moves, a bot of the players' skill played on from ${count(playedOn)} losses.`;
  const caveat = `These are estimates from the latest ${count(games)} games, since people play to the limit that they see.`;
  return [slider(shown, moves), curve(shown), make("p", { class: "quiet" }, caveat, bot)];
}

/** It asks only when told to, since the bot may take seconds. */
export function whatIfPanel(visit: Visit, level: string, version: string): HTMLElement {
  const place = make("div", { class: "content" });
  const estimate = async (): Promise<void> => {
    const answer = await visit.api.ask(WhatIfResponseSchema, route`level-stats/${level}/what-if?version=${version}`);
    fill(place, ...findings(answer));
    place.querySelector("input")?.focus();
  };
  fill(place, buttons(visit.button("Estimate the win rate at other move limits", estimate)));
  return card("What if", place);
}
