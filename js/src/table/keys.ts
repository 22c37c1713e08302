// The keys that are not an action's own (those are in actions.ts), and the list of them all.

import type { Arrangement } from "../basics";
import type { PanelName } from "./panels/panel";

export const PANEL_KEYS: Record<string, PanelName | undefined> = {
  C: "score",
  M: "moves",
  H: "rules",
  O: "options",
  "?": "keys",
};

export const ARRANGEMENT_KEYS: Record<string, Arrangement | undefined> = {
  G: "melds",
  S: "suit",
  R: "rank",
};

type KeyList = [keys: string[], meaning: string][];

const FOR_A_TURN: KeyList = [
  [["←", "→"], "Go along your hand; with Shift, move the card"],
  [["T", "P"], "Take the upcard; pass it"],
  [["D"], "Draw from the stock, or discard the selected card"],
  [["K", "B"], "Knock or gin; Big Gin"],
  [["↑", "↓"], "Choose the layout to knock with, or the meld to lay off on"],
  [["Space", "L"], "Select a card to lay off; lay off"],
  [["A", "F"], "Make the best layoffs; done"],
];

export const KEY_LIST: KeyList = [
  ...FOR_A_TURN,
  [["N", "V", "W", "E"], "Next hand; best layouts; why the computer moved as it did; review"],
  [["A"], "After a match, start another"],
  [["I", "Z"], "Hint; go from a reason to its steps, and back"],
  [["1", "2"], "The numbered buttons of a remark; in Why?, the move before and the move after"],
  [
    ["←", "→"],
    "In a hint, ask why not that card, and Space selects it; in its steps, turn the page",
  ],
  [["G", "S", "R"], "Group melds; sort by suit; sort by rank"],
  [["C", "M", "H", "O", "Y"], "Score sheet; moves; rules; options; high scores"],
  [["X", "U"], "Start or leave a practice hand; undo in one"],
  [["N", "P"], "With two people, show your cards. With two bots, step; pause"],
  [["Esc"], "Close a panel or a reason, or clear the selection"],
];

export const LINKED_KEY_LIST: KeyList = [
  ...FOR_A_TURN,
  [["N", "V"], "Be ready for the next hand; best layouts"],
  [["A", "X", "E"], "After a match: ask for a rematch, or accept; decline; review"],
  [["Q"], "Say something"],
  [["1", "2"], "The numbered buttons of a question"],
  [["G", "S", "R"], "Group melds; sort by suit; sort by rank"],
  [["C", "M", "H", "O"], "Score sheet; moves; rules; options"],
  [["Esc"], "Close a panel, or clear the selection"],
];

export const STUDY_KEY_LIST: KeyList = [
  [["←", "→"], "Step back and on"],
  [["Home", "End"], "The deal; the end of the line"],
  [["[", "]"], "The hand before; the hand after"],
  [[",", "."], "Go along the near hand"],
  [
    ["T", "P", "D", "K"],
    "Take; pass; draw or discard; knock. Another move is a variation, or a correction",
  ],
  [["N", "V"], "Let the computer play the far seat's turn; take that seat"],
  [["C", "H"], "Type a comment; highlight the selected card"],
  [["Z", "1", "2"], "Go from a reason to its steps, and back; its numbered buttons"],
  [["U", "Y"], "Undo; redo"],
  [["Esc"], "Leave a text box, or close a panel"],
];
