// Makes a TOML text say something else, and leaves its comments, its order and its other lines as they are.
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";

import { child, isTable, type Path, same, type Table, type Value, writeKey, writeValue } from "./values.js";

type Holder = AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable;
interface Placed<Node> {
  path: Path;
  node: Node;
}

const byteOrderMark = "\ufeff";

/** Throws an error that has a `lineNumber`, if the text is not TOML. */
export function readToml(text: string): Table {
  return getStaticTOMLValue(parseTOML(text.replace(/^\ufeff/, ""))) as Table;
}

function startsWith(path: Path, start: Path): boolean {
  return start.every((key, i) => key === path[i]);
}

function equal(a: Path, b: Path): boolean {
  return a.length === b.length && startsWith(a, b);
}

function pairsOf(holder: Holder): AST.TOMLKeyValue[] {
  return [...holder.body].filter((node) => node.type === "TOMLKeyValue");
}

function lines(table: Table): string {
  return Object.entries(table)
    .map(([key, value]) => `${writeKey([key])} = ${writeValue(value)}\n`)
    .join("");
}

/** How sure it is that one table of a list has become the other. */
function likeness(a: Value, b: Value): number {
  if (!isTable(a) || !isTable(b)) return 0;
  const share = (key: string): number => {
    const [before, after] = [child(a, key), child(b, key)];
    if (same(before, after)) return 1;
    if (!Array.isArray(before) || !Array.isArray(after)) return 0;
    return before.filter((item) => after.includes(item)).length / Math.max(before.length, after.length);
  };
  return Object.keys(a).reduce((sum, key) => sum + share(key), 0);
}

/** For each new item, the place of the old one that it was, if any. */
function pairUp(old: Value[], wanted: Value[]): (number | undefined)[] {
  const pairs = wanted.flatMap((item, to) => old.map((was, from) => ({ from, to, score: likeness(was, item) })));
  pairs.sort((a, b) => b.score - a.score || Math.abs(a.from - a.to) - Math.abs(b.from - b.to));
  const origins = wanted.map((): number | undefined => undefined);
  for (const { from, to, score } of pairs) {
    if ((score > 0 || from === to) && origins[to] === undefined && !origins.includes(from)) origins[to] = from;
  }
  return origins;
}

/** A text that is parsed again after each edit. */
class Rewriter {
  private values: Placed<AST.TOMLContentNode>[] = [];
  private holders: Placed<Holder>[] = [];
  private comments: AST.Comment[] = [];
  private readonly lineEnd: string;

  constructor(
    public text: string,
    private readonly layout: Layout,
  ) {
    this.lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
    this.parse();
  }

  update(path: Path, old: Value | undefined, wanted: Value | undefined): void {
    if (same(old, wanted)) return;
    const node = this.valueNode(path);
    if (wanted === undefined) return this.remove(path);
    const standsAlone = this.holders.some((each) => equal(each.path, path));
    if (isTable(old) && isTable(wanted) && (standsAlone || Object.keys(wanted).length > 0)) {
      // Adding comes first, so that a table which only dotted keys make is never gone in between.
      for (const key of new Set([...Object.keys(wanted), ...Object.keys(old)])) {
        this.update([...path, key], child(old, key), child(wanted, key));
      }
    } else if (Array.isArray(old) && Array.isArray(wanted) && node) {
      this.updateList(path, [...old], wanted);
    } else if (Array.isArray(old) && Array.isArray(wanted) && wanted.length > 0 && wanted.every(isTable)) {
      this.updateSections(path, old, wanted);
    } else if (node) {
      this.replace(node, wanted);
    } else {
      if (old !== undefined) this.remove(path);
      this.add(path, wanted);
    }
  }

  private parse(): void {
    const program = parseTOML(this.text);
    [this.values, this.holders, this.comments] = [[], [], program.comments];
    const noteValue = (path: Path, node: AST.TOMLContentNode): void => {
      this.values.push({ path, node });
      if (node.type === "TOMLInlineTable") noteHolder(path, node);
      if (node.type === "TOMLArray") node.elements.forEach((item, i) => noteValue([...path, i], item));
    };
    const noteHolder = (path: Path, holder: Holder): void => {
      this.holders.push({ path, node: holder });
      for (const node of holder.body) {
        if (node.type === "TOMLTable") noteHolder(node.resolvedKey, node);
        else noteValue([...path, ...getStaticTOMLValue(node.key)], node.value);
      }
    };
    noteHolder([], program.body[0]);
  }

  private splice(from: number, to: number, inserted = ""): void {
    this.text = this.text.slice(0, from) + inserted.replace(/\r?\n/g, this.lineEnd) + this.text.slice(to);
    this.parse();
  }

  private valueNode(path: Path): AST.TOMLContentNode | undefined {
    return this.values.find((each) => equal(each.path, path))?.node;
  }

  private sectionsUnder(path: Path): AST.TOMLTable[] {
    return this.holders.flatMap((each) =>
      each.node.type === "TOMLTable" && startsWith(each.path, path) ? each.node : [],
    );
  }

  private lineStart(at: number): number {
    return at === 0 ? 0 : this.text.lastIndexOf("\n", at - 1) + 1;
  }

  private nextLine(at: number): number {
    return this.text.indexOf("\n", at) + 1 || this.text.length;
  }

  /** Where the comments begin that stand right above this line. */
  private aboveComments(at: number): number {
    const start = this.lineStart(at);
    const above = this.lineStart(Math.max(start - 1, 0));
    const isComment = ({ range }: AST.Comment): boolean =>
      range[0] >= above && range[0] < start && this.text.slice(above, range[0]).trim() === "";
    return this.comments.some(isComment) ? this.aboveComments(above) : start;
  }

  private insertLines(at: number, inserted: string): void {
    this.splice(at, at, at > 0 && this.text[at - 1] !== "\n" ? `\n${inserted}` : inserted);
  }

  /** Each on a line of its own. */
  private commentsIn(from: number, to: number): string {
    return this.comments.map(({ range, value }) => (range[0] >= from && range[0] < to ? `#${value}\n` : "")).join("");
  }

  /** Removes whole lines, but for their comments. */
  private removeLines([from, to]: AST.Range): void {
    const [start, end] = [this.lineStart(from), this.nextLine(to)];
    this.splice(start, end, this.commentsIn(start, end));
  }

  /** Within a value. The comments in what goes are put above its key. */
  private spliceValue(from: number, to: number, inserted = ""): void {
    const outermost = this.values.find(({ node: { range } }) => range[0] <= from && from < range[1]);
    const start = this.lineStart(outermost?.node.range[0] ?? from);
    this.splice(start, to, this.commentsIn(from, to) + this.text.slice(start, from) + inserted);
  }

  /** Removes one item of a list or an inline table, with one comma. */
  private removeItem(items: { range: AST.Range }[], index: number): void {
    const [from = 0, to = 0] = items[index]?.range ?? [];
    const [, comma = "", beforeLateComma] = /^(?:([ \t]*,[ \t]*)|((?:\s|#[^\n]*\n)*),)/.exec(this.text.slice(to)) ?? [];
    if (beforeLateComma) return this.spliceValue(from, to + beforeLateComma.length + 1);
    const [before, after] = [this.text.slice(this.lineStart(from), from), this.text.slice(to + comma.length)];
    const endsLine = /^[ \t]*\r?\n/.test(after);
    if (endsLine && before.trim() === "") return this.spliceValue(this.lineStart(from), this.nextLine(to));
    const spare = comma ? (endsLine ? /[ \t]*$/ : /$/) : /(,[ \t]*)?$/;
    this.spliceValue(from - (spare.exec(before)?.[0].length ?? 0), to + comma.length);
  }

  private replace(node: AST.TOMLContentNode, value: Value): void {
    const [from, to] = node.range;
    const opening = /^("""|''')(\r?\n)?/.exec(this.text.slice(from, to));
    // A board keeps its own quotes, and its first row stays on their line if it was there.
    const fits = typeof value === "string" && /^[^\n]/.test(value) && !/["'\\]|[^\P{Cc}\t\n]/u.test(value);
    this.spliceValue(from, to, opening && fits ? `${opening[0]}${value}${opening[1]}` : writeValue(value));
  }

  private remove(path: Path): void {
    for (;;) {
      const pair = this.values.find((each) => startsWith(each.path, path))?.node.parent;
      const section = this.sectionsUnder(path).at(-1);
      if (pair?.type === "TOMLKeyValue" && pair.parent.type === "TOMLInlineTable") {
        this.removeItem(pair.parent.body, pair.parent.body.indexOf(pair));
      } else if (pair ?? section) {
        const range = (pair ?? section)?.range ?? [0, 0];
        const gap = pair ? "" : (/(?<=\n)\r?\n$/.exec(this.text.slice(0, this.lineStart(range[0])))?.[0] ?? "");
        this.removeLines([range[0] - gap.length, range[1]]);
      } else return;
    }
  }

  private add(path: Path, value: Value): void {
    const holders = this.holders.filter((each) => each.path.length < path.length && startsWith(path, each.path));
    const { path: holderPath, node: holder } = holders.reduce((a, b) => (b.path.length > a.path.length ? b : a));
    const key = path.slice(holderPath.length);
    const pairs = pairsOf(holder);
    const pair = `${writeKey(key)} = ${writeValue(value)}`;
    if (holder.type === "TOMLInlineTable") {
      const end = pairs.at(-1)?.range[1];
      return end ? this.splice(end, end, `, ${pair}`) : this.splice(...holder.range, `{ ${pair} }`);
    }
    const isSibling = (other: AST.TOMLKeyValue): boolean =>
      key.length > 1 && startsWith(getStaticTOMLValue(other.key), key.slice(0, 1));
    const sibling = pairs.filter(isSibling).at(-1);
    if (!sibling && this.addSections(path, value)) return;

    const rank = (name: string | number | undefined): number => this.layout.order.indexOf(String(name));
    const next = pairs.find((other) => rank(key[0]) >= 0 && rank(getStaticTOMLValue(other.key)[0]) > rank(key[0]));
    const before = sibling ?? (next ? pairs[pairs.indexOf(next) - 1] : pairs.at(-1));
    const first = next ?? (holder.type === "TOMLTable" ? undefined : this.sectionsUnder([])[0]);
    if (before) this.insertLines(this.nextLine(before.range[1]), `${pair}\n`);
    else if (holder.type === "TOMLTable") this.insertLines(this.nextLine(holder.key.range[1]), `${pair}\n`);
    else this.insertLines(first ? this.lineStart(first.range[0]) : this.text.length, `${pair}\n`);
  }

  /** Adds the value under headers of its own, if it is of a kind that has them. */
  private addSections(path: Path, value: Value): boolean {
    const top = path.slice(0, 1);
    const wanted = this.layout.sections.includes(String(top[0])) || this.sectionsUnder(top).length > 0;
    if (!wanted || path.some((key) => typeof key === "number")) return false;
    let text;
    if (Array.isArray(value) && value.length > 0 && value.every(isTable)) {
      text = value.map((table) => `\n[[${writeKey(path)}]]\n${lines(table)}`).join("");
    } else if (
      isTable(value) &&
      path.length === 1 &&
      Object.values(value).some(isTable) &&
      Object.values(value).every(isTable)
    ) {
      text = Object.entries(value)
        .map(([key, table]) => `\n[${writeKey([...path, key])}]\n${lines(table as Table)}`)
        .join("");
    } else if (isTable(value) && !this.holders.some((each) => equal(each.path, top) && path.length > 1)) {
      text = `\n[${writeKey(path)}]\n${lines(value)}`;
    } else return false;
    const last = this.sectionsUnder(top).at(-1);
    this.insertLines(last ? this.nextLine(last.range[1]) : this.text.length, text);
    return true;
  }

  private updateList(path: Path, items: Value[], wanted: Value[]): void {
    for (let i = 0; i < Math.max(items.length, wanted.length);) {
      const [has, wants] = [items[i], wanted[i]];
      if (same(has, wants)) {
        i++;
        continue;
      }
      const list = this.valueNode(path) as AST.TOMLArray;
      const staysLater = wanted.slice(i + 1).some((item) => same(item, has));
      const comesLater = items.slice(i + 1).some((item) => same(item, wants));
      if (wants === undefined || same(items[i + 1], wants) || (comesLater && !staysLater)) {
        this.removeItem(list.elements, i);
        items.splice(i, 1);
      } else if (has === undefined || staysLater) {
        this.insertItem(list, i, wants);
        items.splice(i++, 0, wants);
      } else {
        this.update([...path, i], has, wants);
        items[i++] = wants;
      }
    }
  }

  private insertItem(list: AST.TOMLArray, index: number, value: Value): void {
    const { elements } = list;
    const item = writeValue(value);
    const neighbor = elements[index] ?? elements.at(-1);
    if (!neighbor) return this.splice(list.range[0] + 1, list.range[0] + 1, item);
    const [from, to] = neighbor.range;
    const indent = this.text.slice(this.lineStart(from), from);
    const hasOwnLine = indent.trim() === "" && /^[ \t]*,[ \t]*(#|\r?\n)/.test(this.text.slice(to));
    if (hasOwnLine)
      this.insertLines(elements[index] ? this.aboveComments(from) : this.nextLine(to), `${indent}${item},\n`);
    else if (elements[index]) this.splice(from, from, `${item}, `);
    else this.splice(to, to, `, ${item}`);
  }

  /** For a list that is written as [[name]]. A table that moves takes its comments along. */
  private updateSections(path: Path, old: Value[], wanted: Table[]): void {
    const origins = pairUp(old, wanted);
    if (old.length !== wanted.length || origins.some((from, to) => from !== to)) {
      const spans = old.map((_, i): AST.Range => {
        const sections = this.sectionsUnder([...path, i]);
        return [this.aboveComments(sections[0]?.range[0] ?? 0), this.nextLine(sections.at(-1)?.range[1] ?? 0)];
      });
      const textOf = (span: AST.Range): string => this.text.slice(...span).replace(/(?<!\n)$/, "\n");
      const header = `[[${writeKey(path.filter((key) => typeof key === "string"))}]]\n`;
      const blocks = wanted.map((table, to) => {
        const span = spans[origins[to] ?? -1];
        return span ? textOf(span) : header + lines(table);
      });
      // What stands between the tables stays where it is, and so do the comments of one that goes.
      let middle = "";
      spans.forEach(([from, to], i) => {
        const gap = this.text.slice(spans[i - 1]?.[1] ?? from, from);
        const orphans = origins.includes(i) ? "" : this.commentsIn(from, to);
        const here = orphans + blocks.slice(i, i < spans.length - 1 ? i + 1 : undefined).join("\n");
        if (here || gap.trim()) middle += gap + here;
      });
      this.splice(spans[0]?.[0] ?? 0, spans.at(-1)?.[1] ?? 0, middle);
    }
    wanted.forEach((table, to) => this.update([...path, to], old[origins[to] ?? -1] ?? table, table));
  }
}

/** Where keys go that the text does not have yet. */
export interface Layout {
  /** A new key goes before those that come after it here. */
  order: readonly string[];
  /** The top keys whose tables get headers. */
  sections: readonly string[];
}

export function rewrite(text: string, wanted: Table, layout: Layout): string {
  const mark = text.startsWith(byteOrderMark) ? byteOrderMark : "";
  const rewriter = new Rewriter(text.slice(mark.length), layout);
  rewriter.update([], readToml(text), wanted);
  // Saving anything else than what the designer sees would be worse than not saving.
  if (!same(readToml(rewriter.text), wanted))
    throw new Error("This file is laid out in a way that the editor cannot change.");
  return mark + rewriter.text;
}
