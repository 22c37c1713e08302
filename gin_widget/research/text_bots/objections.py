"""Looks at the words after a stated move, for any sign that the reply means another."""

import re
from collections.abc import Sequence

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.moves import BIG_GIN, Move
from gin_widget.engine.play.view import View
from gin_widget.research.text_bots.phrases import LAYING_OFF, TAKING, THROWING
from gin_widget.research.text_bots.sentences import CARD, Sentence, spelt
from gin_widget.research.text_bots.statements import REASON, Force, Statement
from gin_widget.research.text_bots.wishes import TWO_MOVES

_NOT = r"\b(?:not|no|never|cannot|nothing|without|than|instead of|avoid\w*)\b|n't\b"
_UNREAL = re.compile(
    rf"{_NOT}|\b(?:would|could|might|may|if|next|later|soon|future|opponent|they|chances?|hop\w+|"
    r"closer|towards?)\b"
)
_PREFERRING = re.compile(
    r"\b(?:better|safer|wiser|stronger|smarter|preferable|best|prefer|go with|it is$|"
    r"instead(?! of)|rather(?! than)|yes|true)\b"
)
DOUBTING = re.compile(
    r"[, -]*(?:but|however|(?:al)?though|yet|still|or|unless|alternatively|on the other hand)\b"
)
_PLAYING_ON = re.compile(
    r"(?:won't|will not|not going to|rather than|instead of|without) knock|knock: (?:no|false)|"
    r"(?:i'll|i will|and) (?:play on|keep playing|(?:go|try|wait|play|hold out) for (?:big )?gin)"
)
_ENDING = re.compile(
    r"\b(?:knock|gin\b|end|finish|down\b|out\b|show|reveal|declar|call|win|clos|stop)"
)
_ANNOUNCING = re.compile(r"(?:(?:it's )?time to )?(?:knock(?:ing)?|gin)(?: now| it is)?$")
_EXPLAINING = re.compile(
    r"(?:this|that|it) (?:keeps|leaves|gives|makes|completes|forms|reduces|lowers|cuts|brings)\b|"
    r"(?:tak|draw|pass|discard|throw|knock)ing\b.*\bwould\b"
)


def check_is_meant(move: Move, last: Statement, sentences: Sequence[Sentence], view: View) -> None:
    """Raise an error if words that were not read as a move may still choose another."""
    if move.kind == "discard" and f"knock {move.card}" in view.legal_moves:
        _check_is_no_knock(move, last, sentences, view)
    is_labelled, (own, rival) = last.force is Force.LABELLED, _mentions(move, view)
    rest = Sentence(sentences[last.at].text[last.end :])
    for sentence in (rest, *sentences[last.at + 1 :]):
        text = sentence.text
        if not is_labelled and (sentence.is_question or DOUBTING.match(text)):
            raise GinError("It gives a move, and then has doubts about it.")
        if re.search(rf"(?:\bnot|n't|cannot|never) (?:\w+ ){{0,2}}(?:{own})", text):
            raise GinError("It gives a move, and then seems to take it back.")
        # After an answer that stands out, a long sentence that names another move only explains.
        is_close = sentence is rest or len(text.split()) <= 4
        explains = (REASON if sentence is rest else _EXPLAINING).match(text)
        is_loose = last.force < Force.ALONE and sentence is not rest and not explains
        if (is_loose or (is_close and not explains)) and _names_another_card(text, move, view):
            raise GinError("It gives a move, and then names another card.")
        for clause in re.split(r"[,;(]| - | but | so ", text):
            found = re.search(rival, clause)
            if not found or re.search(_NOT, clause[: found.start()]):
                continue
            is_real = (is_close or not is_labelled) and not _UNREAL.search(clause)
            if is_loose or is_real or _PREFERRING.search(clause):
                raise GinError(TWO_MOVES)


def _check_is_no_knock(
    move: Move, last: Statement, sentences: Sequence[Sentence], view: View
) -> None:
    """There are many ways to say that a discard ends the hand, so a plain one must be bare."""
    own, whole = sentences[last.at], ". ".join(one.text for one in sentences)
    before = sentences[last.at - 1].text if last.at else ""
    if last.force is Force.LABELLED:
        is_gin = not (view.hand - move.cards).deadwood
        claims_gin = is_gin and re.search(r"\bgin\b(?! rummy)", whole)
        is_plain = not (_ENDING.search(own.text) or _ANNOUNCING.match(before) or claims_gin)
    elif last.force is Force.ALONE and own.is_bold:
        is_plain = not _ENDING.search(before) or bool(re.search(r"\b(?:could|but|or)\b", before))
    else:
        is_apart = len(sentences) == 1 or (last.force is Force.ALONE and own.is_line)
        is_plain = is_apart and not last.start and not _ENDING.search(whole)
    if not ((is_plain and last.end == len(own.text)) or _PLAYING_ON.search(whole)):
        raise GinError(f"It does not say clearly whether you knock as you throw {move.card}.")


def _names_another_card(text: str, move: Move, view: View) -> bool:
    """Whether the words name a card that the reply might mean to take or throw instead."""
    if move.kind in ("draw", "pass") and view.upcard:
        cards = [spelt(view.upcard), "up[ -]?card", "face[ -]up", "discard pile"]
    elif move.kind == "discard" or (move.kind == "knock" and len(re.findall(CARD, text)) < 3):
        cards = [spelt(card) for card in view.hand if card is not move.card]
    else:
        return False
    found = re.search("|".join(cards), text)
    is_aside = found and re.search(
        rf"(?:{_NOT}|\b(?:leav|keep)\w*)(?: \w+){{0,2}} $", text[: found.start()]
    )
    return bool(found) and not is_aside


def _mentions(move: Move, view: View) -> tuple[str, str]:
    """Return patterns for any mention of this move, and of another that could be made instead."""
    taking = rf"\b{TAKING}\b(?! (?:a|my|the) (?:chance|risk|gamble))"
    taking += rf"|\bdraw\w* (?:the )?(?:up|{CARD}|from the discard)"
    drawing, passing = (
        r"\b(?:draw|drawing|stock|deck)\b",
        r"\b(?:pass(?:ing)?|declin\w+|leave it)\b",
    )
    if move.kind == "take":
        return rf"{taking}|want it|need it", rf"{drawing}|{passing}"
    if move.kind in ("draw", "pass"):
        return r"draw\b" if move.kind == "draw" else passing, taking
    if move.kind in ("layoff", "done"):
        return ("done", LAYING_OFF) if move.kind == "done" else ("lay", r"\bkeep it\b")
    thrown, throwing = spelt(move.card) if move.card else "-", rf"\b{THROWING} (?:the |my )?"
    rivals = [
        rf"{throwing}(?!{thrown}){CARD}",
        rf"\bkeep\w* (?:the |my )?{thrown}",
        rf"(?!{thrown}){CARD}(?: \w+){{0,3}} (?:better|safer|best|instead)\b",
    ]
    if move.kind == "discard":
        if any(one.kind != "discard" for one in view.legal_moves):
            rivals.append(r"(?<!for )\b(?:knock(?:ing)?|gin)\b")
        return rf"{throwing}(?:it|{thrown})", "|".join(rivals)
    rivals.append(r"\b(?:play(?:ing)? on|keep playing|wait(?:ing)?|hold(?:ing)? off)\b")
    if move.kind == "knock" and BIG_GIN in view.legal_moves:
        rivals.append("big gin")
    return r"knock|go gin", "|".join(rivals)
