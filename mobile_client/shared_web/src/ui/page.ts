// Access to the elements of a page's index.html, and the making of more.

export function element<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} "${id}"`);
  return found;
}

/** A string among the children is text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, run: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  const made = make("button", className, ...children);
  made.addEventListener("click", run);
  return made;
}

/** It opens beside the game, which stays as it is. */
export function link(className: string, href: string, text: string): HTMLAnchorElement {
  return Object.assign(make("a", className, text), { href, target: "_blank", rel: "noopener" });
}

export function shape(tag: string, attributes: Record<string, string | number>, ...children: Node[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** One of the symbols in art.svg. */
export function icon(name: string): SVGElement {
  return shape("svg", { class: name, "aria-hidden": "true" }, shape("use", { href: `#icon-${name}` }));
}

/** The same text again would make a screen reader repeat it, and the browser lay it out anew. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Replaces only the children that differ, so that news from the server takes neither the keyboard's place nor the
 * button under a finger. A child that stays keeps its listeners.
 */
export function renew(parent: Element, children: HTMLElement[]): void {
  children.forEach((child, i) => {
    const old = parent.children[i];
    if (!old) return parent.append(child);
    if (old.isEqualNode(child)) return;
    const focused = old.contains(document.activeElement);
    old.replaceWith(child);
    if (focused) (child.querySelector("button") ?? child).focus({ preventScroll: true });
  });
  while (parent.children.length > children.length) parent.lastElementChild?.remove();
}

/** A short swell that draws the eye. */
export function pulse(target: Element | undefined): void {
  if (document.documentElement.classList.contains("still")) return;
  target?.animate({ transform: ["none", "scale(1.35)", "none"] }, { duration: 260, easing: "ease-out" });
}

export function onClick(selector: string, run: () => void): void {
  for (const target of document.querySelectorAll(selector)) target.addEventListener("click", run);
}
