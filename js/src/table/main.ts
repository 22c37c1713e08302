// The entry point of the table and the study.

import { mounting } from "../mount";
import "../styles/index.css";
import { listenToPointer } from "./pointer";
import { Table } from "./table";
import { onKey } from "./typing";

export default mounting((model, signal) => {
  const table = new Table(model, signal);
  listenToPointer(table);
  return { root: table.screen.root, onKey: (event) => onKey(table, event) };
});
