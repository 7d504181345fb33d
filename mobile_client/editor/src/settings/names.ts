// Making and removing a level's own blocks, floors, covers and spawners.
import { make } from "../../../shared_web/src/ui/page.js";
import type { Table } from "../toml/values.js";
import { ask, box, field, glyphButton, textInput } from "../ui/controls.js";
import type { Form } from "./form.js";
import type { Subject } from "./section.js";

const builtInMarks = ["LOCK", "JELLY", "T", "IN", "OUT", "DRY"];

export function askForName({ form, catalog }: Subject, table: string, title: string, definition: Table): void {
  const input = textInput({
    required: "",
    maxlength: 8,
    pattern: "[A-Za-z]+",
    title: "Up to eight letters from A to Z",
  });
  const add = (): void => {
    const name = input.value.toUpperCase();
    const marks = [...catalog.floors, ...catalog.covers].map(({ token }) => token);
    if (catalog.find(name) ?? [...marks, ...catalog.spawners, ...builtInMarks].includes(name)) {
      throw new Error(`${name} already means something else.`);
    }
    form.set([table, name], definition);
  };
  const advice = make("p", "quiet", "Up to eight letters. A theme can give it a picture by this name.");
  ask(title, "Add", add, field("Name", input), advice);
}

/** The heading of one kind's card. */
export function removeKind(form: Form, table: string, name: string, icon?: HTMLElement): HTMLElement {
  const remove = glyphButton(`Remove ${name}`, "remove", () => form.set([table, name], undefined));
  return box("entry", icon, make("h3", "grow", name), remove);
}
