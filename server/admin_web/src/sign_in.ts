import { Api, RequestFailed } from "./api.js";
import { fill, make } from "./dom.js";
import { ErrorCode } from "./schema.js";

const refused = "That is not this server's admin token.";

async function problemWith(token: string): Promise<string | undefined> {
  // No header can hold anything else.
  if (!/^[ -~]+$/.test(token)) return refused;
  try {
    await new Api(token, () => {}).bytes("status");
    return undefined;
  } catch (failure) {
    if (!(failure instanceof RequestFailed)) throw failure;
    return failure.code === ErrorCode.UNAUTHENTICATED ? refused : failure.message;
  }
}

/** Takes over the whole page until it has a token that the server accepts. */
export function askForToken(reason: string): Promise<string> {
  const input = make("input", { id: "token", type: "password", autocomplete: "current-password", required: "" });
  const problem = make("p", { class: "notice bad", role: "alert" }, reason || undefined);
  const form = make(
    "form",
    { class: "card" },
    make("h1", {}, make("img", { src: "icon.svg", alt: "" }), "match3 operations"),
    make("label", { for: "token" }, "Admin token"),
    input,
    make("p", { class: "quiet" }, "Unless a setting gives it, it is in the file admin-token in the data folder."),
    problem,
    make("button", { class: "primary" }, "Sign in"),
  );
  document.title = "Sign in · match3";
  fill(document.body, make("main", { class: "sign-in" }, form));
  input.focus();
  return new Promise((resolve) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const token = input.value.trim();
      void problemWith(token).then((text) => (text ? fill(problem, text) : resolve(token)));
    });
  });
}
