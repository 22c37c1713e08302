"""Finds the places where a reply states a move, as against weighing it or ruling it out."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import reduce
from typing import NamedTuple

from gin_widget.engine.cards.card import Card
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.view import View
from gin_widget.research.text_bots.phrases import phrase_at
from gin_widget.research.text_bots.sentences import CARD, Sentence
from gin_widget.research.text_bots.wishes import Wish, is_due, merged


class Force(IntEnum):
    """How surely some words give the reply's answer."""

    BARE = 0  # "take the 7♥ for a run", which may only head one of several options
    SAID = 1  # "I'll take the 7♥", or "so take it"
    ALONE = 2  # "take", with nothing else in its sentence
    LABELLED = 3  # "Move: take"


class Statement(NamedTuple):
    wish: Wish
    force: Force
    at: int  # the index of its sentence
    start: int
    end: int


_ADVERBS = r"(?:(?:just|now|simply|definitely|therefore|also|still|instead|go ahead and) )*"
_FIRST_PERSON = (
    r"(?:i think )?(?:i|we)"
    r"(?:'(?:ll|m|ve|d)| (?:will|shall|am|would|should|must|have to|need to))? "
    rf"{_ADVERBS}(?:(?:going|choose|decide|(?:have )?decided|elect|opt|want|like) to |choose |"
    r"go(?:ing)? with |recommend )?|let's |let me |you should "
)
_BEST = r"(?:best|right|correct|optimal|safest|strongest|final)"
_NAMING = (
    rf"(?:(?:the|my) {_BEST}|my) (?:move|play|choice|option|answer|decision)(?: here| now)? is:? "
    r"(?:to )?|it(?:'s| is) best to |the answer is:? (?:to )?"
)
# As in "I'll keep the K♦ and discard the Q♠".
_ASIDE = r"(?:keep|leave|skip|ignore|hold|play it safe)\b(?:(?!\b(?:if|or|not)\b)[^;:]){0,50}? and "
_LEAD = re.compile(
    r"(?:^|(?<=[,;:] )|(?<= - )|\b(?=(?:so|therefore|thus|i|let's)\b))"
    r"(?P<so>(?:so|therefore|thus)[,:]? )?"
    rf"(?P<said>(?:{_FIRST_PERSON}|{_NAMING}){_ADVERBS}(?:{_ASIDE})?)?(?:just |simply )?"
)
_IS_BEST = re.compile(rf" is (?:clearly )?(?:(?:the |my )?{_BEST}(?: \w+)?|my move)(?: here)?$")
_BEST_CARD = re.compile(
    rf"(?:(?:so|therefore),? )?(?:(?:the )?({CARD}) is (?:the|my) {_BEST} discard|"
    rf"(?:(?:the|my) {_BEST}|my) discard is (?:the )?({CARD}))(?: here)?$"
)
_LINK = re.compile(
    rf"(?:,? and then|,? and|,? then| to| for|[,;]| -|) \(?(?:i(?:'ll| will)? )?{_ADVERBS}"
)
_NOT_NOW = (
    r"if|unless|when|once|until|whether|next turn|next time|later|afterwards?|eventually|maybe|"
    r"perhaps|otherwise|either|or|as soon as|as long as"
)
_SUPPOSING = re.compile(
    rf"\b(?:{_NOT_NOW}|suppos\w+|assum\w+|say|imagine|normally|usually|ordinarily|ideally|options?|"
    r"alternative\w*|initially|at first|instinct|tempt\w+|example|earlier|previous\w*|last turn|"
    r"(?:don't|do not|not) (?:think|sure|believe)|doubt|expects?|thinks|after)\b"
)
_PUT_OFF = re.compile(
    rf"[ ,:(-]*(?:but |and )?(?:only )?(?:{_NOT_NOW}|provided|assuming|no|false|\w+ would|"
    rf"not(?! (?:the|{CARD}|knock|draw|tak)))\b"
)
# Words after a move that say why it is made, or what comes next, and so cannot change it.
REASON = re.compile(
    r"[ ,(-]*(?:to|because|since|as|so|which|for|rather than|instead of|in order|now,? and|"
    r"(?:and )?then|and keep|(?:hop|keep|leav|giv|complet|mak|form|reduc)ing)\b"
)


def statements_in(sentences: Sequence[Sentence], view: View) -> Iterator[Statement]:
    for at, sentence in enumerate(sentences):
        previous = sentences[at - 1].text if at else ""
        found = [] if sentence.is_question else [*_stated(sentence, at, view, previous)]
        if sentence.is_labelled and not any(one.force is Force.LABELLED for one in found):
            unread = Wish("", doubt="What it gives as its move is not one of the listed moves.")
            yield Statement(unread, Force.LABELLED, at, 0, 0)
        yield from found


def _stated(sentence: Sentence, at: int, view: View, previous: str) -> Iterator[Statement]:
    text, end = sentence.text, 0
    if card := _card_to_discard(sentence, view):
        force = Force.LABELLED if sentence.is_labelled else Force.SAID
        yield Statement(Wish("discard", (card,)), force, at, 0, len(text))
    for lead in _LEAD.finditer(text):
        if lead.start() >= end and (found := _chain(text, lead.end(), view, previous)):
            wish, end = found
            if (stated := _force(sentence, lead, end)) is not None:
                yield Statement(wish, stated, at, lead.start(), end)


def _card_to_discard(sentence: Sentence, view: View) -> Card | None:
    """Read "K♦ is the best discard", or "Move: K♦" where that card cannot knock."""
    text = sentence.text
    if named := _BEST_CARD.match(text):
        return Card(named[1] or named[2])
    is_answer = view.phase == "discard" and sentence.is_labelled and re.fullmatch(CARD, text)
    return Card(text) if is_answer and f"knock {text}" not in view.legal_moves else None


def _force(sentence: Sentence, lead: re.Match[str], end: int) -> Force | None:
    """Return how surely the words from a lead to this end state a move, or None if they do not."""
    text = sentence.text
    before, rest, is_said = text[: lead.start()], text[end:], bool(lead["said"] or lead["so"])
    # "If I take it, I have a run" decides nothing, but "..., so I'll take it" does.
    is_free = lead["so"] or before.endswith(("but ", "; "))
    if _PUT_OFF.match(rest) or (not is_free and _SUPPOSING.search(before)):
        return None
    if rest.startswith(" is"):
        if not _IS_BEST.match(rest):
            return None
        is_said = True
    if sentence.is_labelled and (is_said or not before):
        return Force.LABELLED
    if is_said:
        return Force.SAID
    if not before and re.fullmatch(r"(?: ?\([^()]*\)?|: yes)?", rest):
        return Force.ALONE
    is_a_noun = re.match(r"\w+ing\b", text[lead.end() :])  # "drawing to a gap is a long shot"
    is_possible = re.search(r"\b(?:can|could|may|might|would)\b|: $", before)
    is_plain = not rest or REASON.match(rest) or re.match(r" - | ?\(| (?:instead|now)$", rest)
    is_weighed = re.search(r"\b(?:whereas|while|versus|vs|or)\b", rest)
    return Force.BARE if is_plain and not (is_a_noun or is_possible or is_weighed) else None


def _chain(text: str, start: int, view: View, previous: str) -> tuple[Wish, int] | None:
    """Read moves that follow one another, as in "take the 7♥ and then discard the K♦"."""
    wishes, end = list[Wish](), start
    while found := phrase_at(text, start, view, previous):
        wish, stop = found
        is_an_aim = text[end:start].strip() in ("to", "for") and wish.kind not in ("knock", "gin")
        if wishes and (is_an_aim or _PUT_OFF.match(text, stop) or text.startswith(" is", stop)):
            break
        wishes, end = [*wishes, wish], stop
        if not (link := _LINK.match(text, end)):
            break
        start = link.end()
    if not wishes:
        return None
    due = [wish for wish in wishes if is_due(wish, view)] or wishes[:1]
    if due[0].kind == "layoff":  # the rest will be asked for next
        return due[0], end
    try:
        return reduce(merged, due), end
    except GinError as error:
        return due[0]._replace(doubt=str(error)), end
