// The entry point of the score pad.

import { mounting } from "../mount";
import "../styles/pad.css";
import { Pad } from "./pad";
import type { PadCommand, PadScene } from "../protocol";

export default mounting<PadScene, PadCommand>((link) => ({
  root: new Pad(link).root,
  onKey: () => false,
}));
