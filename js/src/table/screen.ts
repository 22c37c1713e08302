// Puts the parts of the table together, and paints them from one state.

import { inSymbols } from "../cards";
import { div, h, setAttributes, setShown, setText } from "../dom";
import { Phrases } from "../linked/phrases";
import { WaitingRoom, type WaitingControls } from "../linked/waiting-room";
import type { Marks } from "../marks";
import { ME, THEM, type Pair } from "../basics";
import type { Preferences, RatingLine } from "../protocol";
import { Pane, type PaneControls } from "../study/pane";
import { ActionBar, type ActionControls } from "./action-bar";
import { actionsOf } from "./actions";
import { Aids, PracticeStrip, type AidControls } from "./aids";
import { CalloutBox } from "./callout";
import { Counters } from "./counters";
import type { Dropdown } from "./dropdown";
import { Endings } from "./ending";
import { Felt } from "./felt";
import { FullScreen } from "./full-screen";
import { layFans, type LaidFan, type Zones } from "./geometry";
import { Menu, type MenuControls } from "./menu";
import { Messages } from "./messages";
import { LiveRegion } from "./narrator";
import { Panels } from "./panels";
import type { PanelControls } from "./panels/panel";
import { Piles } from "./piles";
import { placementsOf } from "./placements";
import { Plate } from "./plate";
import { rowsOf } from "./rows";
import { chosenDiscard, isAsked, type Selection } from "./selection";
import { isAwaitingFriend, type Stage } from "./stage";
import { lastTurnOf, linesOf } from "./words";

export interface Controls
  extends
    MenuControls,
    WaitingControls,
    AidControls,
    ActionControls,
    PaneControls,
    Omit<PanelControls, "close"> {
  chooseMeld(meld: number): void;
}

export interface State {
  stage: Stage;
  preferences: Preferences;
  selection: Selection;
  refusal: string | null;
  rated: RatingLine[];
  /** What is wrong with the line to the kernel or the server. */
  banner: string | undefined;
}

function waitingFor(stage: Stage): string {
  const { round, study, seating, reasoning, isHandingOver } = stage;
  if (isAwaitingFriend(stage)) return "friend";
  if (round.turn === THEM && !study && seating === "link") return "other player";
  if (reasoning?.walk) return "over";
  if (round.covered) return isHandingOver ? "computer" : "uncovering";
  return round.turn === THEM && !study && seating === "computer" ? "computer" : round.phase;
}

export class Screen {
  readonly root: HTMLElement;
  readonly felt: Felt;
  readonly panels: Panels;
  readonly pane: Pane;
  readonly phrases: Phrases;
  readonly dropdowns: Dropdown[];
  readonly voice = new LiveRegion();
  zones: Zones | undefined;
  rows: Pair<LaidFan[]> = [[], []];
  private readonly plates = [new Plate(ME), new Plate(THEM)] as const;
  private readonly piles = new Piles();
  private readonly counters = new Counters();
  private readonly endings = new Endings();
  private readonly messages = new Messages();
  private readonly lastTurn = div("gin-last-turn");
  private readonly game = div("gin-game");
  private readonly menu: Menu;
  private readonly waiting: WaitingRoom;
  private readonly aids: Aids;
  private readonly practice: PracticeStrip;
  private readonly actions: ActionBar;
  private readonly callout: CalloutBox;
  private readonly banner = h("div", { class: "gin-banner", role: "alert", hidden: true });
  private readonly stillness = matchMedia("(prefers-reduced-motion: reduce)");
  private wasDealt = true;
  private wasLaidDown = "";
  private lastEnding = "";

  constructor(controls: Controls) {
    const send: Controls["send"] = (command) => controls.send(command);
    const fullScreen = new FullScreen();
    this.menu = new Menu(controls);
    this.phrases = new Phrases(send);
    this.dropdowns = [this.menu.dropdown, this.phrases.dropdown];
    this.waiting = new WaitingRoom(controls);
    this.aids = new Aids(send, this.phrases.element);
    this.practice = new PracticeStrip(controls);
    this.actions = new ActionBar(controls);
    this.felt = new Felt(this.piles, (meld) => controls.chooseMeld(meld));
    const keys = div("gin-focused", "Keyboard on");
    const tools = div("gin-corner", fullScreen.element, this.menu.element, keys, this.game);
    const top = div("gin-top", this.plates[THEM].element, this.felt.slots.opponent, tools);
    const centre = div(
      "gin-centre",
      div("gin-said", this.lastTurn, this.actions.chooser),
      ...[this.piles.element, this.counters.element, ...this.endings.elements],
    );
    this.felt.fill(
      [this.waiting.element, top, centre, this.messages.element],
      div("gin-bottom", this.plates[ME].element, this.actions.element, this.aids.element),
    );
    this.callout = new CalloutBox(send, top, centre, this.waiting.offer);
    this.pane = new Pane(controls);
    const board = div("gin-board", this.practice.element, div("gin-cloth", this.felt.element));
    const all = div("gin-spread", board, this.pane.strip, this.pane.element);
    this.panels = new Panels(all, controls);
    this.root = h(
      "div",
      { class: "gin", role: "application" },
      all,
      this.panels.element,
      this.banner,
      this.voice.element,
    );
    fullScreen.serve(this.root);
    this.messages.followPresses(this.root, this.felt.element);
    for (const gesture of ["pointerdown", "focusin"]) {
      this.root.addEventListener(gesture, (event) => {
        for (const dropdown of this.dropdowns) dropdown.closeUnlessAt(event);
      });
    }
  }

  /** Cards jump to their new places, since gliding after the window's edge looks broken. */
  resize(state: State): void {
    this.zones = this.felt.measure();
    this.root.toggleAttribute("data-resizing", true);
    this.paint(state);
    this.root.getBoundingClientRect(); // makes the browser apply the jump now
    this.root.toggleAttribute("data-resizing", false);
  }

  paint(state: State): void {
    const { stage, preferences, selection, refusal } = state;
    const { round } = stage;
    const layout = () => [this.pane.element.hidden, this.practice.element.hidden].join();
    const before = layout();
    setAttributes(this.root, {
      "data-revision": stage.revision,
      "data-waiting-for": waitingFor(stage),
      "data-over": round.ending !== null,
      "data-covered": round.covered > 0,
      "data-study": stage.study !== null,
      "aria-label": stage.study ? "Gin Rummy study" : "Gin Rummy table",
      "data-four-colour": preferences.fourColour,
    });
    const celebrates = this.isNewEnding(stage) && this.animate;
    for (const plate of this.plates) plate.paint(stage, celebrates);
    setText(this.game, stage.tally.game === null ? "" : `Game ${stage.tally.game}`);
    this.menu.paint(stage, preferences);
    this.aids.paint(stage);
    this.phrases.paint(stage);
    this.practice.paint(stage);
    this.pane.paint(stage, selection, refusal);
    const isPassing = !stage.study && !round.openHand && stage.seating !== "bots";
    const beside = !this.pane.element.hidden && (isPassing ? "for a while" : "always");
    setAttributes(this.root, { "data-beside": beside });
    const { marks } = this.pane.reasons.facts;
    this.piles.paint(stage);
    this.counters.paint(stage, selection);
    this.endings.paint(stage, celebrates);
    const layouts = chosenDiscard(round, selection)?.knocks ?? [];
    this.actions.paint(actionsOf(stage, selection), layouts, selection.layout);
    const warning = refusal ?? stage.notice;
    this.waiting.paint(stage, warning);
    const [prompt, note] = linesOf(stage, selection, state.rated);
    const [isWarning, isRefusal] = [warning !== null, refusal !== null];
    this.messages.paint({ prompt, note: warning ?? note, isWarning, isRefusal });
    setText(this.lastTurn, inSymbols(lastTurnOf(stage)));
    const isTheirs = !stage.study && !round.openHand && !round.knock;
    setAttributes(this.lastTurn, { "data-theirs": isTheirs });
    if (layout() !== before) this.zones = this.felt.measure();
    this.paintCards(state, marks);
    this.callout.paint(stage, selection);
    this.panels.paint(stage, preferences);
    setShown(this.banner, state.banner !== undefined);
    setText(this.banner, inSymbols(state.banner ?? ""));
  }

  /** An ending is an event once, and not again on the way back from Why? or the review. */
  private isNewEnding({ round, study, deal }: Stage): boolean {
    if (!round.ending || study) return false;
    const before = this.lastEnding;
    this.lastEnding = [deal, round.eventCount].join();
    return this.lastEnding !== before;
  }

  private get animate(): boolean {
    return !this.stillness.matches && !this.root.hasAttribute("data-resizing");
  }

  private paintCards({ stage, preferences, selection }: State, marks: Marks): void {
    const { zones } = this;
    if (!zones) return;
    const seat = stage.reasoning?.seat ?? ME;
    const fans = rowsOf(
      stage,
      preferences,
      selection,
      seat === ME ? this.pane.reasons.facts.theirs : [],
    );
    this.rows = stage.dealt
      ? [layFans(fans[ME], zones.hand), layFans(fans[THEM], zones.opponent)]
      : [[], []];
    const { animate } = this;
    const { knock, ending } = stage.round;
    const laidDown = [!!knock, !!ending].join();
    const isLaying = !!(knock ?? ending) && laidDown !== this.wasLaidDown && !stage.study;
    const placements = placementsOf(
      stage,
      this.rows,
      zones,
      selection,
      marks,
      !animate ? null : !this.wasDealt ? "dealing" : isLaying ? "laying down" : null,
    );
    [this.wasDealt, this.wasLaidDown] = [stage.dealt, laidDown];
    this.felt.paintCards(placements, this.rows, stage, animate);
    this.felt.paintMelds(
      isAsked(stage.round, "layoff") && !selection.marking && stage.seating !== "bots"
        ? this.rows[THEM]
        : [],
      selection.meld,
    );
  }
}
