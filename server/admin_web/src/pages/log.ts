import { Decisions } from "../decisions.js";
import { fill, make } from "../dom.js";
import type { Page } from "../page.js";

export const log: Page = {
  name: "log",
  title: "Action log",
  inMenu: true,
  show(visit) {
    const draw = async (): Promise<void> => {
      fill(visit.content, make("div", { class: "card" }, await new Decisions(visit, draw).log()));
    };
    return draw();
  },
};
