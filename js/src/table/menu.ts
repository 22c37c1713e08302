// Everything that is not needed at each turn, behind one button.

import type { Arrangement, Send } from "../basics";
import { button, div, h, setAttributes, setShown, setText } from "../dom";
import type { Preferences } from "../protocol";
import { Dropdown } from "./dropdown";
import { icon } from "./icons";
import type { PanelName } from "./panels/panel";
import { hasOwnOrder } from "./rows";
import { isAwaitingFriend, type Stage } from "./stage";

/** The way from a seat back to the page's door. */
export interface Exit {
  label(name: string): string;
  leave(): void;
}

export interface MenuControls {
  open(panel: PanelName): void;
  arrange(arrangement: Arrangement): void;
  togglePractice(): void;
  send: Send;
  readonly exit: Exit | undefined;
  readonly canClose: boolean;
}

const ARRANGEMENTS = { melds: "Group melds", suit: "Suit", rank: "Rank" };

export class Menu {
  readonly dropdown = new Dropdown("Menu", icon("menu"));
  readonly element = this.dropdown.element;
  private readonly items;
  private readonly arrangers;
  private readonly exitLabel = h("span");

  constructor(private readonly controls: MenuControls) {
    const closing = (act: () => void) => () => {
      this.dropdown.close();
      act();
    };
    const item = (
      label: string | Node,
      key: string,
      act: () => void,
      fits: (stage: Stage) => boolean,
    ) => {
      const sign = key && h("kbd", { "aria-hidden": "true" }, key);
      return { fits, element: button("gin-menu-item", closing(act), label, sign) };
    };
    const panel = (name: PanelName) => () => controls.open(name);
    const sending = (action: "review" | "download" | "leave study") => () =>
      controls.send({ action });
    const atTable = ({ study }: Stage) => !study;
    const inMatch = ({ study, playout }: Stage) => !study && !playout;
    const inPlay = (stage: Stage) => atTable(stage) && !isAwaitingFriend(stage);
    const inOwnMatch = (stage: Stage) => inMatch(stage) && !stage.linked;
    const isHosting = (stage: Stage) => inPlay(stage) && !!stage.linked?.host;
    const isReleased = ({ linked }: Stage) => linked?.whyNoReview === null;
    this.items = [
      item(
        "Back to the table",
        "",
        sending("leave study"),
        ({ study }) => !!study?.page && study.atTable,
      ),
      item("Options", "O", panel("options"), inMatch),
      item("Score", "C", panel("score"), inPlay),
      item("Moves", "M", panel("moves"), inPlay),
      item("Rules", "H", panel("rules"), atTable),
      item(
        "Practice",
        "X",
        () => controls.togglePractice(),
        (stage) => inOwnMatch(stage) && stage.seating === "computer" && !stage.practice,
      ),
      item(
        "High scores",
        "Y",
        () => controls.send({ action: "high scores", page: 0 }),
        (stage) => inOwnMatch(stage) && stage.seating !== "bots",
      ),
      item("Invite a friend", "", panel("invite"), inOwnMatch),
      item("Invitation", "", panel("invitation"), isHosting),
      item(
        "Review",
        "",
        sending("review"),
        (stage) => isReleased(stage) && inPlay(stage) && !stage.round.ending,
      ),
      item("Download the record", "", sending("download"), isReleased),
      item("All keys", "?", panel("keys"), ({ study }) => !study?.page),
      item(
        "Close the table",
        "",
        panel("closing"),
        (stage) => isHosting(stage) && controls.canClose,
      ),
      item(
        this.exitLabel,
        "",
        () => controls.exit?.leave(),
        (stage) => atTable(stage) && !!controls.exit,
      ),
    ];
    this.arrangers = (Object.keys(ARRANGEMENTS) as Arrangement[]).map((way) => {
      const arrange = closing(() => controls.arrange(way));
      const element = button("gin-chip", arrange, ARRANGEMENTS[way]);
      if (way !== "melds") setAttributes(element, { "aria-label": `Sort by ${way}` });
      return { way, element };
    });
    const elements = (parts: { element: HTMLElement }[]) => parts.map(({ element }) => element);
    const arrangers = div("gin-arrange", ...elements(this.arrangers));
    this.dropdown.list.append(...elements(this.items), arrangers);
  }

  paint(stage: Stage, preferences: Preferences): void {
    for (const { fits, element } of this.items) setShown(element, fits(stage));
    setText(this.exitLabel, this.controls.exit?.label(stage.names[0]) ?? "");
    const current = hasOwnOrder(stage, preferences) ? null : preferences.arrangement;
    for (const { way, element } of this.arrangers) {
      setAttributes(element, { "aria-pressed": String(way === current) });
    }
  }
}
