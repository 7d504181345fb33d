// The frame around every page: the menu, the search, and which page the address names.
import type { Api } from "./api.js";
import { fill, make } from "./dom.js";
import { address, type Page, Visit } from "./page.js";
import { passwordReminder } from "./pages/account.js";

// A backend's link to a game signs its player in, and that must not get into the browser's history or a proxy's log.
const playerToken = /(?<=[#&]token=)[0-9a-f]{64}/g;

function searchForm(go: (to: string) => void): HTMLElement {
  const hint = "Id, name or link";
  const looks = { type: "search", placeholder: hint, "aria-label": hint, spellcheck: "false", autocapitalize: "off" };
  const input = make("input", { ...looks, required: "" });
  const form = make("form", { role: "search" }, input, make("button", {}, "Look up"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    go(address("find", input.value.replace(playerToken, "").replaceAll("\t", " ")));
  });
  return form;
}

export class Layout {
  private readonly menu = make("nav");
  private readonly main = make("main");
  private visit: Visit | undefined;

  /** The first page is the one for an address that names none. */
  constructor(
    private readonly api: Api,
    private readonly pages: [Page, ...Page[]],
    signOut: () => void,
  ) {
    const leave = make("button", { type: "button" }, "Sign out");
    leave.addEventListener("click", signOut);
    const brand = make("span", { class: "brand" }, make("img", { src: "icon.svg", alt: "" }), "match3");
    const search = searchForm((to) => (location.hash === to ? this.open() : location.assign(to)));
    const who = make(
      "a",
      { href: address("account"), title: "Your account" },
      api.caller.member?.login ?? api.caller.actor,
    );
    const own = make("div", { class: "own" }, who, leave);
    fill(document.body, make("header", {}, brand, search, own, this.menu), this.main);
    window.addEventListener("hashchange", this.open);
    this.open();
  }

  close(): void {
    window.removeEventListener("hashchange", this.open);
    this.visit?.leaving.abort();
  }

  private readonly open = (): void => {
    const [, name, argument = ""] = location.hash.split("/");
    const page = this.pages.find((page) => page.name === name) ?? this.pages[0];
    const link = (to: Page): HTMLElement =>
      make("a", { href: address(to.name), "aria-current": to === page ? "page" : "false" }, to.title);
    const isOffered = ({ needs }: Page): boolean => needs === undefined || this.api.may(needs);
    fill(this.menu, ...this.pages.filter((each) => each.inMenu && isOffered(each)).map(link));

    this.visit?.leaving.abort();
    const visit = (this.visit = new Visit(this.api));
    const heading = make("h1", { tabindex: "-1" }, page.title);
    document.title = `${page.title} · match3 at ${location.host}`;
    fill(this.main, heading, passwordReminder(this.api.caller.member), visit.problem, visit.content);
    heading.focus();
    if (!isOffered(page)) return fill(visit.problem, "Your roles do not include this page.");
    void visit.attempt(() => page.show(visit, decodeURIComponent(argument)));
  };
}
