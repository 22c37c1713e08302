// Buttons and tables that are made afresh from each scene.

import { button, h, setAttributes } from "./dom";

/**
 * `refill` keeps a node that looks the same as its replacement, listener and all. So the command
 * is written on the button, and two that do different things never look the same.
 */
export function commandButton<Command>(
  send: (command: Command) => void,
  command: Command,
  label: string | Node[],
  name = "gin-button",
): HTMLButtonElement {
  const element = button(
    name,
    () => send(command),
    ...(typeof label === "string" ? [label] : label),
  );
  setAttributes(element, { "data-command": JSON.stringify(command) });
  return element;
}

/** The first cell of each row is its heading. */
export function figuresTable(heads: string[], rows: (string | number)[][]): HTMLElement {
  const cells = ([name, ...figures]: (string | number)[]) => [
    h("th", { scope: "row" }, String(name)),
    ...figures.map((figure) => h("td", {}, String(figure))),
  ];
  const headings = heads.map((head) => h(head ? "th" : "td", { scope: head ? "col" : null }, head));
  return h(
    "table",
    { class: "gin-sheet" },
    h("thead", {}, h("tr", {}, ...headings)),
    h("tbody", {}, ...rows.map((row) => h("tr", {}, ...cells(row)))),
  );
}
