// Keeps a tap from acting on what the player has not had time to see. A button that is held is `aria-disabled`, which
// unlike `disabled` leaves the keyboard's place where it is.

// A double tap's gap runs from one tap's end to the next one's start. Phones allow about 300 ms.
const doubleTapMs = 400;
// Time to notice a sheet, and to stop a finger that was on its way to the board.
const noticeMs = 700;

/** The elements that take no tap, and until when, by `performance.now()`. */
const held = new Map<Element, number>();
/** The last use of a button. One by the keyboard has no place. */
let last: { until: number; place: [x: number, y: number] | undefined } | undefined;
/** The finger came down on something that was held, so its click is void however late it is lifted. */
let pressIsVoid = false;
let guarding = false;
let following = false;

function isHeld(target: EventTarget | null): boolean {
  return target instanceof Node && [...held.keys()].some((one) => one.contains(target));
}

function release(target: Element): void {
  if (held.delete(target)) target.removeAttribute("aria-disabled");
}

function hold(target: Element, until: number): void {
  if (!held.has(target)) target.setAttribute("aria-disabled", "true");
  held.set(target, until);
}

/** The first tap may have put another button under the finger, at once or with the server's answer. */
function update(): void {
  const now = performance.now();
  if (last && last.until <= now) last = undefined;
  const beneath = last?.place && document.elementFromPoint(...last.place)?.closest("button");
  if (last && beneath) hold(beneath, last.until);
  for (const [target, until] of held) if (until <= now) release(target);
}

function follow(): void {
  if (following) return;
  following = true;
  requestAnimationFrame(() => {
    following = false;
    update();
    if (last ?? held.size > 0) follow();
  });
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function used(place?: [number, number]): number {
  last = { until: performance.now() + doubleTapMs, place };
  follow();
  return last.until;
}

function click(event: MouseEvent): void {
  const byPointer = event.detail > 0;
  const isVoid = byPointer ? pressIsVoid : isHeld(event.target);
  pressIsVoid = false;
  if (isVoid) return drop(event);
  const button = event.target instanceof Element && event.target.closest("button");
  if (button) hold(button, used(byPointer ? [event.clientX, event.clientY] : undefined));
}

function press({ target }: PointerEvent): void {
  update();
  pressIsVoid = isHeld(target);
}

function key(event: KeyboardEvent): void {
  update();
  const { key, repeat, target } = event;
  const presses = (key === "Enter" || key === " ") && target instanceof HTMLButtonElement;
  const dismisses = key === "Escape" && [...held.keys()].some((one) => one instanceof HTMLDialogElement);
  if (dismisses || (presses && (repeat || isHeld(target)))) drop(event);
}

/** Makes a double tap on any button act once, and gives `guardSheet` its effect. */
export function guardTaps(): void {
  guarding = true;
  window.addEventListener("pointerdown", press, true);
  window.addEventListener("click", click, true);
  window.addEventListener("keydown", key, true);
  // The back gesture asks for a menu as a button does.
  window.addEventListener("popstate", () => used(), true);
}

/** A sheet that is opening takes no tap or key for a moment, unless a button has just asked for it. */
export function guardSheet(dialog: HTMLDialogElement, always: boolean): void {
  if (!guarding) return;
  release(dialog);
  update();
  if (always || !last) hold(dialog, performance.now() + noticeMs);
  follow();
}
