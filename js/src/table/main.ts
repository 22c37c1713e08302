// The entry point of the table and the study.

import { attend } from "../linked/attendance";
import { mounting } from "../mount";
import type { BoardCommand, Scene } from "../protocol";
import "../styles/index.css";
import { listenToPointer } from "./pointer";
import { Table } from "./table";
import { onKey } from "./typing";

export default mounting<Scene, BoardCommand>((link, signal) => {
  const table = new Table(link, signal);
  attend(link, signal);
  listenToPointer(table);
  return { root: table.screen.root, onKey: (event) => onKey(table, event) };
});
