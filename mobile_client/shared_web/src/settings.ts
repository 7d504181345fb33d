import { recall, save } from "./saved.js";

export interface Choices {
  sound: boolean;
  music: boolean;
  vibration: boolean;
  hints: boolean;
  /** "full" or "reduced". Anything else follows the system. */
  motion: string;
  /** The theme's name, or empty for each level's own. */
  theme: string;
}

const defaults: Choices = { sound: true, music: true, vibration: true, hints: true, motion: "", theme: "" };

/** What was saved may be another version's, so a value counts only if it is of the right type. */
function restore(): Choices {
  try {
    const saved = Object.entries(JSON.parse(recall("settings") ?? "{}") as object);
    const fit = saved.filter(([name, value]) => typeof value === typeof defaults[name as keyof Choices]);
    return { ...defaults, ...Object.fromEntries(fit) };
  } catch {
    return { ...defaults };
  }
}

/** The player's preferences, kept in this browser. */
export class Settings {
  readonly chosen = restore();
  private readonly system = matchMedia("(prefers-reduced-motion: reduce)");
  private readonly followers: (() => void)[] = [];

  constructor() {
    this.system.addEventListener("change", () => this.announce());
  }

  get reducedMotion(): boolean {
    return this.chosen.motion === "reduced" || (this.chosen.motion !== "full" && this.system.matches);
  }

  set<Name extends keyof Choices>(name: Name, value: Choices[Name]): void {
    this.chosen[name] = value;
    save("settings", JSON.stringify(this.chosen));
    this.announce();
  }

  /** Calls `apply` now, and after each change. */
  follow(apply: () => void): void {
    this.followers.push(apply);
    apply();
  }

  private announce(): void {
    for (const apply of this.followers) apply();
  }
}
