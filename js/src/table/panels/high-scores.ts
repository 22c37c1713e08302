// Earlier matches: the tally against each level, the best scores, my rating and the list;
// and in a second tab, my costliest habits.

import { commandButton, figuresTable } from "../../controls";
import { div, h, refill, rescueFocus, setAttributes } from "../../dom";
import type { BoardCommand, HabitsScene, HighScores, ListedMatch } from "../../protocol";
import { capitalised } from "../../sheet";
import type { Panel, PanelControls } from "./panel";
import { RatingBox } from "./rating";

const heading = (text: string) => div("gin-heading", text);

export function highScoresPanel(controls: PanelControls): Panel {
  const element = div("gin-history");
  const rating = new RatingBox(controls, "history");
  const send = (command: BoardCommand) => controls.send(command);
  const leaveWith = (command: BoardCommand) => {
    send(command);
    controls.close();
  };

  const line = ({ name, date, who, rules, points, status, aids, canResume }: ListedMatch) => {
    const details = [date, rules, ...aids.map((aid) => `with ${aid}`)].join(" · ");
    return h(
      "li",
      {},
      div(
        "",
        h("b", {}, `${capitalised(status)}, ${points.join(" to ")}`),
        ` ${who}`,
        h("small", {}, details),
      ),
      ...(canResume ? [commandButton(leaveWith, { action: "resume", name }, "Resume")] : []),
      commandButton(leaveWith, { action: "study saved", name }, "Study"),
    );
  };

  const content = ({ matches, page, pages, best, against, unreadable }: HighScores): Node[] => {
    const turn = (label: string, to: number) =>
      to < 0 || to >= pages
        ? []
        : [commandButton(send, { action: "high scores", page: to }, label)];
    const overview = div(
      "gin-overview",
      ...(against.length
        ? [
            div(
              "",
              heading("Your results"),
              figuresTable(["Against", "Won", "Lost", "Shared"], against),
            ),
          ]
        : []),
      rating.element,
    );
    return [
      ...(unreadable ? [h("p", {}, `Saved matches that cannot be read: ${unreadable}.`)] : []),
      ...(page === 0 && matches.length ? [overview] : []),
      ...(page === 0 && best.length
        ? [heading("Best scores"), h("ol", {}, ...best.map(line))]
        : []),
      heading(pages > 1 ? `Matches, page ${page + 1} of ${pages}` : "Matches"),
      matches.length
        ? h("ol", {}, ...matches.map(line))
        : h("p", {}, "A match is listed here from your first move."),
      div("gin-buttons", ...turn("Newer", page - 1), ...turn("Older", page + 1)),
    ];
  };

  const habit = ({ habit, cost, advice, examples }: HabitsScene["leaks"][number]) => {
    const buttons = examples.map(([name, round, number, loss], at) =>
      commandButton(
        leaveWith,
        { action: "example", name, round, number },
        `Example ${at + 1} (−${loss.toFixed(1)})`,
      ),
    );
    return div(
      "gin-habit",
      heading(habit),
      h("p", {}, `${cost} ${advice}`),
      div("gin-buttons", ...buttons),
    );
  };

  const habitsOf = ({ summary, unread, leaks }: HabitsScene): Node[] => [
    h(
      "p",
      { role: "status" },
      unread ? `Expert is reading your matches: ${unread} to go.` : summary,
    ),
    ...leaks.map(habit),
    ...(leaks.length
      ? [h("p", {}, h("small", {}, "For drills on these, run gin.progress().drills() in a cell."))]
      : []),
  ];

  const tabs = (onHabits: boolean) => {
    const [matches, habits] = [
      commandButton(send, { action: "high scores", page: 0 }, "Matches", "gin-menu-item"),
      commandButton(send, { action: "habits" }, "Habits", "gin-menu-item"),
    ];
    setAttributes(matches, { "aria-pressed": String(!onHabits) });
    setAttributes(habits, { "aria-pressed": String(onHabits) });
    return div("gin-buttons gin-history-tabs", matches, habits);
  };

  let drawn: number | undefined;
  let answered: number | undefined;
  return {
    element,
    paint(stage) {
      const { highScores, habits, revision } = stage;
      if (highScores && drawn !== revision) {
        drawn = revision;
        rescueFocus(element);
        element.replaceChildren(tabs(false), ...content(highScores));
      }
      if (habits) refill(element, [tabs(true), ...habitsOf(habits)]);
      if (habits?.unread && answered !== revision) {
        answered = revision;
        send({ action: "habits" });
      }
      rating.paint(stage, element.contains(rating.element));
      return "High scores";
    },
  };
}
