// The entry point of the inspector, the exercise and the quiz.

import { cardFaces } from "../card-art";
import { h, setAttributes, setShown, setText } from "../dom";
import { BANNERS } from "../link";
import { mounting } from "../mount";
import "../styles/lessons.css";
import { Exercise } from "./exercise";
import { Inspector } from "./inspector";
import { keepStandInCurrent } from "./stand-in";
import type { Send } from "../basics";
import type { ExerciseCommand, ExerciseScene, InspectorCommand, InspectorScene } from "../protocol";

type LessonCommand = ExerciseCommand | InspectorCommand;

const widget = mounting<ExerciseScene | InspectorScene, LessonCommand>((link) => {
  link.listener = {
    onScene: () => paint(),
    onChange: () => paint(),
    onRefusal: (reason: string) => paint(reason),
  };
  const send: Send<LessonCommand> = (command) => link.send(command);
  const body = link.scene.widget === "exercise" ? new Exercise(send) : new Inspector(send);
  const banner = h("div", { class: "gin-banner", role: "alert", hidden: true });
  const root = h(
    "div",
    { class: "gin gin-lesson", role: "group" },
    cardFaces(),
    body.element,
    banner,
  );

  const paint = (refusal = "") => {
    const { scene, state, preferences } = link;
    setAttributes(root, {
      "aria-label": `Gin Rummy ${scene.widget}`,
      "data-revision": scene.revision,
      "data-four-colour": preferences.fourColour,
    });
    if (body instanceof Exercise && scene.widget === "exercise") body.paint(scene, refusal);
    if (body instanceof Inspector && scene.widget === "inspector") body.paint(scene, refusal);
    setShown(banner, state in BANNERS);
    setText(banner, BANNERS[state] ?? "");
  };
  paint();
  return { root, onKey: () => false };
});

const render: typeof widget.render = (view) => {
  const ends = [keepStandInCurrent(view.model), widget.render(view)];
  return () => ends.forEach((end) => end());
};

export default { ...widget, render };
