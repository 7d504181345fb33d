/** The children of an element, each made once for its key, so that those which stay neither flicker nor lose the focus. */
export class Shelf {
  private kept = new Map<string, HTMLElement>();

  constructor(private readonly parent: Element) {}

  /** Shows just these, in this order. */
  show(wanted: [key: string, make: () => HTMLElement][]): void {
    const now = new Map(wanted.map(([key, make]) => [key, this.kept.get(key) ?? make()]));
    for (const [key, child] of this.kept) if (!now.has(key)) child.remove();
    this.kept = now;
    [...now.values()].forEach((child, i) => {
      const present = this.parent.children[i] ?? null;
      if (present !== child) this.parent.insertBefore(child, present);
    });
  }
}
