// tsc checks this file. It fails if a line under @ts-expect-error is accepted.

import { expect, test, vi } from "vitest";
import type { Send } from "../src/basics";
import type { Link } from "../src/link";
import type { PadCommand, PadScene } from "../src/protocol";
import type { TableLink } from "../src/table/table";

test("a command that Python does not declare is a type error", () => {
  const send = vi.fn();
  const table: Pick<TableLink, "send"> = { send };
  const pad: Pick<Link<PadScene, PadCommand>, "send"> = { send };
  const panel: Send = send;
  table.send({ action: "play", move: "knock Kc" });
  // @ts-expect-error There is no such action.
  table.send({ action: "plya", move: "knock Kc" });
  // @ts-expect-error A field is missing.
  table.send({ action: "play" });
  // @ts-expect-error A field is of the wrong type.
  panel({ action: "guide", part: "1" });
  // @ts-expect-error A field is spelt as in Python.
  panel({ action: "play", move: "done", then_done: true });
  // @ts-expect-error There is no third seat.
  table.send({ action: "seat", seat: 2, bothOpen: false });
  // @ts-expect-error It is a study's "delete", and not a pad's.
  pad.send({ action: "delete", id: 1 });
  expect(send).toHaveBeenCalledTimes(7);
});
