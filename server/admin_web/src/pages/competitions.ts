// Tournaments, leagues and seasons, and the prizes that wait for a decision.
import {
  CompetitionKind,
  type CompetitionResult,
  PrizeState,
} from "../../../../mobile_client/shared_web/generated/match3/v1/competition_results_pb.js";
import {
  type Competition,
  CompetitionStage,
  type CompetitionStanding,
  CompetitionTally,
  type GetCompetitionResponse,
  GetCompetitionResponseSchema,
  ListPlayerResultsResponseSchema,
  ListStoredCompetitionsResponseSchema,
  type PlayerResult,
  type PrizeBracket,
  TieRule,
} from "../../../../mobile_client/shared_web/generated/match3/v1/competitions_pb.js";
import { route } from "../api.js";
import { confirm, type Question } from "../dialog.js";
import { type Child, fill, make } from "../dom.js";
import { address, type Page, type Visit } from "../page.js";
import { badge, buttons, card, type Column, facts, lines, paged, playerLink, table, used, userText } from "../parts.js";
import { Mode, Scope } from "../schema.js";
import { count, moment, named } from "../words.js";

const maxReasonLength = 250;

const stages: Partial<Record<CompetitionStage, string>> = {
  [CompetitionStage.CLOSING]: "waits for games in play",
  [CompetitionStage.RESETTING]: "resetting ratings",
  [CompetitionStage.EXAMINING]: "waits for detection",
};

function amountsText(items: Record<string, number>): string {
  const parts = Object.entries(items).sort();
  return parts.map(([item, amount]) => `${count(amount)} ${item}`).join(", ");
}

/** With a player, it opens at their group. */
function competitionLink(id: string, playerId = ""): HTMLElement {
  return make("a", { href: address("competition", `${id} ${playerId}`.trim()) }, id);
}

function stageBadge({ stage }: Competition): HTMLElement {
  return badge(stages[stage] ?? named(CompetitionStage, stage), stage === CompetitionStage.OPEN ? "good" : "plain");
}

function prizeBadge(state: PrizeState): Child {
  return (
    state !== PrizeState.UNSPECIFIED && badge(named(PrizeState, state), state === PrizeState.PAID ? "good" : "bad")
  );
}

/** Asks for a reason, and sends it with the rest of the body. Each of these requests is safe to repeat. */
function decision(visit: Visit, question: Question, [method, path, body]: Sent, redraw: () => Promise<void>): Child {
  return visit.button(question.verb, async () => {
    const reason = make("input", { required: "", maxlength: String(maxReasonLength), autofocus: "" });
    const send = async (): Promise<undefined> =>
      void (await visit.api.bytes(path, method, { ...body, reason: reason.value.trim() }));
    const change = { check: (): Promise<undefined> => Promise.resolve(undefined), send, redraw };
    await confirm(visit, question, change, make("label", {}, "Reason", reason));
  });
}
type Sent = [method: string, path: string, body?: object];

function prizeButtons(visit: Visit, { person, result }: PlayerResult, redraw: () => Promise<void>): Child {
  if (!result || result.prizeState === PrizeState.UNSPECIFIED || !visit.api.may(Scope.MODERATE)) return undefined;
  const { competition, prizeState } = result;
  const prize = amountsText(result.prize) || "nothing";
  const sent = (state: string): Sent => [
    "PUT",
    route`players/${person?.playerId ?? ""}/prize`,
    { competition, prizeState: state },
  ];
  const release = { question: "Release this prize?", effect: `The player gets ${prize}.`, verb: "Release" };
  const loses = prizeState === PrizeState.PAID ? `${prize} is taken back from the player` : "The player gets nothing";
  const withhold = { question: "Withhold this prize?", effect: `${loses}. Nobody else moves up.`, verb: "Withhold" };
  return buttons(
    prizeState !== PrizeState.PAID && decision(visit, release, sent("PRIZE_STATE_PAID"), redraw),
    prizeState !== PrizeState.WITHHELD && decision(visit, withhold, sent("PRIZE_STATE_WITHHELD"), redraw),
  );
}

/** A card with the results that the route lists, which is hidden while there are none. */
async function resultsCard(visit: Visit, heading: string, path: string, withPlayer: boolean): Promise<HTMLElement> {
  const place = make("div");
  const whole = card(heading, place);
  const of =
    (cell: (result: CompetitionResult) => Child) =>
    ({ result }: PlayerResult): Child =>
      result && cell(result);
  const draw = async (): Promise<void> => {
    const columns: Column<PlayerResult>[] = [
      { heading: "Event", cell: ({ person, result }) => competitionLink(result?.competition ?? "", person?.playerId) },
      {
        heading: "Player",
        cell: ({ person, studioId }) => withPlayer && person && playerLink({ ...person, studioId }),
      },
      { heading: "Ended", cell: of(({ ends }) => moment(ends)) },
      { heading: "Place", numeric: true, cell: of(({ place }) => place > 0 && count(place)) },
      { heading: "Score", numeric: true, cell: of(({ score }) => count(score)) },
      { heading: "Prize", cell: of(({ prize }) => amountsText(prize)) },
      { heading: "State", cell: of(({ cancelled, prizeState }) => (cancelled ? "cancelled" : prizeBadge(prizeState))) },
      { heading: "Decide", cell: (each) => prizeButtons(visit, each, draw) },
    ];
    const list = await paged<PlayerResult>(
      visit,
      "More results",
      async (after) => {
        const { results, next } = await visit.api.ask(ListPlayerResultsResponseSchema, path + route`?after=${after}`);
        return [results, next];
      },
      (results) => {
        whole.hidden = results.length === 0;
        return table(used(columns, results), results, "");
      },
    );
    fill(place, list);
  };
  await draw();
  return whole;
}

export function playerResultsCard(visit: Visit, playerId: string): Promise<HTMLElement> {
  return resultsCard(visit, "Events", route`players/${playerId}/competitions`, false);
}

const listColumns: Column<Competition>[] = [
  { heading: "Event", cell: ({ id, stage }) => (stage === CompetitionStage.UPCOMING ? id : competitionLink(id)) },
  { heading: "Name", cell: ({ terms }) => userText(terms?.name ?? "") },
  { heading: "Stage", cell: stageBadge },
  { heading: "Starts", cell: ({ starts }) => moment(starts) },
  { heading: "Ends", cell: ({ ends }) => moment(ends) },
  { heading: "Entries", numeric: true, cell: ({ entries }) => count(entries) },
  { heading: "Held prizes", numeric: true, cell: ({ heldPrizes }) => heldPrizes > 0 && count(heldPrizes) },
];

export const competitions: Page = {
  name: "competitions",
  title: "Events",
  inMenu: true,
  async show(visit) {
    const list = paged<Competition>(
      visit,
      "Older events",
      async (before) => {
        const page = await visit.api.ask(ListStoredCompetitionsResponseSchema, route`competitions?before=${before}`);
        return [page.competitions, page.next];
      },
      (all) => table(used(listColumns, all), all, "There are none. They are scheduled in game.toml."),
    );
    const held = resultsCard(visit, "Prizes that wait for a decision", "held-prizes", true);
    const [heldCard, all] = await Promise.all([held, list]);
    fill(visit.content, heldCard, card("Tournaments, leagues and seasons", all));
  },
};

function prizeLines(prizes: PrizeBracket[]): Child {
  const line = ({ top, rating, gives }: PrizeBracket): string =>
    `${top > 0 ? `Top ${count(top)}` : `From ${rating}`}: ${amountsText(gives)}`;
  return prizes.length > 0 && lines(prizes.map(line));
}

function about(shown: Competition): HTMLElement {
  const { terms, starts, ends, entries } = shown;
  if (!terms) return facts({});
  const isSeason = terms.kind === CompetitionKind.SEASON;
  return facts({
    Name: userText(terms.name),
    Stage: stageBadge(shown),
    Starts: moment(starts),
    Ends: moment(ends),
    Entries: isSeason && shown.stage === CompetitionStage.OPEN ? "made at its end" : count(entries),
    "Ranks by": named(CompetitionTally, terms.tally),
    Levels: terms.levels.map(({ id }) => id).join(", "),
    Counts: terms.counts.map((mode) => named(Mode, mode)).join(", "),
    Cost: amountsText(terms.cost),
    Tries: terms.tries > 0 && count(terms.tries),
    Ties: named(TieRule, terms.ties),
    "Bought help": !isSeason && (terms.boughtHelp ? "allowed" : "not allowed"),
    Prizes: prizeLines(terms.prizes),
  });
}

const standingColumns: Column<CompetitionStanding>[] = [
  { heading: "Place", numeric: true, cell: ({ place }) => place > 0 && count(place) },
  {
    heading: "Player",
    cell: ({ person, studioId, flagged, unlisted }) =>
      make(
        "div",
        { class: "marked" },
        person ? playerLink({ ...person, studioId }) : "A deleted player",
        flagged && badge("Flagged", "bad"),
        unlisted && badge("Not placed", "plain"),
      ),
  },
  { heading: "Score", numeric: true, cell: ({ score }) => count(score) },
  { heading: "Games", numeric: true, cell: ({ games }) => count(games) },
  { heading: "Prize", cell: ({ prize }) => amountsText(prize) },
  { heading: "State", cell: ({ prizeState }) => prizeBadge(prizeState) },
  { heading: "Moves", cell: ({ move }) => move !== 0 && (move > 0 ? "up" : "down") },
];

function groupCard({ competition: shown, band, group, standings }: GetCompetitionResponse): HTMLElement {
  const tier = shown?.terms?.tiers[band - 1];
  const heading = group === 0 ? "Standings" : `${tier?.name ?? `Skill band ${band}`}, group ${count(group)}`;
  return card(heading, table(used(standingColumns, standings), standings, "There are none yet."));
}

function stopButtons(visit: Visit, { id, stage, terms }: Competition, redraw: () => Promise<void>): Child {
  const isOpen = stage === CompetitionStage.OPEN;
  const awaitsPayout = stage <= CompetitionStage.EXAMINING && terms?.kind !== CompetitionKind.SEASON;
  const end = { question: "End it now?", effect: "It is paid out as it stands. This is final.", verb: "End now" };
  const cancel = {
    question: "Call it off?",
    effect: "Everybody gets their cost back. No prize is paid, and no tier or rating changes. This is final.",
    verb: "Call off",
  };
  if (!visit.api.may(Scope.LEADERBOARDS) || (!isOpen && !awaitsPayout)) return undefined;
  return buttons(
    isOpen && decision(visit, end, ["POST", route`competitions/${id}/end`], redraw),
    decision(visit, cancel, ["POST", route`competitions/${id}/cancel`], redraw),
  );
}

export const competition: Page = {
  name: "competition",
  title: "Event",
  async show(visit, argument) {
    const [id = "", playerId = ""] = argument.split(" ");
    const draw = async (): Promise<void> => {
      const summary = make("div", { class: "content" });
      const groups = await paged<GetCompetitionResponse>(
        visit,
        "More standings",
        async (after) => {
          const path = route`competitions/${id}?after=${after}&around=${after ? "" : playerId}`;
          const page = await visit.api.ask(GetCompetitionResponseSchema, path);
          if (page.competition) fill(summary, about(page.competition), stopButtons(visit, page.competition, draw));
          return [[page], page.next];
        },
        (pages) => make("div", { class: "content" }, ...pages.map(groupCard)),
      );
      fill(visit.content, card(id, summary), groups);
    };
    await draw();
  },
};
