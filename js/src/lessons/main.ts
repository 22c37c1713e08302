// The entry point of the lesson, the list of lessons, the exercise, the quiz and the inspector.

import { cardFaces } from "../card-art";
import { h, setAttributes, setShown, setText } from "../dom";
import { BANNERS, type Link, type Model } from "../link";
import { mounting } from "../mount";
import "../styles/lessons.css";
import { Course } from "./course";
import { Exercise } from "./exercise";
import { Inspector } from "./inspector";
import { Lesson } from "./lesson";
import { connectLinks, type LinkManager } from "./links";
import { keepAnswersInNotebook } from "./carried-answers";
import type { Send } from "../basics";
import type * as wire from "../protocol";

type Scene = wire.LessonScene | wire.CourseScene | wire.ExerciseScene | wire.InspectorScene;
type Command = wire.LessonCommand | wire.CourseCommand | wire.InspectorCommand;

/** A widget's scenes are all of one kind, so its body is given only those that it can paint. */
interface Body {
  element: HTMLElement;
  paint(scene: Scene, refusal: string): void;
}

const BODIES: Record<Scene["widget"], new (send: Send<Command>, signal: AbortSignal) => Body> = {
  lesson: Lesson,
  course: Course,
  exercise: Exercise,
  inspector: Inspector,
};

const build = (model: Model) => (link: Link<Scene, Command>, signal: AbortSignal) => {
  link.listener = {
    onScene: () => paint(),
    onChange: () => paint(),
    onRefusal: (reason: string) => paint(reason),
  };
  const body = new BODIES[link.scene.widget]((command) => link.send(command), signal);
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
    body.paint(scene, refusal);
    connectLinks(root, Object(model.widget_manager) as LinkManager);
    setShown(banner, state in BANNERS);
    setText(banner, BANNERS[state] ?? "");
  };
  paint();
  return { root, onKey: () => false };
};

export default {
  initialize: (view: { model: Model }) => mounting(build(view.model)).initialize(view),
  render: (view: { model: Model; el: HTMLElement }) => {
    const ends = [
      keepAnswersInNotebook(view.model, view.el),
      mounting(build(view.model)).render(view),
    ];
    return () => ends.forEach((end) => end());
  },
};
