import { timestampMs } from "@bufbuild/protobuf/wkt";

import { RequestFailed } from "../api.js";
import { type Child, fill, make, patch } from "../dom.js";
import { Nodes } from "../nodes.js";
import { address, type Page, type Visit } from "../page.js";
import { badge, card, facts, userText } from "../parts.js";
import {
  type ClusterNode,
  ErrorCode,
  type GetStatusResponse,
  GetStatusResponseSchema,
  ReloadLevelsResponseSchema,
  Scope,
} from "../schema.js";
import { Webhook } from "../webhook.js";
import { count, moment, size } from "../words.js";

// As the alert has it.
const certificateWarningMs = 14 * 24 * 3600 * 1000;

interface StatusSample {
  status: GetStatusResponse;
  atMs: number;
}

function isOnPostgres(status: GetStatusResponse): boolean {
  return status.databaseBytes === 0n;
}

function startedMs({ started }: GetStatusResponse | ClusterNode): number | undefined {
  return started && timestampMs(started);
}

/** Each process counts from its own start, so there is no rate across a restart, or from one node to another. */
function movesPerSecond(before: StatusSample | undefined, now: StatusSample): string {
  if (!before || startedMs(before.status) !== startedMs(now.status)) return "…";
  const rate = (1000 * Number(now.status.moves - before.status.moves)) / (now.atMs - before.atMs);
  return rate < 10 ? rate.toFixed(1) : count(Math.round(rate));
}

function tile(name: string, value: Child): HTMLElement {
  return make(
    "div",
    { class: "card", role: "group", "aria-label": name },
    make("span", {}, name),
    make("b", {}, value),
  );
}

function problemNotice(what: string, cause: string): Child {
  return cause !== "" && make("p", { class: "notice bad", role: "alert" }, `${what} `, userText(cause));
}

function state(status: GetStatusResponse, node: ClusterNode | undefined): Child {
  if (!status.ready) return badge("Not ready", "bad");
  return node?.draining ? badge("Draining", "plain") : badge("Ready", "good");
}

function storageFacts(status: GetStatusResponse): Record<string, Child> {
  if (isOnPostgres(status)) return { Database: "PostgreSQL" };
  return { Database: size(status.databaseBytes), "Last backup": moment(status.lastBackup) || badge("never", "bad") };
}

function certificateFacts({ certificates }: GetStatusResponse): Record<string, Child> {
  const entries = certificates.map(({ port, expires }): [string, Child] => {
    const soon = expires !== undefined && timestampMs(expires) < Date.now() + certificateWarningMs;
    const name = port === "admin" ? "Admin certificate expires" : "Certificate expires";
    return [name, soon ? badge(moment(expires), "bad") : moment(expires)];
  });
  return Object.fromEntries(entries);
}

function whose(node: ClusterNode | undefined): Child {
  return make(
    "p",
    {},
    "The figures below are only those of the node that answers",
    node && ", ",
    node && userText(node.address),
    ".",
  );
}

function figures(status: GetStatusResponse, rate: string, node: ClusterNode | undefined): Child[] {
  const tiles = [
    tile("State", state(status, node)),
    tile("Connections", count(status.connections)),
    tile("Live games", count(status.liveGames)),
    tile("Moves a second", rate),
  ];
  const server = facts({
    Version: status.version,
    Started: moment(status.started),
    ...storageFacts(status),
    ...certificateFacts(status),
  });
  const totals = facts({
    Moves: count(status.moves),
    "Games created": count(status.gamesCreated),
    "Games ended": count(status.gamesEnded),
  });
  return [
    problemNotice("Moves cannot be stored:", status.databaseProblem),
    ...status.certificates.map(({ problem }) => problemNotice("The old certificate stays in use:", problem)),
    status.replicationProblem !== "" && make("p", { class: "notice plain" }, `Warning: ${status.replicationProblem}.`),
    isOnPostgres(status) && whose(node),
    make("div", { class: "tiles" }, ...tiles),
    make("div", { class: "columns" }, card("Server", server), card("Since the start", totals)),
  ];
}

async function reloadLevels(visit: Visit): Promise<string> {
  const { added, changed, removed } = await visit.api.ask(ReloadLevelsResponseSchema, "levels/reload", "POST");
  const lists = Object.entries({ Added: added, Changed: changed, Removed: removed }).filter(([, ids]) => ids.length);
  return lists.map(([what, ids]) => `${what}: ${ids.join(", ")}.`).join(" ") || "Nothing has changed.";
}

function levelFacts(status: GetStatusResponse): Child[] {
  return [
    make("p", {}, `${count(status.levels)} on offer. A reload changes no game that has started.`),
    problemNotice("The last reload failed, so the old levels stay:", status.levelsProblem),
  ];
}

export const overview: Page = {
  name: "overview",
  title: "Overview",
  inMenu: true,
  show(visit) {
    const live = make("div", { class: "content" });
    const levels = make("div", { class: "content" });
    const outcome = make("p", { class: "notice good", role: "status" });
    const reload = visit.button("Reload levels", async () => {
      fill(outcome);
      try {
        fill(outcome, await reloadLevels(visit));
      } catch (failure) {
        // The status tells of that one, and for as long as it lasts.
        if (!(failure instanceof RequestFailed && failure.code === ErrorCode.BAD_LEVEL)) throw failure;
      }
      patch(levels, ...levelFacts(await visit.api.ask(GetStatusResponseSchema, "status")));
    });
    fill(
      visit.content,
      live,
      card("Levels", levels, outcome, make("div", { class: "actions" }, visit.api.may(Scope.DESIGN) && reload)),
      card("Replays", make("p", {}, make("a", { href: address("signing-keys") }, "Signing keys"), " vouch for them.")),
    );

    const nodes = new Nodes(visit);
    const webhook = new Webhook(visit);
    let before: StatusSample | undefined;
    return visit.keepFresh(async () => {
      const status = await visit.api.ask(GetStatusResponseSchema, "status");
      const now = { status, atMs: performance.now() };
      let node: ClusterNode | undefined;
      if (isOnPostgres(status)) {
        node = await nodes.refresh();
        // Behind a balancer, the two answers may be from different nodes.
        if (node && startedMs(node) !== startedMs(status)) node = undefined;
        if (!nodes.card.isConnected) live.before(nodes.card);
      } else nodes.card.remove();
      patch(live, ...figures(status, movesPerSecond(before, now), node));
      patch(levels, ...levelFacts(status));
      if (status.webhook) {
        webhook.show(status.webhook);
        if (!webhook.card.isConnected) live.after(webhook.card);
      } else webhook.card.remove();
      before = now;
    });
  },
};
