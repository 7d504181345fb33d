// The brushes, and what can be chosen for the one in hand.
import { button, make } from "../../../shared_web/src/ui/page.js";
import { type Brush, brushesFor, type Choice } from "../level/brushes.js";
import { colorNames } from "../level/catalog.js";
import { anyPiece, type Cell, readCell, writeCell } from "../level/cells.js";
import { box, type Child, field, glyph, named, pressed, refill, textInput, withAttributes } from "./controls.js";
import type { Look, Stills } from "./stills.js";

const iconPixels = { brush: 42, choice: 30 };
// With more, a number is typed.
const mostNumberButtons = 9;

export class Palette {
  readonly root = withAttributes(make("nav", "palette"), { "aria-label": "Brushes" });
  /** The brush in hand, with its choices. It goes by the board. */
  readonly inHand = box("in-hand");
  private groups = new Map<string, Brush[]>();
  private look: Look | undefined;
  private chosen = "Crate";
  private readonly choices = new Map<string, Choice>();

  constructor(
    private readonly stills: Stills,
    private readonly onChoice: () => void,
  ) {}

  get brush(): Brush | undefined {
    const all = [...this.groups.values()].flat();
    return all.find(({ name }) => name === this.chosen) ?? all[0];
  }

  choiceFor({ name, colors, number }: Brush): Choice {
    const choice = this.choices.get(name) ?? { color: colors?.[0] ?? "", number: number?.usual ?? 1 };
    return { ...choice, number: Math.min(choice.number, number?.most ?? 1) };
  }

  show(look: Look): void {
    const before = this.look;
    this.look = look;
    if (before?.catalog === look.catalog && before.theme === look.theme && before.direction === look.direction) return;
    this.groups = brushesFor(look.catalog);
    this.draw();
  }

  /** Takes up the brush that painted the topmost part of a cell. */
  pick(cell: Cell): void {
    const { catalog } = this.look ?? {};
    if (!catalog) return;
    const block = catalog.find(cell.block);
    const [layered, wanted] = [cell.cover ?? (block ? undefined : cell.floor), cell.block];
    const number = layered?.layers ?? (block?.counter || 1);
    for (const brush of [...this.groups.values()].flat()) {
      for (const color of brush.colors ?? [""]) {
        const sample = readCell(brush.sample({ color, number }), catalog);
        const sameBlock =
          writeCell(sample) === wanted || (block?.counter === number && sample.block === `${wanted}${number}`);
        if (layered ? (sample.cover ?? sample.floor)?.kind === layered.kind : sameBlock)
          return this.choose(brush, { color, number });
      }
    }
  }

  choose(brush: Brush, change: Partial<Choice> = {}): void {
    this.chosen = brush.name;
    this.choices.set(brush.name, { ...this.choiceFor(brush), ...change });
    this.draw();
    this.onChoice();
  }

  draw(): void {
    const swatch = (brush: Brush): HTMLElement => {
      const made = button(
        "swatch",
        () => this.choose(brush),
        this.icon(brush, this.choiceFor(brush), iconPixels.brush),
      );
      return pressed(brush === this.brush, named(brush.name, made));
    };
    refill(
      this.root,
      ...[...this.groups].flatMap(([title, brushes]) => [
        make("h2", "", title),
        box("swatches", ...brushes.map(swatch)),
      ]),
    );
    const { brush } = this;
    if (brush)
      refill(
        this.inHand,
        make("p", "", make("b", "", brush.name), ` ${brush.hint}`),
        box("row", ...this.choicesOf(brush)),
      );
  }

  private icon(brush: Brush, choice: Choice, pixels: number): Element {
    const symbol = brush.sample(choice);
    return symbol && this.look ? this.stills.icon(symbol, this.look, pixels) : glyph("eraser");
  }

  private choicesOf(brush: Brush): Child[] {
    const choice = this.choiceFor(brush);
    const variant = (name: string, change: Partial<Choice>, isChosen: boolean): HTMLElement => {
      const picture = this.icon(brush, { ...choice, ...change }, iconPixels.choice);
      return pressed(
        isChosen,
        named(
          name,
          button("swatch", () => this.choose(brush, change), picture),
        ),
      );
    };
    const colors = (brush.colors ?? []).map((color) =>
      variant(color === anyPiece ? "Any color" : (colorNames.get(color) ?? color), { color }, color === choice.color),
    );
    const { label = "", most = 0 } = brush.number ?? {};
    if (most > mostNumberButtons) {
      const input = textInput({ type: "number", min: 1, max: most, value: choice.number, required: "" });
      input.addEventListener("input", () => {
        if (input.validity.valid) this.choices.set(brush.name, { ...choice, number: input.valueAsNumber });
      });
      return [colors.length > 0 && box("swatches", ...colors), field(label, input)];
    }
    const numbers = Array.from({ length: most }, (_, i) =>
      variant(`${i + 1} ${i === 0 ? "layer" : "layers"}`, { number: i + 1 }, i + 1 === choice.number),
    );
    return [colors, numbers].map((group) => group.length > 0 && box("swatches", ...group));
  }
}
