// How far a player is in the campaign.
import { route } from "./api.js";
import { fill, make } from "./dom.js";
import type { Visit } from "./page.js";
import { badge, buttons, card, type Column, table, userText } from "./parts.js";
import { type CampaignLevel, GetMapResponseSchema } from "./schema.js";
import { count } from "./words.js";

const levelsPerPage = 10;

function stateOf({ won, unlocked }: CampaignLevel): HTMLElement {
  return won ? badge("won", "good") : badge(unlocked ? "unlocked" : "locked", "plain");
}

const columns: Column<CampaignLevel>[] = [
  { heading: "Number", numeric: true, cell: ({ number }) => count(number) },
  { heading: "Level", cell: ({ level }) => level && userText(level.title ? `${level.title} (${level.id})` : level.id) },
  { heading: "State", cell: stateOf },
  { heading: "Stars", numeric: true, cell: ({ won, stars }) => won && count(stars) },
  { heading: "Best score", numeric: true, cell: ({ won, bestScore }) => won && count(bestScore) },
];

export async function progressCard(visit: Visit, playerId: string): Promise<HTMLElement> {
  const place = make("div", { class: "content", tabindex: "-1" });
  const summary = make("p");
  const read = async (start: string): Promise<HTMLElement[]> => {
    const path = route`players/${playerId}/progress?limit=${String(levelsPerPage)}` + start;
    const { total, stars, current, levels, chapters } = await visit.api.ask(GetMapResponseSchema, path);
    const first = levels[0]?.number ?? 1;
    const turn = (label: string, to: number): HTMLElement =>
      visit.button(label, () => showLevels(`&first=${Math.max(1, to)}`));
    const gate = chapters.find((chapter) => chapter.first === current && !chapter.open);
    fill(
      summary,
      `At level ${count(current)} of ${count(total)}. Stars: ${count(stars)}.`,
      gate && ` Its chapter's gate asks for ${count(gate.gate)}.`,
    );
    return [
      table(columns, levels, "The campaign has no such levels."),
      buttons(
        first > 1 && turn("Earlier levels", first - levelsPerPage),
        first + levels.length <= total && turn("Later levels", first + levels.length),
      ),
    ];
  };
  const showLevels = async (start: string): Promise<void> => {
    fill(place, ...(await read(start)));
    place.focus({ preventScroll: true });
  };
  await read("");
  fill(place, buttons(visit.button("Show the levels", () => showLevels(""))));
  return card("Progress", summary, place);
}
