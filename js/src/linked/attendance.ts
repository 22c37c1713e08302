// A kernel is not told when a tab is closed. So the host's view says that it is still there.

import { onAbort } from "../lifetime";
import type { Link } from "../link";
import type { BoardCommand, Scene } from "../protocol";

const EVERY_MS = 15_000;

/** The link must have its listener already. */
export function attend(link: Link<Scene, BoardCommand>, signal: AbortSignal): void {
  let timer: ReturnType<typeof setInterval> | undefined;
  const leave = () => {
    if (timer !== undefined) link.tell("gone");
    clearInterval(timer);
    timer = undefined;
  };
  const follow = () => {
    if (!link.scene.linked?.host) leave();
    else if (timer === undefined) {
      link.tell("here");
      timer = setInterval(() => link.tell("here"), EVERY_MS);
    }
  };
  addEventListener("pagehide", leave, { signal });
  addEventListener("pageshow", follow, { signal });
  onAbort(signal, leave);
  follow();
  const { listener } = link;
  link.listener = listener && {
    ...listener,
    onScene: () => {
      follow();
      listener.onScene();
    },
  };
}
