// The entry point of the widget that a cell shows when it ends in `table.link`.

import type { AnyModel } from "@anywidget/types";
import { div, h, setShown, setText, uniqueId } from "../dom";
import { stayInTouch } from "../jupyter";
import { claimKeyboard } from "../keyboard";
import { attach } from "../lifetime";
import type { LinkCard } from "../protocol";
import "../styles/base.css";
import "../styles/link-box.css";
import { CardRequest } from "./card-request";
import { LinkBox } from "./link-box";

const UNSAVED = "The link is not saved with the notebook. If it does not appear, run the cell.";

function render({ model, el }: { model: AnyModel; el: HTMLElement }) {
  const [lifetime, sender] = [new AbortController(), uniqueId()];
  const absent = h("p", {}, UNSAVED);
  const box = new LinkBox([h("p", {}, "Send this link, or let them scan the code.")]);
  const root = div("gin gin-link-widget", absent, box.element);
  const request = new CardRequest(() => model.send({ action: "show link", sender }));
  const hear = (message: { sender?: string; card?: LinkCard; refusal?: string }) => {
    if (message.sender !== sender) return;
    request.stop();
    box.show(message.card ?? null);
    setText(absent, message.refusal ?? "");
    setShown(box.element, !!message.card);
    setShown(absent, !message.card);
  };
  setShown(box.element, false);
  claimKeyboard(root, () => false, lifetime.signal);
  attach(el, root, lifetime.signal);
  model.on("msg:custom", hear);
  request.follow(0);
  return () => {
    lifetime.abort();
    request.stop();
    model.off("msg:custom", hear);
  };
}

export default { initialize: ({ model }: { model: AnyModel }) => void stayInTouch(model), render };
