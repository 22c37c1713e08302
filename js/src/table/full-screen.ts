// The button that gives the table the whole screen.

import { button, h, setAttributes, setText } from "../dom";
import { icon } from "./icons";

export class FullScreen {
  private readonly label = h("span");
  readonly element = button("gin-tool gin-full-screen", () => void this.toggle());
  private root: HTMLElement | undefined;

  serve(root: HTMLElement): void {
    this.root = root;
    root.addEventListener("fullscreenchange", () => this.show(root.matches(":fullscreen")));
    this.show(false);
  }

  /** An iPhone gives the screen to videos alone. There a popover fills the browser's window. */
  private async toggle(): Promise<void> {
    const { root } = this;
    if (!root) return;
    const enters = !root.hasAttribute("data-full");
    // The notebook keeps the table's room, and so does not scroll it away meanwhile.
    if (enters) root.parentElement?.style.setProperty("min-height", `${root.offsetHeight}px`);
    if (document.fullscreenEnabled) {
      await (enters ? root.requestFullscreen() : document.exitFullscreen());
    } else {
      root.popover = enters ? "manual" : null;
      if (enters) root.showPopover();
      this.show(enters);
    }
    root.focus({ preventScroll: true });
  }

  private show(isFull: boolean): void {
    const name = isFull ? "Exit full screen" : "Full screen";
    this.root?.toggleAttribute("data-full", isFull);
    if (!isFull) this.root?.parentElement?.style.removeProperty("min-height");
    setText(this.label, name);
    setAttributes(this.element, { "aria-label": name, title: name });
    this.element.replaceChildren(icon(isFull ? "shrink" : "expand"), this.label);
  }
}
