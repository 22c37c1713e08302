// The host's panels: the invitation, and the question before the table is closed.

import { inSymbols } from "../cards";
import { button, div, h, setAttributes, setShown, setText } from "../dom";
import type { Panel, PanelControls } from "../table/panels/panel";
import { Invitation } from "./invitation";

/** Opens a table by link. It stays only to say why that could not be done. */
export function invitePanel(controls: PanelControls): Panel {
  const status = h("p", { role: "status" }, "Making the link…");
  controls.send({ action: "invite" });
  return {
    element: div("gin-prose", status),
    takeRefusal(reason) {
      setText(status, inSymbols(reason));
      return true;
    },
    paint({ linked }) {
      if (linked) controls.close();
      return "Invite a friend";
    },
  };
}

export function invitationPanel(controls: PanelControls): Panel {
  const invitation = new Invitation(controls);
  let claims = Infinity;
  return {
    element: invitation.element,
    footer: div("gin-question", div(""), div("gin-buttons", ...invitation.buttons)),
    paint(stage) {
      const now = stage.linked?.host?.claims.length;
      // A new claim is asked about on the felt, behind this.
      if (now === undefined || now > claims) controls.close();
      claims = now ?? 0;
      invitation.paint(stage);
      return "Invitation";
    },
  };
}

export function closingPanel(controls: PanelControls): Panel {
  const effect = h("p");
  const unfinished = h("p");
  const close = () => {
    controls.send({ action: "close table" });
    controls.close();
  };
  const agree = button("gin-button", close, "Close the table");
  setAttributes(agree, { "data-primary": true });
  const stay = button("gin-button", () => controls.close(), "Stay");
  return {
    element: div("gin-prose", effect, unfinished),
    footer: div("gin-question", div(""), div("gin-buttons", stay, agree)),
    paint(stage) {
      if (!stage.linked) controls.close();
      setText(effect, `${stage.names[1]} will be told, and will leave the table.`);
      setShown(unfinished, !stage.sheet?.result);
      setText(
        unfinished,
        stage.saves
          ? "The match is saved. To resume it, choose Invite a friend again."
          : "The match is not over, and cannot be resumed.",
      );
      return "Close this table?";
    },
  };
}
