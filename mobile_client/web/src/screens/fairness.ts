// Tells the player whether the secret that the server revealed is the one that it was bound to.
import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import { seeds } from "../../../shared_web/src/net/seed_inputs.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { make } from "../../../shared_web/src/ui/page.js";

type Outcome = [look: "fair" | "unchecked" | "broken", text: string];

/** Call it early in a game too: a deploy may have taken the file away by the end. */
export function loadCheck(): Promise<typeof import("../commitment.js") | undefined> {
  return import("../commitment.js").catch(() => undefined);
}

async function check(snapshot: Snapshot, secret: Uint8Array | undefined): Promise<Outcome> {
  const promised = seeds.recall(snapshot.gameId)?.commitment;
  if (promised === undefined) return ["unchecked", t("fairness.noRecord")];
  const loaded = await loadCheck();
  if (!loaded) return ["unchecked", t("fairness.notLoaded")];
  if (secret && loaded.commitmentOf(snapshot, secret) === promised) return ["fair", t("fairness.fair")];
  return ["broken", t("fairness.broken")];
}

export function fairness(snapshot: Snapshot, secret: Uint8Array | undefined): HTMLElement {
  const line = make("p", "fairness", t("fairness.checking"));
  line.setAttribute("role", "status");
  void check(snapshot, secret).then(([look, text]) => {
    line.classList.add(look);
    line.textContent = text;
    if (look === "broken") line.scrollIntoView();
  });
  return line;
}
