// Keeps the notebook's short cuts from firing while a widget has the keyboard.

const SUPPRESS = "data-lm-suppress-shortcuts";

/** Running the cell and saving are never meant for us. */
function isForNotebook({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const command = ctrlKey || metaKey;
  return (key === "Enter" && (shiftKey || command)) || (key === "s" && command);
}

export const isTypedInto = (target: EventTarget | null) =>
  target instanceof HTMLTextAreaElement ||
  (target instanceof HTMLInputElement && ["text", "number"].includes(target.type));

/** Left to itself, the space bar would scroll the notebook, and the widget out of sight. */
function pagedWithin({ key, shiftKey, target }: KeyboardEvent): boolean {
  if (key !== " " || !(target instanceof HTMLDivElement)) return false;
  target.scrollBy(0, target.clientHeight * (shiftKey ? -0.8 : 0.8));
  return true;
}

/** `onKey` returns whether it used the key. */
export function claimKeyboard(
  root: HTMLElement,
  onKey: (event: KeyboardEvent) => boolean,
  signal: AbortSignal,
): void {
  root.tabIndex = 0;
  root.toggleAttribute("data-keeps-focus", true);
  root.toggleAttribute(SUPPRESS, true);
  // On the window and capturing, to be ahead of Jupyter's own listener on the document.
  window.addEventListener(
    "keydown",
    (event) => root.toggleAttribute(SUPPRESS, !isForNotebook(event)),
    { capture: true, signal },
  );
  root.addEventListener("keydown", (event) => {
    if (isForNotebook(event)) return;
    event.stopPropagation();
    const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
    if (plain && (onKey(event) || pagedWithin(event))) event.preventDefault();
  });
}
