// The nodes that share a PostgreSQL database, and draining one.
import { route } from "./api.js";
import { confirm, type News, type Question } from "./dialog.js";
import { type Child, make, patch } from "./dom.js";
import { messageOf, type Visit } from "./page.js";
import { badge, card, type Column, table, userText } from "./parts.js";
import { type ClusterNode, ListNodesResponseSchema, Scope } from "./schema.js";
import { count, moment } from "./words.js";

function state(node: ClusterNode): Child {
  if (!node.reachable) return badge("unreachable", "bad");
  if (node.draining) return badge("draining", "plain");
  return badge(node.leads ? "leads" : "serves", "good");
}

function place(node: ClusterNode): Child {
  return make(
    "div",
    {},
    userText(node.address),
    node.answering && make("div", { class: "quiet" }, "answers this page"),
  );
}

function question({ address, draining }: ClusterNode): Question {
  return draining
    ? { verb: "Undrain", question: `Undrain ${address}?`, effect: "It takes players again." }
    : {
        verb: "Drain",
        question: `Drain ${address}?`,
        effect:
          "Its games and players move to the other nodes. It takes no players until it is undrained or restarted.",
      };
}

function button(node: ClusterNode): Child {
  const { verb } = question(node);
  return make("button", { type: "button", value: node.nodeId, "aria-label": `${verb} ${node.address}` }, verb);
}

const columns: Column<ClusterNode>[] = [
  { heading: "Address", cell: place },
  { heading: "State", cell: state },
  { heading: "Action", cell: button },
  { heading: "Connections", numeric: true, cell: (node) => (node.reachable ? count(node.connections) : "?") },
  { heading: "Live games", numeric: true, cell: (node) => (node.reachable ? count(node.liveGames) : "?") },
  { heading: "Version", cell: (node) => userText(node.version) },
  { heading: "Started", cell: (node) => moment(node.started) },
  { heading: "Id", cell: (node) => make("span", { class: "id" }, node.nodeId) },
];

export class Nodes {
  private listed: ClusterNode[] = [];
  private readonly problem = make("p", { class: "notice bad", role: "alert" });
  private readonly list = make("div", { class: "nodes" });
  readonly card = card("Nodes", this.problem, this.list);

  constructor(private readonly visit: Visit) {
    // One listener for all the buttons, since a refresh replaces some and keeps others.
    this.list.addEventListener("click", ({ target }) => {
      const node = target instanceof HTMLButtonElement && this.listed.find((each) => each.nodeId === target.value);
      if (node) void this.toggleDrain(node);
    });
  }

  /** Gives the node that answered. One that cannot reach the database has no list, so the last stays, marked as old. */
  async refresh(): Promise<ClusterNode | undefined> {
    let problem = "";
    try {
      this.listed = (await this.visit.api.ask(ListNodesResponseSchema, "nodes")).nodes;
      const offered = columns.filter(({ heading }) => heading !== "Action" || this.visit.api.may(Scope.OPERATE));
      patch(this.list, table(offered, this.listed, "No node is listed yet."));
    } catch (failure) {
      problem = `The nodes cannot be listed: ${messageOf(failure)}`;
    }
    patch(this.problem, problem !== "" && problem);
    this.list.classList.toggle("old", problem !== "");
    return problem ? undefined : this.listed.find((node) => node.answering);
  }

  private async toggleDrain(shown: ClusterNode): Promise<void> {
    const { api } = this.visit;
    const { nodeId } = shown;
    const check = async (): Promise<News> => {
      const now = (await api.ask(ListNodesResponseSchema, "nodes")).nodes.find((node) => node.nodeId === nodeId);
      if (!now) return "This node has stopped or restarted.";
      return now.draining !== shown.draining && `This node is ${now.draining ? "draining" : "taking players"} already.`;
    };
    const send = async (): Promise<undefined> => {
      await api.bytes(route`nodes/${nodeId}/drain`, shown.draining ? "DELETE" : "PUT");
    };
    await confirm(this.visit, question(shown), { check, send, redraw: () => this.refresh() });
  }
}
