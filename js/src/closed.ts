// Jupyter takes a closed widget's views off the page without a word. This leaves one.

import { div } from "./dom";
import type { Model } from "./link";

export function leaveWordWhenClosed(model: Model, el: HTMLElement, text: string): () => void {
  const onClose = () => {
    const ancestors: HTMLElement[] = [];
    for (let node = el.parentElement; node; node = node.parentElement) ancestors.push(node);
    setTimeout(() => {
      const stays = ancestors.find((node) => !node.classList.contains("lm-mod-hidden"));
      if (stays?.isConnected) stays.append(div("gin-closed", text));
    });
  };
  model.on("comm:close", onClose);
  return () => model.off("comm:close", onClose);
}
