// The standings of a closed room. Each name opens that pupil's match in the study.

import type { Send } from "../basics";
import { commandButton } from "../controls";
import { h, setAttributes } from "../dom";
import type { RoomScene, StandingGroup, StandingRow, TeacherCommand } from "../protocol";
import { listed, signed } from "./words";

const KEY =
  "Press a name to study that match. Points are those won less those lost. " +
  "Given away is what the pupil's choices cost, compared with the best moves for the same cards.";

export function standings(scene: RoomScene, send: Send<TeacherCommand>): Node[] {
  const { reviewing, standings: groups, unranked, pupils } = scene;
  if (reviewing) {
    const [value, max] = reviewing;
    const words = `Reviewing the matches: ${value} of ${max} are done.`;
    return [h("p", {}, words), h("progress", { value, max, "aria-label": "Matches reviewed" })];
  }
  const sides = groups.length > 1 ? ["Those who sat down first", "Those who sat down second"] : [];
  return [
    ...(groups.length ? [h("small", {}, KEY)] : []),
    ...groups.map((group) => table(group, sides[group.seat], scene.isPaired, send)),
    ...(unranked.length ? [h("p", {}, `${listed(unranked)} did not finish a hand.`)] : []),
    ...(pupils.length ? [] : [h("p", {}, "The room is closed. Nobody had joined it.")]),
  ];
}

function table(
  { caption, rows }: StandingGroup,
  side: string | undefined,
  isPaired: boolean,
  send: Send<TeacherCommand>,
): HTMLElement {
  const line = ({ pupil, place, name, opponent, result, points, givenAway }: StandingRow) => {
    const study = commandButton(send, { action: "study", pupil }, name, "gin-room-study");
    setAttributes(study, { "aria-label": `Study ${name}'s match` });
    const against = isPaired ? [h("small", {}, ` against ${opponent}`)] : [];
    return h(
      "tr",
      { "data-place": place },
      h("td", { title: place ? null : "Too few hands for a place" }, String(place ?? "–")),
      h("th", { scope: "row" }, study, ...against),
      ...[result, signed(points), givenAway.toFixed(1)].map((text) => h("td", {}, text)),
    );
  };
  const heads = ["Place", "Pupil", "Result", "Points", "Given away"];
  return h(
    "table",
    { class: "gin-room-standings" },
    h("caption", {}, ...(side ? [h("b", {}, `${side} had the same cards. `)] : []), caption),
    h("thead", {}, h("tr", {}, ...heads.map((head) => h("th", { scope: "col" }, head)))),
    h("tbody", {}, ...rows.map(line)),
  );
}
