// The small parts that every panel is made of.
import { button, make, shape } from "../../../shared_web/src/ui/page.js";

export type Child = Node | string | false | undefined;
export type Options = (readonly [value: string, label: string])[];

export function present(children: Child[]): (Node | string)[] {
  return children.filter((child) => child !== false && child !== undefined);
}

export function box(className: string, ...children: Child[]): HTMLDivElement {
  return make("div", className, ...present(children));
}

export function withAttributes<Made extends Element>(
  element: Made,
  attributes: Record<string, string | number | boolean>,
): Made {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** For a control that has no visible label. */
export function named<Made extends HTMLElement>(name: string, control: Made): Made {
  return withAttributes(control, { "aria-label": name, title: name });
}

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  const isBox = control instanceof HTMLInputElement && control.type === "checkbox";
  return isBox ? make("label", "flag", control, label) : make("label", "field", make("span", "", label), control);
}

export function select(options: Options, chosen: string, choose: (value: string) => void): HTMLSelectElement {
  // A file may have a value that is not on offer.
  const all = options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosen] as const];
  const made = make("select", "", ...all.map(([value, label]) => new Option(label, value)));
  made.value = chosen;
  made.addEventListener("change", () => choose(made.value));
  return made;
}

/** A list that does something with a choice, and shows its title again. */
export function menu(title: string, options: Options, choose: (value: string) => void): HTMLSelectElement {
  const made = select([["", title], ...options], "", (value) => {
    made.value = "";
    if (value) choose(value);
  });
  made.className = "menu";
  return named(title, made);
}

export function checkbox(checked: boolean, set: (checked: boolean) => void): HTMLInputElement {
  const made = Object.assign(make("input", ""), { type: "checkbox", checked });
  made.addEventListener("change", () => set(made.checked));
  return made;
}

const glyphs = {
  undo: "M9 6L4 11l5 5M4 11h10a5 5 0 0 1 0 9h-2",
  redo: "M15 6l5 5-5 5M20 11H10a5 5 0 0 0 0 9h2",
  remove: "M6 6l12 12M18 6L6 18",
  eraser: "M9 19l-5-5 10-10 7 7-8 8zM9 9l7 7M9 19h11",
  brush: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  rectangle: "M4 6h16v12H4z",
  across: "M12 3v18M8 7l-5 10h5zM16 7l5 10h-5z",
  upright: "M3 12h18M7 8l10-5v5zM7 16l10 5v-5z",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
};

export function glyph(name: keyof typeof glyphs): SVGElement {
  return shape(
    "svg",
    { class: "glyph", viewBox: "0 0 24 24", "aria-hidden": "true" },
    shape("path", { d: glyphs[name] }),
  );
}

export function glyphButton(name: string, picture: keyof typeof glyphs, run: () => void): HTMLButtonElement {
  return named(name, button("plain", run, glyph(picture)));
}

export function pressed<Made extends HTMLElement>(isPressed: boolean, control: Made): Made {
  return withAttributes(control, { "aria-pressed": isPressed });
}

/** Replaces what `root` holds. The control that had the focus has it again, if there is still one of its name. */
export function refill(root: HTMLElement, ...children: Child[]): void {
  const nameOf = (control: Element): string =>
    control.getAttribute("aria-label") ??
    control.closest("label")?.querySelector("span")?.textContent ??
    control.closest("label, button, a")?.textContent ??
    "";
  const namesakes = (name: string): HTMLElement[] =>
    [...root.querySelectorAll<HTMLElement>("a, button, input, select, textarea")].filter(
      (each) => nameOf(each) === name,
    );
  const { activeElement } = document;
  const name = activeElement && root.contains(activeElement) ? nameOf(activeElement) : undefined;
  const place = name === undefined ? -1 : namesakes(name).indexOf(activeElement as HTMLElement);
  root.replaceChildren(...present(children));
  if (name !== undefined) (namesakes(name)[place] ?? namesakes(name)[0])?.focus({ preventScroll: true });
}

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}

/** Shows a form until `confirm` succeeds, or it is cancelled. What that throws is shown in it. */
export function ask(title: string, action: string, confirm: () => Promise<void> | void, ...contents: Child[]): void {
  const problem = withAttributes(make("p", "problem"), { role: "alert" });
  const cancel = Object.assign(
    button("", () => dialog.close(), "Cancel"),
    { type: "button" },
  );
  const submit = make("button", "primary", action);
  const form = make("form", "", make("h2", "", title), ...present(contents), problem, box("row end", cancel, submit));
  const dialog = withAttributes(make("dialog", "", form), { "aria-label": title });
  const run = async (): Promise<void> => {
    submit.disabled = true;
    try {
      await confirm();
      dialog.close();
    } catch (failure) {
      problem.textContent = messageOf(failure);
    }
    submit.disabled = false;
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void run();
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

export function textInput(attributes: Record<string, string | number>): HTMLInputElement {
  return withAttributes(make("input", ""), { spellcheck: "false", autocomplete: "off", ...attributes });
}

export function percent(share: number): string {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}
