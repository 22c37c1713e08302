// Puts the parts of the table together, and paints them from one state.

import { div, h, setAttributes, setShown, setText } from "../dom";
import { BANNERS, type LinkState } from "../link";
import type { Marks } from "../marks";
import { ME, THEM, type Arrangement, type Pair } from "../basics";
import type { Preferences } from "../protocol";
import { Pane, type PaneControls } from "../study/pane";
import { ActionBar, type ActionControls } from "./action-bar";
import { actionsOf } from "./actions";
import { CalloutBox } from "./callout";
import { Centre } from "./centre";
import { Felt } from "./felt";
import { Footer } from "./footer";
import { layFans, type LaidFan, type Zones } from "./geometry";
import { Header, type HeaderControls } from "./header";
import { LiveRegion } from "./narrator";
import { Panels } from "./panels";
import type { PanelControls } from "./panels/panel";
import { placementsOf } from "./placements";
import { rowsOf } from "./rows";
import { chosenDiscard, isAsked, type Selection } from "./selection";
import type { Stage } from "./stage";
import { lastTurnOf, hintOf, promptOf } from "./words";

export interface Controls
  extends HeaderControls, ActionControls, PaneControls, Omit<PanelControls, "close"> {
  arrange(arrangement: Arrangement): void;
  chooseMeld(meld: number): void;
}

export interface State {
  stage: Stage;
  preferences: Preferences;
  selection: Selection;
  refusal: string | null;
  link: LinkState;
}

function waitingFor({ round, study, seating, reasoning }: Stage): string {
  if (reasoning?.walk) return "over";
  if (round.covered) return "uncovering";
  return round.turn === THEM && !study && seating === "computer" ? "computer" : round.phase;
}

export class Screen {
  readonly root: HTMLElement;
  readonly felt: Felt;
  readonly panels: Panels;
  readonly pane: Pane;
  private readonly footer: Footer;
  readonly voice = new LiveRegion();
  zones: Zones | undefined;
  rows: Pair<LaidFan[]> = [[], []];
  private readonly header: Header;
  private readonly centre: Centre;
  private readonly actions: ActionBar;
  private readonly callout: CalloutBox;
  private readonly banner = h("div", { class: "gin-banner", role: "alert", hidden: true });
  private readonly stillness = matchMedia("(prefers-reduced-motion: reduce)");
  private wasDealt = true;

  constructor(controls: Controls) {
    this.header = new Header(controls);
    this.centre = new Centre((arrangement) => controls.arrange(arrangement));
    this.actions = new ActionBar(controls);
    this.felt = new Felt(this.centre, this.actions.element, (meld) => controls.chooseMeld(meld));
    this.footer = new Footer(controls);
    this.pane = new Pane(controls);
    const board = div("gin-board", this.header.element, this.felt.element, this.footer.element);
    const all = div("gin-spread", board, this.pane.element);
    this.callout = new CalloutBox((command) => controls.send(command));
    this.felt.element.append(this.callout.element);
    this.panels = new Panels(all, controls);
    this.root = h(
      "div",
      { class: "gin", role: "application" },
      all,
      this.panels.element,
      this.banner,
      this.voice.element,
    );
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
    const layout = () => this.pane.element.hidden;
    const before = layout();
    setAttributes(this.root, {
      "data-revision": stage.revision,
      "data-waiting-for": waitingFor(stage),
      "data-near": stage.near,
      "data-covered": round.covered > 0,
      "data-study": stage.study !== null,
      "aria-label": stage.study ? "Gin Rummy study" : "Gin Rummy table",
      "data-four-colour": preferences.fourColour,
    });
    this.header.paint(stage);
    this.footer.paint(stage);
    this.pane.paint(stage, selection, refusal);
    setAttributes(this.root, { "data-beside": !this.pane.element.hidden });
    const { marks } = this.pane.reasons.facts;
    this.centre.paint(stage, preferences, selection);
    const layouts = chosenDiscard(round, selection)?.knocks ?? [];
    this.actions.paint(actionsOf(stage, selection), layouts, selection.layout);
    const warning = refusal ?? stage.notice;
    const isRecalled = !!stage.reasoning?.round;
    const [prompt, note] = isRecalled ? ["", ""] : [promptOf(stage), hintOf(stage, selection)];
    this.felt.paintWords(lastTurnOf(stage), prompt, warning ?? note, warning !== null);
    if (layout() !== before) this.zones = this.felt.measure();
    this.paintCards(state, marks);
    this.callout.paint(stage, selection);
    this.panels.paint(stage, preferences);
    setShown(this.banner, state.link in BANNERS);
    setText(this.banner, BANNERS[state.link] ?? "");
  }

  private paintCards({ stage, preferences, selection }: State, marks: Marks): void {
    const { zones } = this;
    if (!zones) return;
    const seat = stage.reasoning?.seat ?? ME;
    const fans = rowsOf(
      stage,
      preferences,
      selection.best,
      seat === ME ? this.pane.reasons.facts.theirs : [],
    );
    this.rows = stage.dealt
      ? [layFans(fans[ME], zones.hand), layFans(fans[THEM], zones.opponent)]
      : [[], []];
    const animate = !this.stillness.matches && !this.root.hasAttribute("data-resizing");
    const placements = placementsOf(
      stage,
      this.rows,
      zones,
      selection,
      marks,
      animate && !this.wasDealt,
    );
    this.wasDealt = stage.dealt;
    this.felt.paintCards(placements, this.rows, stage, animate);
    this.felt.paintMelds(
      isAsked(stage.round, "layoff") && !selection.marking && stage.seating !== "bots"
        ? this.rows[THEM]
        : [],
      selection.meld,
    );
  }
}
