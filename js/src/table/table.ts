// One view of the table: its state, and everything that the person can do to it.

import { Link, type Model } from "../link";
import { ME, type Arrangement, type Card, type Command, type Preferences } from "../scene";
import { Sound } from "../sound";
import { actionsOf, type ActionId } from "./actions";
import { newsOf } from "./narrator";
import { Pacer } from "./pacer";
import type { PanelName } from "./panels";
import { faceUp, isHeld, moved, rowsOf } from "./rows";
import { Screen, type Controls, type State } from "./screen";
import { afterPress, deadwoodAfter, NOTHING, type Selection } from "./selection";
import { myLastEvent, stageAt, type Stage } from "./stage";

export class Table implements Controls {
  readonly screen: Screen;
  stage: Stage;
  selection = NOTHING;
  private refusal: string | null = null;
  private readonly link: Link;
  private readonly sound = new Sound();
  private readonly pacer = new Pacer(() => this.advance());

  constructor(model: Model, signal: AbortSignal) {
    const listener = {
      onScene: () => this.advance(),
      onChange: () => this.advance(),
      onRefusal: (reason: string) => this.refuse(reason),
    };
    this.link = new Link(model, listener, signal);
    this.screen = new Screen(this);
    this.stage = this.nextStage();
    this.screen.paint(this.state);

    const resizes = new ResizeObserver(() => this.screen.resize(this.state));
    resizes.observe(this.screen.root);
    for (const gesture of ["click", "keydown"]) {
      this.screen.root.addEventListener(gesture, () => this.wake(), { capture: true });
    }
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      this.pacer.stop();
      this.sound.close();
    });
  }

  /** My cards from left to right, while they are mine to handle. */
  get held(): Card[] {
    if (!this.stage.dealt || !isHeld(this.stage.round)) return [];
    return faceUp(rowsOf(this.stage, this.link.preferences, false)[ME]);
  }

  select(change: Partial<Selection>): void {
    this.selection = { ...this.selection, ...change };
    this.refusal = null;
    this.screen.paint(this.state);
  }

  press(card: Card): void {
    this.select(afterPress(this.stage.round, this.selection, card));
    const left = deadwoodAfter(this.stage.round, this.selection);
    if (left !== undefined) this.screen.voice.say(`That leaves ${left} deadwood.`);
  }

  chooseLayout(layout: number): void {
    this.select({ layout });
  }

  chooseMeld(meld: number): void {
    this.select({ meld: meld === this.selection.meld ? null : meld });
  }

  act(id: ActionId): void {
    const action = actionsOf(this.stage, this.selection)[id];
    const why = id === "take" || id === "draw" ? this.stage.round.refusals[id] : null;
    if (!action || action.whyNot) {
      const reason = action?.whyNot ?? why;
      if (reason) this.refuse(reason);
      return;
    }
    const { deed } = action;
    if (deed.action === "switch layouts") this.select({ best: !this.selection.best });
    else if (deed.action === "show") this.open(deed.panel);
    else this.send(deed);
  }

  arrange(arrangement: Arrangement): void {
    this.prefer({ arrangement, order: [] });
  }

  moveCard(card: Card, index: number): void {
    this.prefer({ order: moved(this.held, card, index), orderDeal: this.stage.deal });
  }

  open(panel: PanelName): void {
    this.screen.panels.open(panel, this.stage, this.link.preferences);
  }

  togglePractice(): void {
    this.send({ action: this.stage.practice ? "end practice" : "start practice" });
  }

  undo(): void {
    this.send({ action: "undo" });
  }

  send(command: Command): void {
    this.link.send(command);
  }

  prefer(change: Partial<Preferences>): void {
    this.link.prefer(change);
  }

  private get state(): State {
    const { stage, selection, refusal, link } = this;
    return { stage, selection, refusal, preferences: link.preferences, link: link.state };
  }

  private nextStage(): Stage {
    this.pacer.follow(this.link.scene, this.link.preferences.pace);
    return stageAt(this.link.scene, this.pacer.shown);
  }

  private advance(): void {
    const before = this.stage;
    const stage = (this.stage = this.nextStage());
    if (momentOf(stage) !== momentOf(before)) {
      this.selection = NOTHING;
      this.refusal = null;
    }
    const isNew = stage.revision !== before.revision;
    const { callout, thinking } = stage;
    if (isNew && callout?.card)
      this.selection = { ...NOTHING, cards: [callout.card], cursor: callout.card };
    this.screen.paint(this.state);
    if (isNew && stage.reasoning) this.open("reasoning");
    const { sentences, effect } = newsOf(before, stage);
    this.screen.voice.say(...sentences);
    const remarks = [stage.notice, callout?.title, callout?.text, thinking?.steps[0]?.text];
    if (isNew) this.screen.voice.say(...remarks.filter((remark) => typeof remark === "string"));
    if (effect && this.link.preferences.effects) this.sound.play(effect);
    this.sound.setMusic(this.link.preferences.music && this.link.state !== "dead");
  }

  private refuse(reason: string): void {
    this.refusal = reason;
    this.screen.panels.close();
    this.screen.paint(this.state);
    this.screen.voice.say(reason);
  }

  private wake(): void {
    this.sound.wake();
    this.sound.setMusic(this.link.preferences.music && this.link.state !== "dead");
  }
}

/** A selection is made for one decision, and must not carry over to the next. */
const momentOf = ({ deal, round }: Stage) => `${deal} ${myLastEvent(round)} ${round.turn ?? ""}`;
