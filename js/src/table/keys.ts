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

const FOR_A_HAND: KeyList = [
  [["←", "→"], "Select a card in your hand. With Shift, move the card."],
  [["T"], "Take the upcard."],
  [["P"], "Pass."],
  [["D"], "Draw from the stock, or discard the selected card."],
  [["K"], "Knock, or go gin."],
  [["B"], "Declare Big Gin."],
  [["↑", "↓"], "Choose the melds to knock with, or the meld to lay off on."],
  [["Space"], "Select a card to lay off."],
  [["L"], "Lay off the selected cards."],
  [["A"], "Make the best layoffs. After a match, play another."],
  [["F"], "Finish laying off."],
  [["N"], "Go on to the next hand."],
  [["V"], "After a hand, show the best layouts."],
  [["E"], "Open the review."],
];

const FOR_THE_TABLE: KeyList = [
  [["G"], "Group your cards into melds."],
  [["S"], "Sort your cards by suit."],
  [["R"], "Sort your cards by rank."],
  [["C"], "Show the score sheet."],
  [["M"], "Show the moves of this hand."],
  [["H"], "Show the rules."],
  [["O"], "Open Options."],
  [["Esc"], "Close whatever is open, or clear the selection."],
];

export const KEY_LIST: KeyList = [
  ...FOR_A_HAND,
  [["W"], "After a hand, ask why the computer moved as it did."],
  [["I"], "Get a hint."],
  [["Z"], "Switch between a reason and the steps behind it."],
  [["←", "→"], "In a hint, ask about another card. In its steps, turn the page."],
  [["1", "2"], "Press a numbered button. In Why?, go to the move before or after."],
  [["X"], "Start or leave a practice hand."],
  [["U"], "Undo a move in a practice hand."],
  [["Y"], "Show High scores."],
  ...FOR_THE_TABLE,
  [["N"], "With two people, show your cards. With two bots, make one move."],
  [["P"], "With two bots, pause or play on."],
];

export const LINKED_KEY_LIST: KeyList = [
  ...FOR_A_HAND,
  [["X"], "Decline or cancel a rematch."],
  [["Q"], "Say something."],
  [["1", "2"], "Press a numbered button."],
  ...FOR_THE_TABLE,
];

export const STUDY_KEY_LIST: KeyList = [
  [["←", "→"], "Go one move back or forward."],
  [["Home", "End"], "Go to the deal, or to the last move."],
  [["[", "]"], "Go to the hand before or after."],
  [[",", "."], "Select a card in the nearer hand."],
  [
    ["T", "P", "D", "K"],
    "Take, pass, draw or discard, and knock. A move that differs from the record becomes a variation or a correction.",
  ],
  [["N"], "Let the computer play the other player's turn."],
  [["V"], "Switch seats."],
  [["C"], "Type a comment."],
  [["H"], "Highlight the selected card."],
  [["Z"], "Switch between a reason and the steps behind it."],
  [["1", "2"], "Press a numbered button."],
  [["U"], "Undo."],
  [["Y"], "Redo."],
  [["Esc"], "Leave a text box, or close a panel."],
];
