import type { LevelSummary } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { Booster } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { RefusalReason, type Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import { Board } from "../../../shared_web/src/board/board.js";
import { loadMoreArt } from "../../../shared_web/src/board/more_art.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import { type Client, type ClientEvent, EventKind, type Standing } from "../../../shared_web/src/core/client.js";
import { CueKind, type Frame, TouchPhase, View } from "../../../shared_web/src/core/view.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { recall, save } from "../../../shared_web/src/saved.js";
import type { Settings } from "../../../shared_web/src/settings.js";
import { type MessageKey, t } from "../../../shared_web/src/text/messages.js";
import { element, pulse, setText } from "../../../shared_web/src/ui/page.js";
import { isSheetOpen } from "../../../shared_web/src/ui/sheet.js";
import { importFailed, prefetchDeferred, withDeferred } from "../defer.js";
import type { Sound } from "../sound.js";
import { armedAdvice, BoosterBar } from "./boosters.js";
import type { Explainer } from "./explainer.js";
import { Hud } from "./hud.js";
import type { Prompts, Shown } from "./prompts.js";

// Time to see the last board before the result covers it.
const resultDelayMs = 450;

const refusalRemarks: Partial<Record<RefusalReason, MessageKey>> = {
  [RefusalReason.NO_EFFECT]: "advice.noEffect",
  [RefusalReason.NO_BOOSTER]: "advice.noBooster",
};

export interface GameListener {
  /** A touch or a key has reached the core. */
  input(): void;
  /** The board has drawn a frame. */
  drawn(frame: Frame): void;
  /** The player wants no continue. */
  declined(): void;
  /** The game is over, and the player has seen its last wave. */
  ended(snapshot: Snapshot, standing: Standing): void;
}

/** The screen on which a game is played. */
export class GameScreen {
  snapshot: Snapshot | undefined;
  private readonly hud = new Hud();
  private readonly advice = element("advice", HTMLElement);
  private readonly boosters = new BoosterBar(
    (booster) => this.board.useBooster(booster),
    (name) => {
      this.remark = t("advice.granted", { name });
      this.sound.grant();
    },
  );
  private readonly view: View;
  private explainer: Explainer | undefined;
  private readonly board: Board;
  private teaching = recall("taught") === undefined;
  /** Stands in the line of advice until the next move. */
  private remark = "";
  private frame: Frame | undefined;
  private shownFigures = "";
  private prompts: Prompts | undefined;
  /** The tip stands until the first move after the player came, whether by the level's sheet or by a link. */
  private movesAtArrival: number | undefined;
  /** The link has stopped, and the sheet that says why must stay. */
  private halted = false;
  private clockTimer: number | undefined;
  private resultTimer: number | undefined;

  constructor(
    private readonly client: Client,
    private readonly token: string,
    settings: Settings,
    private readonly sound: Sound,
    private readonly listener: GameListener,
  ) {
    const parts = {
      stage: element("stage", HTMLElement),
      area: element("board", HTMLElement),
      tiles: element("tiles", HTMLCanvasElement),
      blocks: element("blocks", HTMLCanvasElement),
    };
    parts.stage.addEventListener("keydown", () => this.prefetch());
    this.view = new View(client);
    this.board = new Board(parts, this.view, {
      input: (): void => listener.input(),
      cue: (kind, value): void => {
        sound.cue(kind, value);
        if (kind === CueKind.Collect) pulse(this.hud.goals?.picture(value));
      },
      frame: (frame): void => this.follow(frame),
      targetIcon: (target): Element | undefined => this.hud.goals?.picture(target),
      notice: (text): void => void (this.remark = text),
      artFailed: importFailed,
      themed: (theme): void => {
        this.hud.showLevel(this.snapshot, theme);
        this.boosters.draw(theme);
        sound.follow(theme);
        sound.load();
        this.update();
      },
    });
    this.board.teach(this.teaching);
    settings.follow(() => {
      const { hints, theme } = settings.chosen;
      this.board.configure({ reducedMotion: settings.reducedMotion, hints, theme });
    });
  }

  get theme(): Theme {
    return this.board.theme;
  }

  clear(): void {
    this.halt();
    this.snapshot = this.frame = this.movesAtArrival = undefined;
    this.remark = "";
    this.hud.showLevel(undefined, this.theme);
    this.boosters.clear();
    this.explainer?.hide();
    this.board.show(undefined);
    setText(this.advice, t("advice.dealing"));
  }

  halt(): void {
    window.clearTimeout(this.clockTimer);
    window.clearTimeout(this.resultTimer);
    this.resultTimer = this.prompts = undefined;
    this.halted = true;
  }

  show(snapshot: Snapshot, number: number | undefined): void {
    this.snapshot = snapshot;
    this.movesAtArrival ??= snapshot.state?.moves;
    this.halted = false;
    this.hud.showLevel(snapshot, this.theme);
    this.number(number);
    this.board.show(snapshot);
    if (snapshot.terrain ?? snapshot.cells.some((contents) => !snapshot.profiles[contents - 1]?.plain)) this.prefetch();
    this.update();
  }

  /** The level's texts in the player's language, which may come after the game has begun. */
  reword(snapshot: Snapshot, { title, tip }: LevelSummary): void {
    if (snapshot.look) Object.assign(snapshot.look, { title, tip });
    if (snapshot !== this.snapshot) return;
    this.hud.showLevel(snapshot, this.theme);
    this.update();
  }

  /** The level's place in the campaign, which may become known after the game has begun. */
  number(number: number | undefined): void {
    this.hud.showNumber(this.snapshot, number);
  }

  /** Gives the keyboard back to the board. */
  resume(): void {
    element("board", HTMLElement).focus();
    this.update();
  }

  /** A booster is put away before a menu covers the board, or the tap that closes it could use a hammer. */
  putBoosterAway(): void {
    if (this.frame?.armed) this.board.useBooster(Booster.UNSPECIFIED);
  }

  showGoals(): void {
    withDeferred(({ showGoals }) => {
      const { snapshot, client } = this;
      const standing = client.standing();
      if (snapshot && standing && !this.halted && !isSheetOpen())
        showGoals(snapshot, standing, client.cells(), this.theme, () => this.resume());
    });
  }

  cells(): number[] {
    return this.client.cells();
  }

  cancelTouch(finger: number): void {
    this.view.touch(TouchPhase.Cancel, finger, 0, 0);
    this.board.wake();
  }

  hear({ kind, code }: ClientEvent): void {
    if (kind === EventKind.Refused) {
      const remark = refusalRemarks[code as RefusalReason];
      this.remark = remark ? t(remark) : "";
    }
    if (kind === EventKind.Accepted) {
      this.remark = "";
      this.prefetch();
      loadMoreArt().catch(console.warn);
      if (this.teaching && this.client.standing()?.moves) this.endTutorial();
    }
    this.shownFigures = "";
    this.board.wake();
  }

  private prefetch(): void {
    prefetchDeferred(({ Explainer }) => {
      this.explainer ??= new Explainer(this);
      if (this.frame) this.explainer.follow(this.frame);
    });
  }

  private endTutorial(): void {
    this.teaching = false;
    this.board.teach(false);
    save("taught", "yes");
    this.sound.load();
  }

  /** Most frames change nothing here but the score, and have little time to spare. */
  private follow(frame: Frame): void {
    const figures = `${frame.movesLeft} ${frame.targetsLeft.join()} ${frame.armed}`;
    this.frame = frame;
    this.listener.drawn(frame);
    this.explainer?.follow(frame);
    if (frame.settled || figures !== this.shownFigures) this.update();
    else this.hud.showScore(frame.score);
    this.shownFigures = frame.settled ? "" : figures;
  }

  update(): void {
    window.clearTimeout(this.clockTimer);
    const { snapshot, frame } = this;
    const standing = this.client.standing();
    if (!snapshot || !frame || !standing || this.halted) return;
    const atRest = frame.settled && frame.score === standing.score;
    this.hud.showStanding(snapshot, standing, frame);
    this.boosters.show(standing, frame.armed);
    this.prompt({ snapshot, standing, frame, theme: this.theme });
    setText(this.advice, this.advise(snapshot, standing, frame));

    if (standing.ending) {
      if (atRest) this.resultTimer ??= window.setTimeout(() => this.listener.ended(snapshot, standing), resultDelayMs);
      return;
    }
    // An idle board draws no frames, so a clock has a timer of its own.
    const leftMs = standing.continueOffer?.timeLeftMs ?? standing.timeLeftMs;
    if (leftMs > 0) this.clockTimer = window.setTimeout(() => this.update(), leftMs % 1000 || 1000);
  }

  private prompt(shown: Shown): void {
    const { snapshot, standing } = shown;
    // Extra moves do nothing where the seats take turns. From rules version 2 on, a player alone is offered them later.
    const { takesTurns, rivals } = specOf(snapshot.mode);
    const isLastChance = snapshot.rulesVersion < 2 || rivals;
    const mayAddMoves = isLastChance && !takesTurns && !snapshot.watching && !standing.ending;
    const holdsExtraMoves = mayAddMoves && standing.boosters[Booster.EXTRA_MOVES] > 0;
    if (!this.prompts && (holdsExtraMoves || standing.continueOffer)) this.loadPrompts();
    this.prompts?.followOffer(shown);
    if (holdsExtraMoves) this.prompts?.offerExtraMoves(shown);
  }

  private loadPrompts(): void {
    withDeferred(({ Prompts }) => {
      if (this.prompts || this.halted) return;
      this.prompts = new Prompts({
        token: this.token,
        useExtraMoves: (): void => this.board.useBooster(Booster.EXTRA_MOVES),
        decline: (number): void => {
          // The core hears of a grant a frame before the sheet does, and would then give the game up.
          if (this.client.standing()?.continueOffer?.number === number) this.listener.declined();
        },
        resume: (remark = ""): void => {
          this.remark = remark;
          element("board", HTMLElement).focus();
        },
      });
      this.update();
    });
  }

  private advise(
    { goal, look }: Snapshot,
    { moves, ending, finale }: Standing,
    { armed, score, settled }: Frame,
  ): string {
    if (finale && !settled) return t("advice.finale");
    if (ending) return ending.bonus > 0 ? t("advice.bonus") : "";
    const aim = armedAdvice[armed];
    if (aim) return t(aim);
    if (this.remark) return this.remark;
    if (moves === this.movesAtArrival && look?.tip) return look.tip;
    if (this.teaching) return t("advice.swipe");
    const playsOn = goal && goal.targets.length === 0 && goal.score > 0 && score >= goal.score;
    return playsOn ? t("advice.goalReached") : "";
  }
}
