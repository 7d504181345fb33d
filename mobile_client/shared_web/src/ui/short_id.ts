// The id that a player reads out to support, and that staff search by.

const shortIdDigits = 8;

/** The short form of a player's or a game's id: "3FA9C271". */
export function shortId(id: string): string {
  return id.slice(0, shortIdDigits).toUpperCase();
}

/** Says whether the text of `source` is on the clipboard. It is left selected, for a player who has to copy by hand. */
export async function copyFrom(source: HTMLElement): Promise<boolean> {
  const isField = source instanceof HTMLInputElement;
  if (isField) source.select();
  else getSelection()?.selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(isField ? source.value : (source.textContent ?? ""));
    return true;
  } catch {
    // Plain http has no navigator.clipboard, and a frame may be denied it.
    return document.execCommand("copy");
  }
}
