// Controls that each stand for one key of a file.
import { make } from "../../../shared_web/src/ui/page.js";
import { put, type Table, textAt, type Value, valueAt } from "../toml/values.js";
import { checkbox, type Options, select, textInput, withAttributes } from "../ui/controls.js";

export type Keys = readonly string[];

export interface Range {
  least: number;
  most: number;
  /** What an empty field means. Without it, the field must not be empty. */
  usual?: string | number;
  step?: number;
}

export class Form {
  /** `typedIn` is the field that an edit comes from, if it is being typed in and so must stay as it is. */
  constructor(
    readonly data: Table,
    readonly edit: (change: (data: Table) => void, typedIn?: HTMLElement) => void,
  ) {}

  set(keys: Keys, value: Value | undefined): void {
    this.edit((data) => put(data, keys, value));
  }

  /** For a number that is not all there is at its key. */
  numberWith(
    shown: Value | undefined,
    { least, most, usual, step = 1 }: Range,
    write: (data: Table, value: number | undefined) => void,
  ): HTMLInputElement {
    const input = textInput({ type: "number", min: least, max: most, step, placeholder: usual ?? "" });
    Object.assign(input, { required: usual === undefined, value: typeof shown === "number" ? String(shown) : "" });
    input.addEventListener("input", () => {
      if (input.validity.valid) this.edit((data) => write(data, input.value ? input.valueAsNumber : undefined), input);
    });
    input.addEventListener("change", () => input.reportValidity());
    return input;
  }

  number(keys: Keys, range: Range): HTMLInputElement {
    return this.numberWith(valueAt(this.data, keys), range, (data, value) => put(data, keys, value));
  }

  text(keys: Keys, placeholder: string, rows = 1): HTMLElement {
    const input = rows > 1 ? withAttributes(make("textarea", ""), { rows }) : make("input", "");
    Object.assign(input, { placeholder, value: textAt(this.data, ...keys) });
    input.addEventListener("input", () =>
      this.edit((data) => put(data, keys, input.value.replace(/\s/g, " ") || undefined), input),
    );
    return input;
  }

  /** The first option is what a file with no such key means. */
  choice(keys: Keys, options: Options, read: (text: string) => Value = (text): string => text): HTMLSelectElement {
    const value = valueAt(this.data, keys);
    const [usual = ""] = options[0] ?? [];
    const given = value === undefined ? usual : typeof value === "object" ? JSON.stringify(value) : String(value);
    const [shown = given] = options.find(([each]) => each.toLowerCase() === given.toLowerCase()) ?? [];
    return select(options, shown, (chosen) => this.set(keys, chosen === usual ? undefined : read(chosen)));
  }

  flag(keys: Keys): HTMLInputElement {
    return checkbox(valueAt(this.data, keys) === true, (checked) => this.set(keys, checked || undefined));
  }

  /** A box for one word in a list. `usual` is what a file with no list means. */
  member(keys: Keys, word: string, all: string[], usual: string[]): HTMLInputElement {
    const listed = valueAt(this.data, keys);
    const has = (each: string): boolean =>
      Array.isArray(listed)
        ? listed.some((item) => typeof item === "string" && item.toLowerCase() === each.toLowerCase())
        : usual.includes(each);
    return checkbox(has(word), (checked) => {
      const words = all.filter((each) => (each === word ? checked : has(each)));
      this.set(keys, words.join() === usual.join() ? undefined : words);
    });
  }
}
