// The entry point of the table and the study.

import { attending } from "../linked/attendance";
import { Reviewing } from "../linked/reviewing";
import { mounting } from "../mount";
import type { BoardCommand, Scene } from "../protocol";
import "../styles/index.css";
import { listenToPointer } from "./pointer";
import { Table } from "./table";
import { onKey } from "./typing";

export default mounting<Scene, BoardCommand>((link, signal) => {
  const table = new Table(new Reviewing(link, attending(link, signal)), signal);
  listenToPointer(table);
  return { root: table.screen.root, onKey: (event) => onKey(table, event) };
});
