// What a banned player is told, and until when.
import { type Child, make } from "./dom.js";
import { userText } from "./parts.js";
import { type Ban, BanCause } from "./schema.js";
import { moment, named } from "./words.js";

const hourMs = 3_600_000;
// The server's limit, which it counts in bytes.
const maxMessageLength = 1000;

const hoursByLength = {
  "No end": 0,
  "1 hour": 1,
  "1 day": 24,
  "3 days": 72,
  "7 days": 168,
  "30 days": 720,
  "1 year": 8760,
};
const causes = {
  None: BanCause.UNSPECIFIED,
  Cheating: BanCause.CHEATING,
  "An unacceptable name": BanCause.NAME,
  "Unfair behavior toward others": BanCause.CONDUCT,
};

function choice(values: Record<string, number>): HTMLSelectElement {
  return make("select", {}, ...Object.entries(values).map(([label, value]) => new Option(label, String(value))));
}

/** More fields for a ban's dialog. `body` reads them. */
export function askBanTerms(): { fields: HTMLElement[]; body: () => object } {
  const [length, cause] = [choice(hoursByLength), choice(causes)];
  const message = make("input", { maxlength: String(maxMessageLength), dir: "auto" });
  // A second try must ask for the same end, or it would be another ban.
  let start: number | undefined;
  const body = (): object => {
    start ??= Date.now();
    const ends = Number(length.value) > 0 ? new Date(start + Number(length.value) * hourMs) : undefined;
    return { ban: { cause: Number(cause.value), message: message.value.trim(), ends } };
  };
  const fields = [
    make("label", {}, "Length", length),
    make("label", {}, "Cause that the player is told, in their language", cause),
    make("label", {}, "Message to the player, if any", message),
  ];
  return { fields, body };
}

export function describeBan(ban: Ban | undefined): Child {
  if (!ban) return undefined;
  return make(
    "p",
    {},
    ban.ends ? `Until ${moment(ban.ends)}.` : "With no end.",
    ban.cause !== BanCause.UNSPECIFIED && ` Cause told: ${named(BanCause, ban.cause)}.`,
    ...(ban.message ? [" Message: “", userText(ban.message), "”"] : []),
  );
}
