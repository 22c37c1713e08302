// One view of the table: its state, and everything that the person can do to it.

import { cardsOf } from "../cards";
import { onAbort, onResize } from "../lifetime";
import type { Link } from "../link";
import { CardRequest } from "../linked/card-request";
import { linkedNews, linkedQuestion } from "../linked/words";
import { ME, type Arrangement, type Card } from "../basics";
import type { BoardCommand, Offered, Preferences, Scene } from "../protocol";
import { Sound } from "../sound";
import { actionsOf, type ActionId } from "./actions";
import { EarlyCover } from "./early-cover";
import { MatchRating } from "./match-rating";
import type { Exit } from "./menu";
import { newsOf } from "./narrator";
import { Pacer } from "./pacer";
import type { PanelName } from "./panels/panel";
import { faceUp, isHeld, moved, rowsOf } from "./rows";
import { Screen, type Controls, type State } from "./screen";
import { afterPress, deadwoodAfter, isAsked, NOTHING, wrapped, type Selection } from "./selection";
import { myLastEvent, stageAt, type Stage } from "./stage";
import { Watcher } from "./watcher";

/** To a kernel, to a server, or on a shared page to the scenes that it holds. */
export type TableLink = Pick<
  Link<Scene, BoardCommand>,
  "scene" | "state" | "banner" | "preferences" | "offered" | "listener" | "send" | "prefer"
> & { readonly exit?: Exit };

export class Table implements Controls {
  readonly screen: Screen;
  stage: Stage;
  selection = NOTHING;
  private refusal: string | null = null;
  private readonly sound = new Sound();
  private readonly pacer = new Pacer(() => this.advance());
  private readonly cover = new EarlyCover();
  private readonly rating = new MatchRating((command) => this.link.send(command));
  private readonly cardRequest = new CardRequest(() => this.link.send({ action: "show link" }));
  private readonly watcher = new Watcher(
    (command) => this.send(command),
    () => !this.screen.panels.name && this.screen.root.checkVisibility() && !document.hidden,
  );

  constructor(
    private readonly link: TableLink,
    signal: AbortSignal,
  ) {
    link.listener = {
      onScene: () => {
        this.cover.answered(link.scene.round);
        this.advance();
      },
      onChange: () => this.advance(),
      onRefusal: (reason: string) => {
        this.cover.answered(link.scene.round);
        if (this.stage.isHandingOver) this.advance();
        this.refuse(reason);
      },
      onDelivery: (delivery) => {
        void this.screen.pane.deliver(delivery);
        this.repaint();
      },
      onCard: (card) => {
        this.cardRequest.take(card);
        this.advance();
      },
    };
    this.screen = new Screen(this);
    this.stage = this.nextStage();
    this.screen.paint(this.state);
    this.screen.voice.say(...newsOf(undefined, this.stage).sentences);

    onResize(this.screen.felt.element, () => this.resize(), signal);
    for (const gesture of ["click", "keydown"]) {
      this.screen.root.addEventListener(gesture, () => this.wake(), { capture: true });
    }
    onAbort(signal, () => {
      this.pacer.stop();
      this.watcher.stop();
      this.cardRequest.stop();
      this.screen.pane.flush();
      this.sound.close();
    });
  }

  get offered(): Offered {
    return this.link.offered;
  }

  get exit(): Exit | undefined {
    return this.link.exit;
  }

  get canClose(): boolean {
    return !this.link.exit;
  }

  /** My cards from left to right, while they are mine to handle. */
  get held(): Card[] {
    if (!this.stage.dealt || !isHeld(this.stage.round) || this.stage.seating === "bots") return [];
    return faceUp(rowsOf(this.stage, this.link.preferences, this.selection)[ME]);
  }

  select(change: Partial<Selection>): void {
    this.selection = { ...this.selection, ...change };
    this.refusal = null;
    this.screen.paint(this.state);
  }

  /** While a reason ranks the discards, a first press only asks why that card is not the one. */
  press(card: Card): void {
    const { asked, cards } = this.selection;
    const isAdvised = this.stage.reasoning?.advice?.cards === card;
    if (this.isRanked(card) && !isAdvised && asked !== card && !cards.includes(card)) {
      this.select({ asked: card, cursor: card });
    } else this.pick(card);
    if (asked !== card) this.askAbout(card);
  }

  /** Selects a card for the buttons to act on. */
  pick(card: Card): void {
    this.select({
      ...afterPress(this.stage.round, this.selection, card),
      cursor: card,
      asked: null,
    });
    const left = deadwoodAfter(this.stage.round, this.selection);
    if (left !== undefined) this.screen.voice.say(`That leaves ${left} deadwood.`);
  }

  askAbout(card: Card): void {
    if (this.isRanked(card)) this.send({ action: "why not", move: card });
  }

  repaint(spoken?: string): void {
    this.screen.paint(this.state);
    if (spoken) this.screen.voice.say(spoken);
  }

  /** With `carrying`, the card under the cursor moves along too. */
  stepAlongHand(step: number, carrying = false): void {
    const { held, selection } = this;
    const at = held.indexOf(selection.cursor ?? "");
    if (carrying && selection.cursor) {
      this.moveCard(selection.cursor, at + step);
      return;
    }
    const card = held[wrapped(at === -1 ? Math.min(step, 0) : at + step, held.length)];
    if (!card) return;
    this.screen.felt.cards.focus(card);
    if (isAsked(this.stage.round, "layoff")) this.select({ cursor: card });
    else this.press(card);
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
    else if (deed.action === "uncover" && this.cover.lift()) this.advance();
    else {
      this.send(deed);
      // The button is about to go. Moving the focus lays out the page, so do it while waiting.
      this.screen.root.focus({ preventScroll: true });
    }
  }

  highlight(card: Card): void {
    const id = this.stage.study?.here?.id;
    if (id !== undefined) this.send({ action: "highlight", id, card });
  }

  toggleMarking(): void {
    this.select({ marking: !this.selection.marking });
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

  send(command: BoardCommand): void {
    if (command.action === "why not" && command.move !== this.selection.asked) {
      this.selection = { ...this.selection, asked: null };
    }
    this.screen.pane.flush();
    this.link.send(command);
    if (this.cover.sent(command, this.stage)) this.advance();
  }

  prefer(change: Partial<Preferences>): void {
    this.link.prefer(change);
  }

  private get state(): State {
    const { stage, selection, refusal, link } = this;
    const rated = this.rating.lines;
    return { stage, selection, refusal, rated, preferences: link.preferences, banner: link.banner };
  }

  /** A new table that is cut off by the foot of the window brings its buttons into sight. */
  private resize(): void {
    const { screen, stage } = this;
    const isFirst = !screen.zones;
    screen.resize(this.state);
    if (!isFirst || !screen.zones || stage.study || this.link.state !== "ready") return;
    const { top } = screen.root.getBoundingClientRect();
    const isJustRun = stage.untouched && top > 0 && top < innerHeight;
    if (isJustRun) screen.root.scrollIntoView({ block: "nearest" });
  }

  private isRanked(card: Card): boolean {
    return !!this.stage.reasoning?.moves.some(({ move }) => move === `discard ${card}`);
  }

  private nextStage(): Stage {
    const { scene, preferences, state } = this.link;
    this.pacer.follow(scene, preferences.pace);
    const stage = this.cover.over(stageAt(scene, this.pacer.shown));
    this.watcher.follow(stage, preferences.pace);
    const isLive = state !== "dead" && state !== "saved";
    this.cardRequest.follow(isLive ? (stage.linked?.host?.card ?? null) : null);
    const callout = stage.callout ?? linkedQuestion(stage, () => this.offered);
    return { ...stage, callout, card: this.cardRequest.card };
  }

  private advance(): void {
    const before = this.stage;
    const stage = (this.stage = this.nextStage());
    if (momentOf(stage) !== momentOf(before)) {
      this.selection = NOTHING;
      this.refusal = null;
    }
    const isNew = stage.revision !== before.revision;
    if (isNew && stage.study) this.refusal = null;
    const { callout, reasoning } = stage;
    const cards = cardsOf((callout ?? reasoning)?.cards ?? "");
    if (isNew && cards[0]) {
      const { move, layout = 0 } = (!callout && reasoning?.advice) || {};
      const meld = stage.round.layoffs.find((layoff) => layoff.move === move)?.meld ?? null;
      this.selection = { ...NOTHING, cards, cursor: cards[0], layout, meld };
    } else if (!reasoning?.moves.length) this.selection = { ...this.selection, asked: null };
    const rated = this.rating.lines;
    this.rating.follow(stage, !this.screen.panels.name && this.link.state === "ready");
    this.screen.paint(this.state);
    // Where two bots play there is always a reason on show, which nobody has just asked for.
    const isAskedFor = reasoning && (stage.seating !== "bots" || reasoning.round);
    if (isNew && isAskedFor) this.screen.panels.close();
    else if (isNew) this.returnToMoves(before);
    if (stage.round.covered && !before.round.covered) this.screen.voice.forget();
    // So that Tab goes on to the facts. The table's keys work from there too.
    const arrives = isAskedFor && !before.reasoning && !stage.study;
    if (arrives && this.screen.root.matches(":focus-within")) this.screen.pane.reasons.focus();
    if (isNew && stage.highScores) this.open("highScores");
    const isRecalled = !!(reasoning?.round ?? before.reasoning?.round);
    const { sentences, effect } = isRecalled
      ? { sentences: [], effect: undefined }
      : newsOf(before, stage);
    this.screen.voice.say(...linkedNews(before, stage), ...sentences);
    // By link, scenes also come for the other person's doings, and a remark may stay through them.
    const isRepeat = !!stage.linked && callout?.title === before.callout?.title;
    const remarks = [
      stage.linked && stage.notice === before.notice ? null : stage.notice,
      ...(isRepeat ? [] : [callout?.title, callout?.text]),
      reasoning?.heading,
      reasoning && this.screen.pane.reasons.spoken,
    ];
    if (isNew) this.screen.voice.say(...remarks.filter((remark) => typeof remark === "string"));
    if (this.rating.lines !== rated) {
      this.screen.voice.say(...this.rating.lines.map((one) => `${one.headline}. ${one.detail}`));
    }
    if (effect && !stage.study && this.link.preferences.effects)
      setTimeout(() => this.sound.play(effect));
    this.followMusic();
  }

  /** Why? is asked from the list of moves, and closing it goes back to the move last shown. */
  private returnToMoves(before: Stage): void {
    const { deal, study, highScores } = this.stage;
    const walk = before.reasoning?.walk;
    if (!walk || before.deal !== deal || (study ?? highScores)) return;
    this.open("moves");
    this.screen.root.querySelector<HTMLElement>(`[data-event="${walk.event}"]`)?.focus();
  }

  private refuse(reason: string): void {
    if (this.screen.panels.takeRefusal(reason)) return;
    this.refusal = reason;
    this.screen.panels.close();
    this.screen.paint(this.state);
    this.screen.voice.say(reason);
  }

  private followMusic(): void {
    const { preferences, state } = this.link;
    this.sound.setMusic(preferences.music && state !== "dead" && state !== "saved");
  }

  private wake(): void {
    this.sound.wake();
    this.followMusic();
  }
}

/** A selection is made for one decision, and must not carry over to the next. */
const momentOf = ({ deal, round, study }: Stage) =>
  [deal, myLastEvent(round), round.turn, round.covered, study?.here?.id].join();
