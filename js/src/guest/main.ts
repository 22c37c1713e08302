// The entry point of the page that a link opens: the notebook's own table, behind a socket.

import "../styles/index.css";
import "../styles/guest.css";
import { followSystemTheme } from "../theme";
import { Hall } from "./hall";
import { CUT_SHORT } from "./notices";
import { Visit } from "./visit";

followSystemTheme();
const page = document.querySelector("main") ?? document.body;
page.replaceChildren();
// Another link to the same server changes only the fragment, which would load nothing.
addEventListener("hashchange", () => location.reload());

// A chat program may have taken the sentence's full stop or bracket for a part of the link.
const token = /^#([\w-]+)/.exec(location.hash)?.[1];
if (token) {
  const visit = new Visit(page, token, new URL("socket", location.href).href.replace("http", "ws"));
  addEventListener("online", () => visit.socket.check());
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) visit.socket.check();
  });
  visit.begin();
} else {
  const hall = new Hall();
  page.append(hall.element);
  hall.show(CUT_SHORT);
}
