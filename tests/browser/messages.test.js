// Holds the message files against the code and against each other. It needs no browser.
import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";

import ts from "typescript";

import { messageOf, readLanguages } from "../../mobile_client/web/languages.js";
import { checkout } from "../support/process.js";

const clients = join(checkout, "mobile_client");
const languages = await readLanguages();
const english = languages.get("en");
const messages = new Set(Object.keys(english).map(messageOf));

async function sources(ending) {
  const paths = (await readdir(clients, { recursive: true })).filter((path) => path.endsWith(ending));
  return Promise.all(paths.map(async (path) => ({ path, text: await readFile(join(clients, path), "utf8") })));
}

function placeholdersOf(text) {
  return [...text.matchAll(/{{(\w+)}}/g)].map(([, name]) => name);
}

/** Each call of `t` with a key and its values written out: the key, and the values' names. */
function callsIn({ path, text }) {
  const calls = [];
  const keysOf = (node) =>
    ts.isConditionalExpression(node)
      ? [node.whenTrue, node.whenFalse].flatMap(keysOf)
      : ts.isStringLiteral(node)
        ? [node.text]
        : [];
  const visit = (node) => {
    if (ts.isCallExpression(node) && node.expression.text === "t") {
      const [key, values] = node.arguments;
      const given = values ? values.properties?.map(({ name }) => name?.text) : [];
      if (given) calls.push(...keysOf(key).map((key) => ({ path, key, given })));
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest));
  return calls;
}

// The compiler refuses a key in the code that has no message.
test("every message is used, and the pages ask for none that is missing", async () => {
  const pages = await sources(".html");
  const code = [...(await sources(".ts")), ...pages].map(({ text }) => text).join();
  assert.deepEqual(
    [...messages].filter((key) => !code.includes(`"${key}"`)),
    [],
  );
  const asked = pages.flatMap(({ text }) => [...text.matchAll(/data-(?:text|label|title)="([^"]*)"/g)]);
  assert.ok(asked.length > 0);
  assert.deepEqual(
    asked.map(([, key]) => key).filter((key) => !(key in english)),
    [],
  );
});

test("the code gives a value for each placeholder, and a count for each plural", async () => {
  const calls = (await sources(".ts")).flatMap(callsIn);
  assert.ok(calls.length > messages.size / 2);
  const lacks = ({ key, given }) => {
    const needed =
      key in english ? placeholdersOf(english[key]) : ["count", ...placeholdersOf(english[`${key}_other`])];
    return needed.some((name) => !given.includes(name));
  };
  assert.deepEqual(calls.filter(lacks), []);
});

test("no message has a key that is kept for a game's own texts, or that a tool would take for a folder", () => {
  assert.deepEqual(
    [...messages].filter((key) => !/^(?!(level|chapter|theme|leaderboard)\.)[a-z]\w*\.[a-z][a-zA-Z\d]*$/.test(key)),
    [],
  );
});

for (const [tag, own] of languages) {
  const forms = new Intl.PluralRules(tag).resolvedOptions().pluralCategories;

  test(`${tag}.json has every message, in each plural form of its language, and nothing else`, () => {
    const keys = [...messages].flatMap((key) => (key in english ? key : forms.map((form) => `${key}_${form}`)));
    const missing = keys.filter((key) => !own[key]);
    const unknown = Object.keys(own).filter((key) => !keys.includes(key));
    assert.deepEqual({ missing, unknown }, { missing: [], unknown: [] });
  });

  test(`${tag}.json has the placeholders of English`, () => {
    const differs = ([key, text]) => {
      const [wanted, found] = [english[key] ?? english[`${messageOf(key)}_other`] ?? "", text].map(placeholdersOf);
      // Where a form stands for one number, the word can say it.
      const spared = /_(zero|one|two)$/.test(key) ? ["count"] : [];
      const left = wanted.filter((name) => ![...found, ...spared].includes(name));
      return left.length > 0 || found.some((name) => !wanted.includes(name));
    };
    assert.deepEqual(Object.entries(own).filter(differs), []);
  });

  test(`the plural forms that match3 check wants of ${tag} are those of Intl`, async () => {
    const table = JSON.parse(await readFile(join(clients, "shared_web/plurals.json"), "utf8"));
    assert.deepEqual(new Set(table[tag]), new Set(forms));
  });
}
