// Playing the level as it is drawn. The players' client shows it, and the rules run in this page.
import { create, fromBinary, type MessageInitShape } from "@bufbuild/protobuf";

import { type Booster, BoosterSchema, Verdict } from "../../../shared_web/generated/match3/v1/game_pb.js";
import {
  ClientMessageSchema,
  type LookSchema,
  type Snapshot,
  SnapshotSchema,
} from "../../../shared_web/generated/match3/v1/play_pb.js";
import type { Level } from "../../../shared_web/generated/match3/v1/replay_pb.js";
import { Board } from "../../../shared_web/src/board/board.js";
import { boosterIcon } from "../../../shared_web/src/board/icons.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import type { Core } from "../../../shared_web/src/core/module.js";
import { type Frame, View } from "../../../shared_web/src/core/view.js";
import { GoalList } from "../../../shared_web/src/ui/goals.js";
import { button, make, setText } from "../../../shared_web/src/ui/page.js";
import { describeLoss } from "../../../shared_web/src/ui/wording.js";
import type { Engine } from "../engine.js";
import { titleCase } from "../level/catalog.js";
import { box, named, withAttributes } from "./controls.js";
import { TrialClient } from "./trial_client.js";

const tickMs = 200;
const boosterPixels = 34;
const nonce = new Uint8Array(16);

type LevelLook = MessageInitShape<typeof LookSchema>;

export class Playtest {
  private readonly figures = make("p", "figures");
  private readonly goalRoot = withAttributes(make("ul", "goals"), { "aria-label": "Goals" });
  private readonly boosters = box("row");
  private readonly outcome = withAttributes(make("p", "outcome"), { role: "status" });
  private readonly again = button("", () => this.deal(), "Deal again");
  readonly root: HTMLElement;
  private readonly client: TrialClient;
  private readonly board: Board;
  private goals: GoalList | undefined;
  private playing: { text: string; look: LevelLook } | undefined;
  private snapshot: Snapshot | undefined;
  private frame: Frame | undefined;
  private startedAt = 0;
  private deals = 0;
  private timer: number | undefined;

  constructor(
    core: Core,
    private readonly engine: Engine,
  ) {
    const [tiles, blocks] = [make("canvas", ""), make("canvas", "")];
    const area = withAttributes(box("cells"), { tabindex: 0, role: "application", "aria-label": "Board in play" });
    const stage = box("stage", tiles, blocks, area);
    this.root = box(
      "playtest",
      box("hud", this.figures, this.goalRoot, this.boosters, this.again),
      stage,
      this.outcome,
    );
    this.client = new TrialClient(core);
    this.board = new Board({ stage, area, tiles, blocks }, new View(this.client), {
      input: (): void => this.answer(),
      frame: (frame): void => this.showStanding((this.frame = frame)),
      themed: (theme): void => this.dress(theme),
      targetIcon: (index): Element | undefined => this.goals?.picture(index),
    });
  }

  /** It deals anew only if the level is another than the one in play. */
  play(text: string, look: LevelLook): void {
    if (this.playing?.text === text) return;
    this.playing = { text, look };
    this.timer ??= window.setInterval(() => this.tick(), tickMs);
    this.deal();
  }

  stop(): void {
    window.clearInterval(this.timer);
    this.playing = this.snapshot = this.frame = this.timer = undefined;
    this.client.leave();
    this.client.sent();
    this.board.show(undefined);
  }

  private deal(): void {
    const level: Level | undefined = this.playing && this.engine.open(this.playing.text);
    if (!level) return;
    const { mode, cells, state } = fromBinary(SnapshotSchema, this.engine.deal(Math.floor(Math.random() * 2 ** 31)));
    const { width, height, profiles, goal, allowance, terrain, finale, rulesVersion } = level;
    const fixed = { width, height, profiles, goal, allowance, terrain, finale, rulesVersion, look: this.playing?.look };
    this.snapshot = create(SnapshotSchema, { ...fixed, gameId: String(++this.deals), mode, cells, state });
    [this.startedAt, this.frame] = [performance.now(), undefined];
    this.client.join(this.snapshot.gameId, nonce);
    this.client.tell({ kind: { case: "snapshot", value: this.snapshot } });
    this.client.sent();
    setText(this.outcome, "");
    this.board.show(this.snapshot);
  }

  private answer(): void {
    for (const frame of this.client.sent()) {
      const { kind } = fromBinary(ClientMessageSchema, frame);
      if (kind.case === "move") this.receive(this.engine.move(kind.value, performance.now() - this.startedAt));
    }
  }

  private tick(): void {
    if (!this.frame) return;
    this.receive(this.engine.passTime(performance.now() - this.startedAt));
    this.showStanding(this.frame);
  }

  private receive(message: Uint8Array): void {
    if (message.length === 0) return;
    this.client.socketReceived(message);
    this.frame &&= { ...this.frame, settled: false };
    this.board.wake();
  }

  private dress(theme: Theme): void {
    const standing = this.client.standing();
    if (!this.snapshot || !standing) return;
    this.goals = new GoalList(this.goalRoot, theme, this.snapshot);
    const given = BoosterSchema.values.filter(({ number }) => standing.boosters[number as Booster] > 0);
    const slot = ({ name, number }: (typeof given)[number]): HTMLElement => {
      const made = button(
        "booster",
        () => this.board.useBooster(number),
        boosterIcon(theme, number, boosterPixels),
        make("b", ""),
      );
      return Object.assign(named(titleCase(name.replace("BOOSTER_", "").replace("_", " ")), made), {
        value: String(number),
      });
    };
    this.boosters.replaceChildren(...given.map(slot));
  }

  private showStanding(frame: Frame): void {
    const standing = this.client.standing();
    if (!standing) return;
    const { moves, seconds } = this.snapshot?.allowance ?? {};
    const figures = [
      moves && `Moves ${frame.movesLeft}`,
      seconds && `${Math.ceil(standing.timeLeftMs / 1000)} s`,
      `Score ${frame.score}`,
    ];
    setText(this.figures, figures.filter(Boolean).join(" · "));
    this.goals?.show(frame);
    for (const slot of this.boosters.querySelectorAll("button")) {
      const booster: Booster = Number(slot.value);
      setText(slot.lastElementChild ?? slot, String(standing.boosters[booster]));
      slot.ariaPressed = String(frame.armed === booster);
    }
    const { ending, continueOffer } = standing;
    if (!frame.settled) return;
    const won = `Won in ${standing.moves} ${standing.moves === 1 ? "move" : "moves"} ${"★".repeat(ending?.stars ?? 0)}`;
    const waiting = continueOffer ? "Out of moves, but there are extra ones to use" : "";
    setText(this.outcome, !ending ? waiting : ending.verdict === Verdict.WON ? won : describeLoss(ending.reason)[0]);
  }
}
