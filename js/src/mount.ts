// What every widget does as a view of it comes and goes.

import { div } from "./dom";
import { stayInTouch } from "./jupyter";
import { claimKeyboard } from "./keyboard";
import { attach } from "./lifetime";
import { Link, type Model } from "./link";

export interface Mounted {
  root: HTMLElement;
  /** Returns whether it used the key. */
  onKey: (event: KeyboardEvent) => boolean;
}

const CLOSED = "This widget is closed. Run its cell again for a new one.";
const SAVED =
  "This is a saved copy with no kernel behind it, so it cannot answer. Run its cell in Jupyter to use it.";

/** Jupyter takes a closed widget's views off the page without a word. This leaves one. */
function leaveWord(el: HTMLElement): void {
  const ancestors: HTMLElement[] = [];
  for (let node = el.parentElement; node; node = node.parentElement) ancestors.push(node);
  setTimeout(() => {
    const stays = ancestors.find((node) => !node.classList.contains("lm-mod-hidden"));
    if (stays?.isConnected) stays.append(div("gin-closed", CLOSED));
  });
}

/** The module that anywidget expects. The signal fires when the view goes. */
export function mounting<Scene extends { revision: number }, Command extends object>(
  build: (link: Link<Scene, Command>, signal: AbortSignal) => Mounted,
) {
  const render = ({ model, el }: { model: Model; el: HTMLElement }) => {
    const lifetime = new AbortController();
    const link = new Link<Scene, Command>(model, lifetime.signal);
    const { root, onKey } = build(link, lifetime.signal);
    const onClose = () => leaveWord(el);
    claimKeyboard(root, onKey, lifetime.signal);
    model.on("comm:close", onClose);
    el.classList.add("gin-host");
    if (link.state === "saved") attach(el, div("gin-closed", SAVED), lifetime.signal);
    attach(el, root, lifetime.signal);
    return () => {
      lifetime.abort();
      model.off("comm:close", onClose);
    };
  };
  // anywidget holds back messages until this returns, so it must not wait for the check.
  const initialize = ({ model }: { model: Model }) => void stayInTouch(model);
  return { initialize, render };
}
