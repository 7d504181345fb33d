// The level editor, which is a page of its own. It finds this tab's token where main.ts keeps it.
import { fill, make } from "../dom.js";
import type { Page } from "../page.js";
import { Scope } from "../schema.js";

export const editor: Page = {
  name: "editor",
  title: "Level editor",
  inMenu: true,
  needs: Scope.DESIGN,
  show({ api, content }) {
    const query = new URLSearchParams({ by: api.caller.member?.login ?? "" });
    fill(content, make("iframe", { src: `editor/?${query}`, title: "Level editor", class: "editor" }));
  },
};
