// A kernel is not told when a tab is closed. So the host's view says that it is still there.

import { onAbort } from "../lifetime";
import type { Link } from "../link";
import type { BoardCommand, Scene } from "../protocol";

const EVERY_MS = 15_000;

/** The link must have its listener already. */
export function attend(link: Link<Scene, BoardCommand>, signal: AbortSignal): void {
  let timer: ReturnType<typeof setInterval> | undefined;
  let isShown = true;
  const leave = () => {
    if (timer !== undefined) link.tell("gone");
    clearInterval(timer);
    timer = undefined;
  };
  const follow = () => {
    if (!isShown || !link.scene.linked?.host) leave();
    else if (timer === undefined) {
      link.tell("here");
      timer = setInterval(() => link.tell("here"), EVERY_MS);
    }
  };
  // A scene that arrives as the page goes must not bring the host back.
  const onShowOrHide = ({ type }: Event) => {
    isShown = type === "pageshow";
    follow();
  };
  addEventListener("pagehide", onShowOrHide, { signal });
  addEventListener("pageshow", onShowOrHide, { signal });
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
