// The table's entry point, which anywidget calls once for each view.

import { leaveWordWhenClosed } from "../closed";
import { claimKeyboard } from "../keyboard";
import type { Model } from "../link";
import "../styles/index.css";
import { listenToPointer } from "./pointer";
import { Table } from "./table";
import { onKey } from "./typing";

const CLOSED = "This table is closed. Call gin.play() for a new one.";

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const lifetime = new AbortController();
  const table = new Table(model, lifetime.signal);
  listenToPointer(table);
  claimKeyboard(table.screen.root, (event) => onKey(table, event), lifetime.signal);
  const stopWatching = leaveWordWhenClosed(model, el, CLOSED);
  el.classList.add("gin-host");
  el.append(table.screen.root);
  return () => {
    lifetime.abort();
    stopWatching();
  };
}

export default { render };
