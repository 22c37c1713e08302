"""A view as a prompt: the rules in force, the score, the play so far and the legal moves.

It is written from the view alone, so it can hold no hidden card. It gives no advice: the hand is
not grouped into melds, and the moves are in the order of their cards.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.cards.hand import Layout
from gin_widget.engine.cards.layoffs import meld_holding
from gin_widget.engine.play.legality import knock_layouts, shown_layout
from gin_widget.engine.play.moves import Event, Move
from gin_widget.engine.play.round_state import MOST_TAKES_IN_A_ROW, discard_voids
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import has_boxes
from gin_widget.engine.scoring.scoreboard import GameScore, mine_first
from gin_widget.engine.text.cards import in_symbols
from gin_widget.engine.text.rule_sentences import RULE_SENTENCES, RuleSentence, rules_in_force
from gin_widget.explain.wording.sentences import counted, listed
from gin_widget.situations.views import is_real

# A person at the table sees these things happen, so the Rules panel does not say them.
_OPENING = (
    RuleSentence(
        "The cards",
        "There are 52 cards, and each player holds ten between turns. The stock is face down. The "
        "discard pile is face up, and its top card is the upcard.",
    ),
    RuleSentence(
        "The start",
        "One card is turned up. The non-dealer may take it or pass. After a pass, so may the "
        "dealer. Whoever takes it then discards. If both pass, the non-dealer draws from the "
        "stock.",
        ("!eleven_card_deal",),
    ),
)
_DETAILS = (
    RuleSentence("Melds", "A card can be in only one meld."),
    RuleSentence(
        "Knock",
        "A knock throws one card, and shows the melds of the other ten. Nobody has to knock.",
    ),
    RuleSentence(
        "Lay off",
        "A card that is laid off must extend a run or complete a set, and is no longer deadwood. "
        "The defender's other cards are then melded as well as they can be.",
    ),
    RuleSentence(
        "The match",
        "Hand points are the points scored in hands, including the bonuses for gin and undercuts. "
        "Only hand points count toward the {target}.",
    ),
    RuleSentence(
        "Void",
        f"A hand with no score is void. So is one in which {MOST_TAKES_IN_A_ROW} turns in a row "
        "take the upcard, and nobody knocks.",
    ),
)
_HOW_TO_ANSWER = (
    "Choose one of these moves. You may reason first. End your reply with one line that has "
    '"Move:" and then the move as it is listed, without the part in brackets.'
)
_VERBS = {
    "pass": "passed",
    "take": "took",
    "draw": "drew",
    "discard": "discarded",
    "knock": "knocked, throwing",
    "layoff": "laid off",
}


def choices(view: View) -> list[Move]:
    """Return the legal moves. A knock that can show its cards in several ways has one for each."""
    moves = []
    for move in sorted(view.legal_moves, key=_place_in_list):
        layouts = layouts_to_choose(view, move.cards[0]) if move.kind == "knock" else []
        moves += [Move("knock", move.cards, melds=one.melds) for one in layouts] or [move]
    return moves


def _place_in_list(move: Move) -> tuple[bool, bool, list[int]]:
    return not move.cards, move.kind == "knock", [card.bit for card in move.cards]


def layouts_to_choose(view: View, thrown: Card) -> list[Layout]:
    """Return the layouts of a knock with this card, or none if it has only one or is gin."""
    layouts = knock_layouts(view.public, view.hand, thrown)
    return layouts if len(layouts) > 1 and layouts[0].deadwood else []


def prompt_for(view: View) -> str:
    """Return the prompt. What stays the same comes first, where a service can cache it."""
    sentences = (*_OPENING, *RULE_SENTENCES, *_DETAILS)
    rules = rules_in_force(sentences, view.rules, view.knock_limit, view.doubled)
    moves = (f"{move} ({_meaning(view, move)})" for move in choices(view))
    paragraphs = (
        "You are playing Gin Rummy against one opponent, and it is your move.",
        _section("The rules", (f"{term}: {text}" for term, text in rules.items())),
        _section("The score before this hand", _score(view)),
        _section("This hand so far", _play(view)),
        _section("The position", _position(view)),
        _section("Your legal moves", moves),
        _HOW_TO_ANSWER,
    )
    return "\n\n".join(paragraphs)


def asked_again(prompt: str, problem: str, tries_left: int) -> str:
    """Return the prompt for another try. It is whole, since the model may remember nothing."""
    left = "This is your last try" if tries_left == 1 else f"You have {tries_left} tries left"
    return f"{prompt}\n\nYour last reply to this could not be played. {problem} {left}."


def _section(heading: str, lines: Iterable[str]) -> str:
    return "\n- ".join([f"{heading}:", *map(in_symbols, lines)])


def _score(view: View) -> Iterator[str]:
    board = view.scoreboard_at_deal
    if len(board.games) == 1:
        yield _game(view, board.games[0])
        return
    for at, game in enumerate(board.games):
        state = "" if at in board.open_games else ", which is finished"
        yield f"Game {at + 1}{state}. {_game(view, game)}"
    for seat, whose in ((view.seat, "Your"), (1 - view.seat, "Your opponent's")):
        games = [f"game {at + 1}" for at in board.games_for(seat)]
        yield f"{whose} next win would count in {listed(games)}."


def _game(view: View, game: GameScore) -> str:
    counts = {"Hand points": game.score, "Hands won": game.hands_won}
    if has_boxes(view.rules):
        counts["Extra boxes"] = game.boxes
    return " ".join(
        "{}: you {}, your opponent {}.".format(name, *mine_first(pair, view.seat))
        for name, pair in counts.items()
    )


def _who(view: View, seat: int) -> str:
    return "You" if seat == view.seat else "Your opponent"


def _play(view: View) -> Iterator[str]:
    if is_real(view):
        first = view.public.first_upcard
        yield f"{_who(view, view.dealer)} dealt{f', and turned up {first}' if first else ''}."
    else:
        yield "This position was set up, so only some of its moves are known, in no sure order."
    for seat, events in groupby(view.history, lambda event: event.seat):
        yield f"{_who(view, seat)} {', then '.join(map(_deed, events))}."


def _deed(event: Event) -> str:
    where = {"draw": " from the stock", "take": " from the discard pile"}.get(event.kind, "")
    return f"{_VERBS[event.kind]} {event.card or 'a card'}{where}"


def _position(view: View) -> Iterator[str]:
    public = view.public
    yield f"You hold {len(view.hand)} cards: {_by_suit(view.hand)}."
    if view.shown:
        melds = ", ".join(map(str, public.open_melds)) or "none"
        yield f"Your opponent has knocked, with {view.shown.deadwood} deadwood."
        yield f"The knocker's melds{', with your layoffs' if view.layoffs else ''}: {melds}."
        yield f"The knocker's unmatched cards, which take no layoff: {view.shown.unmatched}."
        yield "Lay off one card at a time. You will be asked again while another can be laid off."
        return
    if view.opponent_known:
        yield f"Your opponent is known to hold: {_by_suit(view.opponent_known)}."
    yield f"The discard pile, from the bottom to the top: {spell(public.pile) or 'empty'}."
    yield f"The stock has {counted(view.stock_size, 'card')}."
    yield _task(view)


def _by_suit(cards: Iterable[Card]) -> str:
    return spell(sorted(cards, key=lambda card: card.bit))


def _task(view: View) -> str:
    public, upcard = view.public, view.upcard
    if public.is_last_offer:
        return f"The last discard, {upcard}, is offered to you. If you take it, you must knock."
    if public.is_first_offer:
        return f"The first upcard, {upcard}, is offered to you. You cannot draw from the stock yet."
    if view.phase == "draw":
        return f"The upcard is {upcard}. Take it or draw. You will be asked for your discard next."
    taken = view.just_taken
    kept = f"You have just taken {taken}, so you cannot throw it. " if taken else ""
    if public.must_knock:
        return f"{kept}It was the last discard, so you must end the hand now."
    if public.is_last_discard:
        return "This is the last turn. If you only discard, your opponent may take it to knock."
    if discard_voids(public):
        return f"{kept}This is the last turn. If you only discard, the hand ends with no score."
    return f"{kept}Now you end your turn."


def _meaning(view: View, move: Move) -> str:
    match move.kind:
        case "take":
            return f"take the upcard, {view.upcard}"
        case "draw":
            return "draw the top card of the stock, which you cannot see"
        case "pass":
            ending = ", and end the hand with no score" if view.public.is_last_offer else ""
            return f"leave {view.upcard}{ending}"
        case "discard":
            return "without knocking"
        case "knock":
            layout = shown_layout(view.hand, move)
            if not layout.deadwood:
                return f"throw {move.card}, and go gin"
            melds = ", ".join(map(str, layout.melds)) or "no melds"
            shown = f"show {melds}" if move.melds is None else f"leave {layout.unmatched} unmatched"
            return f"throw {move.card}, and {shown}, with {layout.deadwood} deadwood"
        case "big gin":
            return "show all eleven cards, and throw none"
        case "layoff":
            return f"add it to {meld_holding(view.public.open_melds, move.on)}"
        case "done":
            return "lay off nothing more, and score the hand"
