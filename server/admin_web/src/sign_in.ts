// The page before anybody has signed in.
import { Api, RequestFailed } from "./api.js";
import { type Child, fill, make } from "./dom.js";
import { messageOf } from "./page.js";
import { finishProviderSignIn, goToProvider } from "./provider_sign_in.js";
import { ErrorCode, StaffSessionSchema, StaffSignInWaysSchema } from "./schema.js";
import { sentence } from "./words.js";

const nobody = new Api("", () => {});

async function checkedToken(token: string): Promise<string> {
  const refused = new Error("That is not this server's admin token.");
  // No header can hold anything else.
  if (!/^[ -~]+$/.test(token)) throw refused;
  try {
    await new Api(token, () => {}).bytes("status");
    return token;
  } catch (failure) {
    throw failure instanceof RequestFailed && failure.code === ErrorCode.UNAUTHENTICATED ? refused : failure;
  }
}

class SignInPage {
  private readonly problem = make("p", { class: "notice bad", role: "alert" });
  private busy = false;

  constructor(private readonly signedIn: (token: string) => void) {}

  async show(reason: string): Promise<void> {
    // While the database is down, the admin token still works.
    const ways = await nobody.ask(StaffSignInWaysSchema, "sign-in").catch(() => undefined);
    const forStaff = ways?.hasStaff ?? true;
    const providers = (ways?.providers ?? []).map(({ name, title }) => {
      const button = make("button", { type: "button" }, `Sign in with ${title}`);
      button.addEventListener("click", () => this.attempt(() => goToProvider(nobody, name)));
      return button;
    });
    const heading = make("h1", {}, make("img", { src: "icon.svg", alt: "" }), "match3 operations");
    const first = forStaff ? this.passwordForm() : this.tokenForm("Sign in", "primary");
    const other: Child = forStaff && make("div", { class: "card" }, this.tokenForm("Use the token", ""));
    const card = make("div", { class: "card" }, heading, this.problem, first, ...providers);
    document.title = "Sign in · match3";
    fill(this.problem, reason || undefined);
    fill(document.body, make("main", { class: "sign-in" }, card, other));
    card.querySelector("input")?.focus();
    this.attempt(() => finishProviderSignIn(nobody));
  }

  private attempt(getToken: () => Promise<string | void>): void {
    if (this.busy) return;
    this.busy = true;
    void getToken()
      .then((token) => token && this.signedIn(token))
      .catch((failure) => fill(this.problem, sentence(messageOf(failure))))
      .finally(() => (this.busy = false));
  }

  private form(getToken: () => Promise<string>, ...children: Child[]): HTMLElement {
    const form = make("form", { class: "content" }, ...children);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      fill(this.problem);
      this.attempt(getToken);
    });
    return form;
  }

  private passwordForm(): HTMLElement {
    const login = make("input", { autocomplete: "username", autocapitalize: "off", spellcheck: "false", required: "" });
    const password = make("input", { type: "password", autocomplete: "current-password", required: "" });
    const body = (): object => ({ login: login.value, password: password.value });
    return this.form(
      async () => (await nobody.ask(StaffSessionSchema, "sessions", "POST", body())).token,
      make("label", {}, "Login", login),
      make("label", {}, "Password", password),
      make("button", { class: "primary" }, "Sign in"),
    );
  }

  private tokenForm(verb: string, look: string): HTMLElement {
    const input = make("input", { type: "password", autocomplete: "off", required: "" });
    return this.form(
      () => checkedToken(input.value.trim()),
      make("label", {}, "Admin token", input),
      make("p", { class: "quiet" }, "Unless a setting gives it, it is in the file admin-token in the data folder."),
      make("button", { class: look }, verb),
    );
  }
}

/** Takes over the whole page until it has a token that the server accepts. */
export function askForToken(reason: string): Promise<string> {
  return new Promise((resolve) => void new SignInPage(resolve).show(reason));
}
