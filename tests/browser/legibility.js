// Finds text that a player could not read. These functions run in the page.

/** Each text on show that is cut off, spills out of its button or card, or lies over another. */
export function findClipped() {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const slack = 1.5;
  const faults = [];
  const lines = [];
  const ancestorsOf = (part) => (part && part !== document.body ? [part, ...ancestorsOf(part.parentElement)] : []);
  const isUnseen = (part) => getComputedStyle(part).clipPath === "inset(50%)";
  const sticksOut = (line, box, [from, to]) => line[from] < box[from] - slack || line[to] > box[to] + slack;
  const [across, down] = [
    ["left", "right"],
    ["top", "bottom"],
  ];

  function faultOf(line, ancestors) {
    if (sticksOut(line, { left: 0, right: innerWidth }, across)) return "is off the screen";
    let scrolls = false;
    let painted = false;
    for (const part of ancestors) {
      const { overflowY, backgroundColor, backgroundImage, position } = getComputedStyle(part);
      scrolls ||= overflowY === "auto" || overflowY === "scroll";
      const box = part.getBoundingClientRect();
      const outside = sticksOut(line, box, across) || (!scrolls && sticksOut(line, box, down));
      if (outside && overflowY !== "visible") return "is cut off";
      const paints = backgroundImage !== "none" || backgroundColor !== "rgba(0, 0, 0, 0)";
      if (outside && paints && !painted) return "spills out";
      // A badge or a label may be set on the edge of its button.
      painted ||= paints || position === "absolute";
    }
    return !scrolls && sticksOut(line, { top: 0, bottom: innerHeight }, down) ? "is off the screen" : undefined;
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    const ancestors = ancestorsOf(parentElement);
    const unseen = ancestors.some(isUnseen);
    if (!data.trim() || unseen || !parentElement.checkVisibility({ visibilityProperty: true })) continue;
    // A player's name may be of any length, and ends in dots where it must.
    if (parentElement.matches("bdi:not([lang])")) continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    const layer = ancestors.find((part) => /auto|scroll/.test(getComputedStyle(part).overflowY));
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // A line's box has room above and below its letters, which differs from font to font.
      const [middle, half] = [(top + bottom) / 2, parseFloat(getComputedStyle(parentElement).fontSize) * 0.35];
      const line = { left, right, top: middle - half, bottom: middle + half, data, layer };
      const meets = (other) =>
        other.layer === layer &&
        Math.min(right, other.right) - Math.max(left, other.left) > slack &&
        Math.min(line.bottom, other.bottom) - Math.max(line.top, other.top) > slack;
      const beneath = lines.find(meets);
      const fault = faultOf(line, ancestors) ?? (beneath && `lies over "${beneath.data}"`);
      if (fault) faults.push(`"${data}" ${fault}`);
      lines.push(line);
    }
  }

  for (const control of root.querySelectorAll("button, input, select")) {
    const box = control.getBoundingClientRect();
    const ancestors = ancestorsOf(control.parentElement);
    const fault = box.width > 0 && !ancestors.some(isUnseen) && faultOf(box, ancestors);
    if (fault && fault !== "spills out")
      faults.push(`the control "${control.ariaLabel ?? control.textContent}" ${fault}`);
  }

  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  const arrowWidth = 16;
  for (const select of root.querySelectorAll("select")) {
    const { font, paddingLeft, paddingRight, appearance } = getComputedStyle(select);
    const text = select.selectedOptions[0]?.text ?? "";
    const margins = parseFloat(paddingLeft) + parseFloat(paddingRight) + (appearance === "none" ? 0 : arrowWidth);
    ruler.font = font;
    const fits = ruler.measureText(text).width + margins <= select.clientWidth + slack;
    if (select.checkVisibility() && !fits) faults.push(`"${text}" is cut off`);
  }
  return [...new Set(faults)];
}

/** Each text, label or drawn word with plain Latin letters, of which the pseudo-language has none. */
export function findUntranslated() {
  const texts = [document.title, ...window.drawnTexts];
  // What names its own language is meant to be in it.
  for (const part of document.querySelectorAll("body :not([lang], noscript, script, style, .code)")) {
    texts.push(
      ...["aria-label", "aria-valuetext", "title", "label", "alt"].map((name) => part.getAttribute(name) ?? ""),
    );
    for (const child of part.childNodes) if (child instanceof Text) texts.push(child.data);
  }
  const withoutIds = (text) => text.replace(/\b[\dA-F]{8,}\b/gi, "");
  return [...new Set(texts)].filter((text) => /[a-z]/i.test(withoutIds(text))).map((text) => `"${text}" is English`);
}

/** Keeps what is written on canvases, for `findUntranslated`. */
export function noteDrawnTexts() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.drawnTexts = new Set();
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    window.drawnTexts.add(text);
    fillText.call(this, text, ...rest);
  };
}
