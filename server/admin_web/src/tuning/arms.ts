// A player's arms, on their page.
import { route } from "../api.js";
import { type Child, make } from "../dom.js";
import { address, type Visit } from "../page.js";
import { badge, card, type Column, table } from "../parts.js";
import { ListPlayerArmsResponseSchema, type PlayerArm } from "../schema.js";
import { moment } from "../words.js";

export function experimentLink(name: string): HTMLElement {
  return make("a", { href: address("experiment", name) }, name);
}

export function experimentState(running: boolean): HTMLElement {
  return running ? badge("Running", "good") : badge("Ended", "plain");
}

const columns: Column<PlayerArm>[] = [
  { heading: "Experiment", cell: ({ experiment }) => experimentLink(experiment) },
  { heading: "Arm", cell: ({ arm }) => arm },
  { heading: "State", cell: ({ running }) => experimentState(running) },
  { heading: "Joined", cell: ({ joined }) => moment(joined) || "not yet" },
];

/** Nothing for a player who is in no experiment. */
export async function armsCard(visit: Visit, playerId: string): Promise<Child> {
  const { arms } = await visit.api.ask(ListPlayerArmsResponseSchema, route`players/${playerId}/experiments`);
  return arms.length > 0 && card("Experiments", table(columns, arms, ""));
}
