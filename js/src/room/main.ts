// The entry point of the teacher's widget.

import { mounting } from "../mount";
import type { RoomScene, TeacherCommand } from "../protocol";
import "../styles/room.css";
import { Desk } from "./desk";

export default mounting<RoomScene, TeacherCommand>((link, signal) => ({
  root: new Desk(link, signal).root,
  onKey: () => false,
}));
