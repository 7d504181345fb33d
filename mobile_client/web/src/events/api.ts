// The routes of competitions.proto. Players call a tournament, a league or a season an event.
import { CompetitionKind } from "../../../shared_web/generated/match3/v1/competition_results_pb.js";
import {
  type Competition,
  type GetCompetitionResponse,
  GetCompetitionResponseSchema,
  type ListCompetitionsResponse,
  ListCompetitionsResponseSchema,
} from "../../../shared_web/generated/match3/v1/competitions_pb.js";
import { parse, request, signed } from "../../../shared_web/src/net/api.js";
import { language } from "../../../shared_web/src/text/language.js";
import type { Place } from "../screens/place.js";

export const eventList: Place = { screen: "panel", page: "events" };

export function eventPage(id: string): Place {
  return { screen: "panel", page: "events", id };
}

/** The server gives the unfinished one, if there is one. */
export function nextTry({ id, terms }: Competition): Place {
  return { screen: "game", choice: { mode: terms?.mode ?? 0, level: "", competition: id } };
}

export function isSeason({ terms }: Competition): boolean {
  return terms?.kind === CompetitionKind.SEASON;
}

/** The id of another run of the same series. */
export function idOfRun(id: string, number: number): string {
  return id.replace(/\d+$/, String(number));
}

export async function listEvents(token: string): Promise<ListCompetitionsResponse> {
  return parse(ListCompetitionsResponseSchema, await request(`competitions?language=${language}`, signed(token)));
}

export async function getEvent(token: string, id: string, after = ""): Promise<GetCompetitionResponse> {
  const path = `competitions/${encodeURIComponent(id)}?language=${language}&after=${after}`;
  return parse(GetCompetitionResponseSchema, await request(path, signed(token)));
}

export async function joinEvent(token: string, id: string): Promise<GetCompetitionResponse> {
  const path = `competitions/${encodeURIComponent(id)}/join?language=${language}`;
  const page = await parse(GetCompetitionResponseSchema, await request(path, { ...signed(token), method: "POST" }));
  document.dispatchEvent(new Event("wallet-changed"));
  return page;
}
