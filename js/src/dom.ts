// Nodes last, and are written to only when something about them changes.

type Value = string | number | boolean | null | undefined;
export type Attributes = Record<string, Value>;

/** False, null and undefined remove an attribute; ARIA's "false" is given as text. */
export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === false || value === null || value === undefined ? null : String(value);
    if (element.getAttribute(name) === text) continue;
    if (text === null) element.removeAttribute(name);
    else element.setAttribute(name, text);
  }
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

export function shape(
  tag: string,
  attributes: Attributes,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

export const div = (name: string, ...children: (Node | string)[]) =>
  h("div", { class: name }, ...children);

export function button(name: string, onPress: () => void, ...children: (Node | string)[]) {
  const element = h("button", { type: "button", class: name }, ...children);
  element.addEventListener("click", (event) => {
    // The second half of a double click would land on whatever the first half brought up.
    if (event.detail <= 1) onPress();
  });
  return element;
}

/** Call before a node is hidden or disabled, or the focus would drop out to the notebook. */
export function rescueFocus(element: HTMLElement): void {
  if (element.matches(":focus-within")) {
    element.parentElement
      ?.closest<HTMLElement>("[data-keeps-focus]")
      ?.focus({ preventScroll: true });
  }
}

export function setShown(element: HTMLElement, shown: boolean): void {
  if (!shown && !element.hidden) rescueFocus(element);
  setAttributes(element, { hidden: !shown });
}

/** Replace an element's children, unless it has the like already. The focus stays in the widget. */
export function refill(element: HTMLElement, children: Node[]): void {
  const present = [...element.childNodes];
  const same = (child: Node, at: number) => child.isEqualNode(present[at] ?? null);
  if (children.length === present.length && children.every(same)) return;
  rescueFocus(element);
  element.replaceChildren(...children);
}

/** Replace a menu's options, unless it has these already. */
export function setOptions(menu: HTMLSelectElement, options: [value: string, label: string][]) {
  const present = [...menu.options].map((option) => [option.value, option.textContent]);
  if (JSON.stringify(present) === JSON.stringify(options)) return;
  menu.replaceChildren(...options.map(([value, label]) => h("option", { value }, label)));
}

export const uniqueId = () => `gin-${Math.random().toString(36).slice(2)}`;
