// Every word that a player reads. docs/translating.md describes the files.
import type english from "../../languages/en.json";
import {
  "error.unreachable" as unreachable,
  "load.failed" as failed,
  "load.reload" as reload,
} from "../../languages/en.json";
import { siteUrl } from "../net/addresses.js";
import { recall, save } from "../saved.js";
import { count, figure } from "./formats.js";
import { language, rightToLeft } from "./language.js";

type WithoutForm<Key> = Key extends `${infer Message}_${string}` ? Message : Key;
export type MessageKey = WithoutForm<keyof typeof english>;
type Messages = Record<string, string>;

// On a link that is up but carries nothing, the words of the last visit are better than none.
const patienceMs = { withCopy: 3000, without: 30_000 };

/** It starts with the words for saying that no others could be loaded. */
const messages: Messages = { "error.unreachable": unreachable, "load.failed": failed, "load.reload": reload };
const plurals = new Intl.PluralRules(language);
let later: Promise<unknown> | undefined;

/** The message, with its placeholders filled in. `count` chooses among the forms of a plural. */
export function t(key: MessageKey, values: Record<string, string | number> = {}): string {
  // A form that is named by its number is English's, in a language that lacks the message.
  const forms = [values.count, values.count === 0 && "zero", plurals.select(Number(values.count)), "other"];
  const text = messages[key] ?? forms.map((form) => messages[`${key}_${form}`]).find(Boolean) ?? key;
  return text.replace(/{{\s*(\w+)\s*}}/g, (_, name: string) => {
    const value = values[name] ?? "";
    return typeof value === "number" ? count(value) : figure(value);
  });
}

/** The game's own word for one of its themes or named leaderboards. It comes with the later messages. */
export function gameText(
  kind: "theme" | "leaderboard" | "tournament" | "league" | "season",
  name: string,
): string | undefined {
  return messages[`${kind}.${name}`];
}

/** For a page that carries its words in its own script. */
export function addMessages(more: Messages): void {
  Object.assign(messages, more);
}

async function fetchPart(part: string, timeoutMs = patienceMs.without): Promise<Messages> {
  const answer = await fetch(siteUrl(`languages/${language}.${part}.json`), { signal: AbortSignal.timeout(timeoutMs) });
  if (!answer.ok) throw new Error(`${answer.url}: ${answer.status}`);
  return (await answer.json()) as Messages;
}

/** A copy is kept, so that the page has its words when the server cannot be reached. */
async function fetchFirst(): Promise<Messages> {
  const copy = recall("messages");
  try {
    const fresh = await fetchPart("first", copy ? patienceMs.withCopy : patienceMs.without);
    save("messages", JSON.stringify(fresh));
    return fresh;
  } catch (failure) {
    if (!copy) throw failure;
    return JSON.parse(copy) as Messages;
  }
}

/** Fetches the words that a page starts with, and writes those that its HTML asks for. */
export async function loadMessages(part: "first" | "viewer"): Promise<void> {
  Object.assign(messages, await (part === "first" ? fetchFirst() : fetchPart(part)));
  Object.assign(document.documentElement, { lang: language, dir: rightToLeft ? "rtl" : "ltr" });
  for (const target of document.querySelectorAll<HTMLElement>("[data-text], [data-label], [data-title]")) {
    const { text, label, title } = target.dataset as Partial<Record<string, MessageKey>>;
    if (text) target.textContent = t(text);
    if (label) target.setAttribute("aria-label", t(label));
    if (title) target.title = t(title);
  }
}

/** Waits for code that is no part of the first load, and for its words. */
export async function withMessages<Code>(code: Promise<Code>): Promise<Code> {
  later ??= fetchPart("later").then(
    (fetched) => Object.assign(messages, fetched),
    (failure: unknown) => {
      later = undefined;
      throw failure;
    },
  );
  return (await Promise.all([code, later]))[0];
}
