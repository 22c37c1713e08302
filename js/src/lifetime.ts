// Lab keeps a closed widget's view, signal and resize callbacks for good. What is set up through
// these lets go when the view does, so that its cards can be collected.

export function onAbort(signal: AbortSignal, react: () => void): void {
  signal.addEventListener("abort", react, { once: true });
}

export function attach(parent: HTMLElement, child: HTMLElement, signal: AbortSignal): void {
  parent.append(child);
  onAbort(signal, () => child.remove());
}

export function onResize(element: HTMLElement, react: () => void, signal: AbortSignal): void {
  const reactions = new Set([react]);
  const resizes = new ResizeObserver(() => reactions.forEach((one) => one()));
  resizes.observe(element);
  onAbort(signal, () => {
    resizes.disconnect();
    reactions.clear();
  });
}
