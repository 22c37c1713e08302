// The moves of this hand. Once it is over, each of the computer's can be asked about.

import { inSymbols, inWords } from "../../cards";
import { button, h, setAttributes } from "../../dom";
import type { RoundEvent } from "../../basics";
import { isBot } from "../stage";
import { deed, doerOf, isInvented, turnSentence, turnsOf } from "../words";
import type { Panel, PanelControls } from "./panel";
import { readOnly } from "./reference";

const VERBS: Record<string, string> = { layoff: "lay off", done: "stop", "big gin": "Big Gin" };

const INVENTED = "This position had no past, so the first moves were invented to fit it.";

export function moveLog(controls: PanelControls): Panel {
  const panel = readOnly("Moves in this hand", (stage) => {
    const { round } = stage;
    const cut = round.eventCount - round.events.length;
    const question = (event: RoundEvent) => {
      const number = cut + round.events.indexOf(event);
      const element = button("gin-why", () => controls.send({ action: "why", event: number }));
      element.append(`Why ${VERBS[event[1]] ?? event[1]}?`);
      setAttributes(element, {
        "aria-label": inWords(`Why it ${deed(event)}`),
        "data-event": number,
      });
      return element;
    };
    const opening = `${doerOf(stage, round.dealer)} dealt.${cut ? ` (${cut} moves are left out.)` : ""}`;
    const turns = turnsOf(round).map((turn) => {
      const seat = turn[0]?.[0];
      const isExplained = round.ending && isBot(stage, seat) && !stage.linked;
      const questions = isExplained && !isInvented(round, turn[0]) ? turn.map(question) : [];
      return h("li", { "data-seat": seat }, inSymbols(turnSentence(stage, turn)), ...questions);
    });
    const caution = round.invented ? [h("p", {}, INVENTED)] : [];
    return [...caution, h("p", {}, inSymbols(opening)), h("ol", {}, ...turns)];
  });
  return { ...panel, growsDown: true };
}
