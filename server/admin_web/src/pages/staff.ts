// Staff's accounts, for admins.
import { actorLink, badges, choices, nameInput, noNews, roleTexts, SecretNotice } from "../access.js";
import { route } from "../api.js";
import { confirm, type Question } from "../dialog.js";
import { type Child, fill, make } from "../dom.js";
import type { Page, Visit } from "../page.js";
import { buttons, card, type Column, lines, table, userText } from "../parts.js";
import {
  ListStaffResponseSchema,
  Role,
  Scope,
  type StaffMember,
  StaffSignInWaysSchema,
  type StaffSignInWays_Provider as Provider,
} from "../schema.js";
import { count, moment, randomHex } from "../words.js";

const randomPassword = (): string => randomHex(12);

export function waysIn({ hasPassword, passwordIsGiven, issuer, subject }: StaffMember): Child {
  const ways = [
    hasPassword && (passwordIsGiven ? "a given password" : "a password"),
    subject !== "" && make("span", {}, userText(subject), " at ", userText(issuer)),
  ].filter(Boolean);
  return ways.length > 0 ? lines(ways) : "nothing";
}

/** The fields for an identity at a provider. `changes` gives nothing while they are as they were. */
function identityFields(providers: Provider[], member?: StaffMember): { fields: HTMLElement[]; changes: () => object } {
  const provider = make("select", {}, ...providers.map(({ name, title }) => make("option", { value: name }, title)));
  provider.value = (providers.find(({ issuer }) => issuer === member?.issuer) ?? providers[0])?.name ?? "";
  const subject = make("input", { value: member?.subject ?? "", autocapitalize: "off", spellcheck: "false" });
  const read = (): object =>
    subject.value.trim() ? { provider: provider.value, subject: subject.value.trim() } : { subject: "" };
  const before = JSON.stringify(read());
  const hint = "Optional. They are shown their subject when they try to sign in by the provider.";
  const fields = [
    make("label", {}, "Provider", provider),
    make("label", {}, "Subject there", subject),
    make("p", { class: "quiet" }, hint),
  ];
  return {
    fields: providers.length > 0 ? fields : [],
    changes: () => (JSON.stringify(read()) === before ? {} : read()),
  };
}

class Staff {
  private readonly secret = new SecretNotice();
  private readonly list = make("div", { class: "stacks" });
  private providers: Provider[] = [];

  constructor(private readonly visit: Visit) {}

  async show(): Promise<void> {
    this.providers = (await this.visit.api.ask(StaffSignInWaysSchema, "sign-in")).providers;
    await this.draw();
    const add = this.visit.button("Add a member", () => this.add(), "primary");
    fill(this.visit.content, this.secret.element, card("Accounts", this.list, buttons(add)));
  }

  private async draw(): Promise<void> {
    const { members } = await this.visit.api.ask(ListStaffResponseSchema, "staff");
    const columns: Column<StaffMember>[] = [
      { heading: "Login", cell: ({ login }) => actorLink(`staff:${login}`, login) },
      { heading: "Roles", cell: ({ roles }) => badges(Role, roles) },
      { heading: "Signs in with", cell: waysIn },
      { heading: "Last sign-in", cell: ({ lastSignIn }) => moment(lastSignIn) || "never" },
      { heading: "Sessions", numeric: true, cell: ({ sessions }) => count(sessions) },
      { heading: "Actions", cell: (member) => this.controls(member) },
    ];
    fill(this.list, table(columns, members, "Nobody has an account yet. Start with your own, as an admin."));
  }

  private controls(member: StaffMember): Child {
    const button = (label: string, work: () => Promise<void>, look = ""): HTMLElement => {
      const made = this.visit.button(label, work, `small ${look}`);
      made.ariaLabel = `${label}: ${member.login}`;
      return made;
    };
    return buttons(
      button("Edit", () => this.edit(member)),
      button("New password", () => this.resetPassword(member)),
      member.sessions > 0 && button("Sign out", () => this.signOut(member)),
      button("Remove", () => this.remove(member), "danger"),
    );
  }

  private change(question: Question, request: () => Promise<unknown>, ...fields: HTMLElement[]): Promise<boolean> {
    this.secret.clear();
    const send = (): Promise<undefined> => request().then(noNews);
    return confirm(this.visit, question, { check: noNews, send, redraw: () => this.draw() }, ...fields);
  }

  private async add(): Promise<void> {
    const login = nameInput();
    const roles = choices("Roles", Role, roleTexts);
    const identity = identityFields(this.providers);
    const password = randomPassword();
    const byProvider = (): boolean => "provider" in identity.changes();
    const request = (): Promise<Blob> =>
      this.visit.api.bytes("staff", "POST", {
        login: login.value,
        roles: roles.chosen(),
        ...(byProvider() ? identity.changes() : { password }),
      });
    const effect = `They get a random password${this.providers.length > 0 ? ", unless you give a subject" : ""}. The log will name them by their login.`;
    const question = { question: "Add a member of staff?", effect, verb: "Add" };
    const added = await this.change(
      question,
      request,
      make("label", {}, "Login", login),
      roles.field,
      ...identity.fields,
    );
    if (added && !byProvider()) this.showPassword(login.value.trim().toLowerCase(), password);
  }

  private async edit(member: StaffMember): Promise<void> {
    const roles = choices("Roles", Role, roleTexts, member.roles);
    const identity = identityFields(this.providers, member);
    const drop = make("input", { type: "checkbox" });
    const dropping = member.hasPassword && this.providers.length > 0;
    const request = (): Promise<Blob> =>
      this.visit.api.bytes(route`staff/${member.login}`, "PUT", {
        roles: roles.chosen(),
        ...identity.changes(),
        ...(drop.checked && { password: "" }),
      });
    const question = { question: `Change ${member.login}?`, effect: "It holds from their next request.", verb: "Save" };
    const more = dropping ? [make("label", { class: "tick" }, drop, "Take their password away")] : [];
    await this.change(question, request, roles.field, ...identity.fields, ...more);
  }

  private async resetPassword({ login }: StaffMember): Promise<void> {
    const password = randomPassword();
    const effect = "They get a random one, and are signed out everywhere.";
    const question = { question: `Give ${login} a new password?`, effect, verb: "Make a password" };
    const request = (): Promise<Blob> => this.visit.api.bytes(route`staff/${login}`, "PUT", { password });
    if (await this.change(question, request)) this.showPassword(login, password);
  }

  private async signOut({ login }: StaffMember): Promise<void> {
    const question = {
      question: `Sign ${login} out everywhere?`,
      effect: "They can sign in again.",
      verb: "End the sessions",
    };
    await this.change(question, () => this.visit.api.bytes(route`staff/${login}/sessions`, "DELETE"));
  }

  private async remove({ login }: StaffMember): Promise<void> {
    const effect =
      "They are signed out at once. The log keeps what they did, and API keys that they made go on working.";
    const question = { question: `Remove ${login}?`, effect, verb: "Remove" };
    await this.change(question, () => this.visit.api.bytes(route`staff/${login}`, "DELETE"));
  }

  private showPassword(login: string, password: string): void {
    this.secret.show(`Pass this password on to ${login}, who should then choose their own.`, "password", password);
  }
}

export const staff: Page = {
  name: "staff",
  title: "Staff",
  inMenu: true,
  needs: Scope.STAFF,
  show: (visit) => new Staff(visit).show(),
};
