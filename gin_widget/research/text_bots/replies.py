"""Finds the move that a reply settles on, among all the moves that it talks about.

A wrong reading is far worse than asking again. So a move is read only where the reply states it
outright, and nothing near it takes it back or prefers another.
"""

import re
from collections.abc import Sequence
from functools import reduce

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.research.text_bots.objections import DOUBTING, check_is_meant
from gin_widget.research.text_bots.sentences import Sentence, sentences_in
from gin_widget.research.text_bots.statements import Force, Statement, statements_in
from gin_widget.research.text_bots.wishes import TWO_MOVES, is_due, legal_move, merged

_SECOND_THOUGHTS = re.compile(
    r"(?:^|(?<=[,;] )|(?<= - )|(?<=\()|(?<=\bbut ))(?:oh,? )?"
    r"(?:actually\b|on (?:second thoughts?|reflection)|scratch that|never ?mind|correction|"
    r"let me (?:reconsider|re-?think|re-?check)|i(?:'ve)? changed? my mind|i take (?:that|it) back|"
    r"just kidding|then again|i meant?\b|make (?:that|it)\b|or rather|"
    r"(?:wait|no|nope|hmm+|oops|sorry|hold on)(?=$|[,:]| -| no\b| wait\b| i\b))"
)


def read_reply(reply: str, view: View) -> Move:
    """Return the legal move that a reply settles on. Otherwise the error says what is wrong."""
    sentences = sentences_in(reply)
    if not sentences:
        raise GinError("It was empty, or ended before it gave a move.")
    statements = _after_second_thoughts([*statements_in(sentences, view)], sentences)
    due = [one for one in statements if is_due(one.wish, view)]
    answer = (
        _labelled_answer(statements, due, sentences)
        or _last_line(due, sentences)
        or _answer_in_prose(statements, due or statements[-1:], sentences)
    )
    move = legal_move(reduce(merged, (one.wish for one in answer)), view)
    check_is_meant(move, answer[-1], sentences, view)
    return move


def _after_second_thoughts(
    statements: list[Statement], sentences: Sequence[Sentence]
) -> list[Statement]:
    """Return the statements that come after the last change of mind."""
    places = [
        (at, found.start())
        for at, sentence in enumerate(sentences)
        for found in _SECOND_THOUGHTS.finditer(sentence.text)
    ]
    latest = max(places, default=(0, 0))
    later = [one for one in statements if (one.at, one.start) >= latest]
    if statements and not later:
        raise GinError("It seems to take its move back, and gives no other.")
    return later


def _labelled_answer(
    statements: list[Statement], due: list[Statement], sentences: Sequence[Sentence]
) -> list[Statement]:
    """Read a line like "Move: draw". Any earlier ones must agree, unless it is called final."""
    labelled = [one for one in statements if one.force is Force.LABELLED]
    if not labelled:
        return []
    *earlier, chosen = labelled
    rivals = [] if sentences[chosen.at].is_final else [one for one in earlier if one in due]
    return _unopposed(chosen, rivals, due, sentences) if chosen in due else [chosen]


def _last_line(due: list[Statement], sentences: Sequence[Sentence]) -> list[Statement]:
    """Read a move that stands alone at the end, unless it only ends a list of several."""
    if not due or sentences[-1].is_item:
        return []
    *earlier, chosen = due
    if chosen.force is not Force.ALONE or chosen.at < len(sentences) - 1:
        return []
    if chosen.wish.kind in ("knock", "gin") and not chosen.wish.cards:  # "Discard K♦. Gin!"
        return [*(one for one in earlier if one.force or one.at >= chosen.at - 1), chosen]
    headings = [one for one in earlier if one.force is Force.ALONE]
    picks_one = chosen.wish in (one.wish for one in headings)
    return _unopposed(chosen, [] if picks_one else headings, due, sentences)


def _unopposed(
    chosen: Statement, rivals: list[Statement], due: list[Statement], sentences: Sequence[Sentence]
) -> list[Statement]:
    """Return an answer that agrees with its rivals, what led up to it, and what follows."""
    led_up = [
        one
        for one in due[: due.index(chosen)]
        if one.force is Force.SAID and one.at >= chosen.at - 2 and not one.wish.doubt
        if not any(DOUBTING.match(between.text) for between in sentences[one.at + 1 : chosen.at])
    ]
    later = due[due.index(chosen) + 1 :]
    if chosen.wish.kind in ("knock", "gin") and not chosen.wish.cards:  # its card may be near
        return [*rivals, *led_up, chosen, *later]
    others = (*rivals, *led_up, *later)
    if not chosen.wish.doubt and not all(one.wish.doubt or _agrees(one, chosen) for one in others):
        raise GinError(TWO_MOVES)
    return [chosen]


def _agrees(one: Statement, chosen: Statement) -> bool:
    kinds = one.wish.kind, chosen.wish.kind
    if kinds == ("done", "layoff"):
        return one.at >= chosen.at and one.force is not Force.LABELLED
    if kinds == ("layoff", "layoff"):  # of a plan for several, the answer is one
        return one.force is Force.SAID or one.wish == chosen.wish
    if kinds[0] == "discard" != kinds[1] and one.force >= Force.ALONE:  # they are listed as two
        return False
    return (merged(one.wish, chosen.wish).kind == "discard") == (kinds[1] == "discard")


def _answer_in_prose(
    statements: list[Statement], due: list[Statement], sentences: Sequence[Sentence]
) -> list[Statement]:
    """Return the statements that make up the answer, which must then all be of one move."""
    if said := [one for one in due if one.force is Force.SAID]:
        answer = due[due.index(said[0]) :]
        is_a_plan = answer[0].wish.kind == "layoff" and answer == said
        answer = answer[:1] if is_a_plan else answer  # the rest will be asked for next
    else:
        is_all_moves = len({one.at for one in statements}) == len(sentences)
        is_at_an_end = any(one.at in (0, len(sentences) - 1) for one in due)
        if not is_at_an_end or (not is_all_moves and any(sentences[one.at].is_item for one in due)):
            raise GinError("It does not say outright which move you make.")
        answer = due
    # "Discard K♦" and "knock" are one move, but a list of options may have both too.
    knocks = [one for one in answer if one.wish.kind in ("knock", "gin")]
    is_unsure = any(
        one.force is Force.BARE or (one.wish.cards and one.force is Force.ALONE) for one in knocks
    )
    if is_unsure and len(knocks) < len(answer):
        raise GinError(TWO_MOVES)
    return answer
