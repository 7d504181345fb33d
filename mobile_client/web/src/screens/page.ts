// Access to the elements of index.html.

export function element<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} "${id}"`);
  return found;
}

/** The same text again would make a screen reader repeat it, and the browser lay it out anew. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function showScreen(name: "home" | "game"): void {
  for (const id of ["home", "game"]) element(id, HTMLElement).hidden = id !== name;
}

/** The quiet notice at the top. CSS holds it back for a moment, so that a short gap goes unseen. */
export function showLinkNotice(text: string): void {
  setText(element("link-notice", HTMLElement), text);
}
