import type { Catalog } from "../level/catalog.js";
import type { Grid } from "../level/grid.js";
import type { Child } from "../ui/controls.js";
import type { Form } from "./form.js";

/** The open level, as a section of the settings gets it. */
export interface Subject {
  form: Form;
  grid: Grid;
  catalog: Catalog;
  icon(symbol: string): HTMLElement;
  /** Those of the level's theme. */
  tiles: string[];
}

/** To add to the settings, write one of these and list it in panel.ts. */
export interface Section {
  title: string;
  startsOpen?: boolean;
  contents(subject: Subject): Child[];
}
