// Who is signed in, and their password.
import { badges } from "../access.js";
import { fill, make } from "../dom.js";
import { address, type Page, type Visit } from "../page.js";
import { buttons, card, facts } from "../parts.js";
import { Role, Scope, type StaffMember } from "../schema.js";
import { waysIn } from "./staff.js";

// The server's limit.
const minPasswordLength = 12;

function passwordCard(visit: Visit, login: string, changed: () => void): HTMLElement {
  const input = (autocomplete: string): HTMLInputElement =>
    make("input", { type: "password", autocomplete, required: "" });
  const [old, fresh, again] = [input("current-password"), input("new-password"), input("new-password")];
  fresh.minLength = minPasswordLength;
  const outcome = make("p", { class: "notice good", role: "status" });
  const form = make(
    "form",
    { class: "content" },
    // For password managers.
    make("input", { autocomplete: "username", value: login, hidden: "" }),
    make("label", {}, "Old password", old),
    make("label", {}, "New password", fresh),
    make("label", {}, "New password again", again),
    make("p", { class: "quiet" }, `At least ${minPasswordLength} characters. A few unrelated words make a good one.`),
    outcome,
    buttons(make("button", { class: "primary" }, "Change the password")),
  );
  const change = async (): Promise<void> => {
    fill(outcome);
    if (fresh.value !== again.value) throw new Error("The two new passwords differ.");
    await visit.api.bytes("me/password", "PUT", { oldPassword: old.value, newPassword: fresh.value });
    await visit.api.identify();
    form.reset();
    changed();
    fill(outcome, "It has been changed, and your other sessions have ended.");
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    void visit.attempt(change).then(() => (form.ariaBusy = null));
  });
  return card("Password", form);
}

/** For the top of every page. */
export function passwordReminder(member: StaffMember | undefined): HTMLElement | undefined {
  if (!member?.passwordIsGiven) return undefined;
  const link = make("a", { href: address("account") }, "Choose your own");
  return make("p", { class: "notice plain reminder" }, "An admin chose your password, and so knows it. ", link, ".");
}

export const account: Page = {
  name: "account",
  title: "Your account",
  async show(visit) {
    const { api } = visit;
    await api.identify();
    const about = make("div");
    const describe = (): void => {
      const { actor, scopes, member } = api.caller;
      if (!member?.passwordIsGiven) document.querySelector(".reminder")?.remove();
      const shown = {
        "In the log": actor,
        Roles: member && badges(Role, member.roles),
        Scopes: badges(Scope, scopes),
        "Signs in with": member && waysIn(member),
      };
      fill(about, facts(shown));
    };
    describe();
    const { member } = api.caller;
    const advice =
      !member &&
      api.may(Scope.STAFF) &&
      make(
        "p",
        {},
        "The log cannot tell who has this token. ",
        make("a", { href: address("staff") }, "Make an account"),
        " for each person.",
      );
    const password = member?.hasPassword && passwordCard(visit, member.login, describe);
    fill(visit.content, make("div", { class: "columns" }, card("Signed in", about, advice), password));
  },
};
