// The marks of a reason: a badge on a card that is in sight, or a faint card for one that is not.

import { inSymbols } from "./cards";
import { div, h, shape } from "./dom";
import type { Card } from "./basics";

/** display/reasoning.py says the same in a still picture. */
export const LEGEND = {
  chosen: "the move",
  rival: "in question",
  partner: "involved",
  dead: "dead",
  taken: "they took",
  refused: "they refused",
  out: "would help",
  theirs: "they may hold",
};
export type Role = keyof typeof LEGEND;

export interface Mark {
  role: Role;
  card: Card;
  beside: Card | undefined;
  /** Whether it is of the fact that is pointed at. Undefined while none is. */
  lit: boolean | undefined;
}

export const isUnseen = ({ role }: Mark) => role === "out" || role === "theirs";

/** A card has one mark on each side of the table: the first, unless a later one is lit. */
export function marksOf(moves: string[], facts: string[][], pointedAt?: number): Mark[] {
  const read = (text: string, lit?: boolean): Mark => {
    const [role, card = "", beside] = text.split(" ");
    return { role: role as Role, card, beside, lit };
  };
  const lit = facts[pointedAt ?? -1];
  const all = [
    ...moves.map((text) => read(text, lit && true)),
    ...(lit ?? []).map((text) => read(text, true)),
    ...facts.flat().map((text) => read(text, lit && false)),
  ];
  const place = ({ role, card }: Mark) => `${card} ${role === "theirs"}`;
  return all.filter((mark, at) => all.findIndex((one) => place(one) === place(mark)) === at);
}

export const badge = (role: Role) =>
  shape(
    "svg",
    { class: "gin-badge", viewBox: "0 0 32 32", "aria-hidden": "true" },
    shape("use", { href: `#gin-mark-${role}` }),
  );

export const markAttributes = (mark: Mark | undefined) => ({
  "data-mark": mark?.role,
  "data-lit": mark?.lit === undefined ? null : String(mark.lit),
});

export const smallCard = (mark: Mark) =>
  h(
    "div",
    {
      class: "gin-small-card",
      "data-small": mark.card,
      "data-suit": mark.card.charAt(1),
      ...markAttributes(mark),
    },
    inSymbols(mark.card),
    badge(mark.role),
  );

export function legend(marks: Mark[]): HTMLElement {
  const roles = (Object.keys(LEGEND) as Role[]).filter((role) =>
    marks.some((mark) => mark.role === role),
  );
  return div("gin-legend", ...roles.map((role) => h("span", {}, badge(role), LEGEND[role])));
}
