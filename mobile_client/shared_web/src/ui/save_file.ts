import { make } from "./page.js";

// A browser may still be reading the file well after the click.
const downloadLifeMs = 60_000;

/** A plain link to the server could not carry the token, which must stay out of addresses. */
export function saveFile(name: string, contents: Blob): void {
  const link = Object.assign(make("a", ""), { href: URL.createObjectURL(contents), download: name });
  link.click();
  window.setTimeout(() => URL.revokeObjectURL(link.href), downloadLifeMs);
}
