"""The ways in which one move is put into words, such as "pick up the 7♥" or "throw it".

Only what is listed here is read. Any other wording is asked for again, and never guessed at.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from gin_widget.engine.cards.card import Card, each_card
from gin_widget.engine.play.view import View
from gin_widget.engine.text.card_tokens import RANK_WORDS
from gin_widget.research.text_bots.sentences import CARD
from gin_widget.research.text_bots.wishes import Wish


class Context(NamedTuple):
    """What a word like "it" can refer to."""

    view: View
    before: str  # this sentence, up to the phrase
    previous: str  # the sentence before


TAKING = r"(?:tak(?:e|ing)|pick(?:ing)?(?: up)?|grab(?:bing)?|accept(?:ing)?)"
THROWING = (
    r"(?:discard|throw|toss|pitch|dump|ditch|drop|dropp|shed|shedd)(?:ing)?(?: away| out| off)?"
)
THROWING = rf"(?:{THROWING}|get(?:ting)? rid of|let(?:ting)? go of)"
LAYING_OFF = r"lay(?:ing)?[ -]?off"
STOCK = r"stock(?: ?pile)?|deck|draw pile|face[ -]down|blind(?:ly)?|unknown|fresh|new"
_RANK = rf"(?:{'|'.join(RANK_WORDS)}|10|[2-9])\b(?![♣♦♥♠])"
_NAMED = rf"{CARD}|\b{_RANK}"
_UPCARD = rf"up[ -]?card|face[ -]up|discard(?:ed|s)?(?! (?:the |my )?{CARD})|offer(?:ed)?|{_NAMED}"
_FILLER = (
    r"the|an?|that|this|it|one|up|cards?|top|of|from|off|on|pile|first|last|next|your|opponent's"
)
_SOURCE = rf"(?P<source>(?:(?:,? |: | ?\(| - )(?:{_UPCARD}|{STOCK}|{_FILLER})(?!\w)\)?){{0,12}})"
_ADJECTIVE = r"(?:lone|isolated|useless|unmatched|unneeded|extra|high|(?:newly |just[ -])?drawn) "
_DRAWN = r"the (?:(?:newly )?drawn card|card (?:that )?i (?:just )?drew)"
_THE = rf"(?:(?:the|my|that) )(?:{_ADJECTIVE})?"
_THROWN = (
    rf"(?P<card>(?:{_THE})?{CARD}|{_THE}{_RANK}|{_DRAWN}|it\b|th(?:at|is) (?:card|one))"
    r"(?: (?:that )?i (?:just )?drew| away| (?:right |straight )?back| face[ -]down)?"
)
_CARDS = rf"(?:(?:the |my |both )*{CARD}(?:,? and |,? |-)?)*(?:the |my )?{CARD}"
_MELDS = rf"(?P<melds>nothing|[\[(]?{CARD}(?:(?:[-,;|/ \[\]()]| and )+{CARD})+[\])]?)"
_SHOWING = rf"(?:,? (?:and )?show(?:ing)?:? {_MELDS}(?=$| ?\(|,? (?:with|leaving|for|and leav)))?"
_POINTS = r"(?:a deadwood of |only |just )?\d+(?: points?)?(?: of)?(?: deadwood)?"
_COUNT = rf"(?: (?:with|for|on|at) {_POINTS})?"
_ANOTHER_CARD = re.compile(rf"(?:,| and|, and) (?:{_THE})?{CARD}(?:$|,)")
_GIN = r"(?:(?:go|going|declar(?:e|ing)|call(?:ing)?|knock(?:ing)? (?:for|with)) )?"
_WITH_CARD = rf"(?:(?::| by|,| -| and)? ?\(?(?:{THROWING}|(?P<vague>with))? ?\(?{_THROWN}\)?)?"
_TARGET = (
    rf"(?P<target>(?>[ (,-]+(?:{CARD}|{_RANK}|s\b|\d+s|[a-z]+(?:'s)?(?= run| set| meld)|the|their|"
    rf"your|my|opponent's|knocker's|run|set|meld|sequence|of|(?:{'|'.join(RANK_WORDS)})e?s|"
    r"clubs|diamonds|hearts|spades)(?!\w)\)?)+)"
)
# What may follow a move. Anything else may change its meaning, as in "take a look".
_END = (
    r"(?=$| ?[,;:()\[\]]| - | (?:and|then|to|because|since|as|so|which|for|now|here|instead|but|"
    r"rather|while|anyway|after all|this turn|this time|right away|immediately|please|in order|"
    r"without|hoping|keeping|leaving|giving|completing|making|forming|reducing|is)\b)"
)


def _fetch(found: re.Match[str], context: Context) -> Wish:
    """Read a take or a draw. The source decides which it is, as in "draw the upcard"."""
    source, upcard = found["source"], context.view.upcard
    says_draw = found["verb"].startswith("draw")
    is_up, is_stock = (re.search(rf"\b(?:{one})", source) for one in (_UPCARD, STOCK))
    unsure = Wish("take", doubt="It does not say clearly whether you take the upcard or draw.")
    if is_stock:
        return unsure if is_up else Wish("draw")
    if is_up:
        for word in re.findall(_NAMED, source):
            if upcard is None or not _cards_called(word, [upcard]):
                return Wish("take", doubt=f"It names another card, but the upcard is {upcard}.")
        return unsure if says_draw and source.startswith((",", " -")) else Wish("take")
    words = " ".join(source.split())
    if says_draw:
        return Wish("draw") if words in ("", "a card") else unsure
    if words in ("it", "it up", "that", "that card", "the card", "this card"):
        said = f"{context.previous} {context.before}"
        return unsure if re.search(rf"\b(?:{STOCK})\b", said) else Wish("take")
    return Wish("take") if words in ("", "from the pile") else unsure


def _cards_called(word: str, among: list[Card]) -> list[Card]:
    if re.fullmatch(CARD, word):
        return [card for card in among if card is Card(word)]
    rank = int(word) if word.isdigit() else RANK_WORDS.index(word) + 1
    return [card for card in among if card.rank == rank]


def _thrown(words: str, context: Context) -> Card | None:
    """Return the one card that the words can stand for, if there is just one."""
    view = context.view
    if re.fullmatch(_DRAWN, words):
        return next((one.card for one in view.history[-1:] if one.kind == "draw"), None)
    if not re.search(_NAMED, words):  # "it" is the subject, if no other card is named
        said = context.before if re.search(_NAMED, context.before) else context.previous
        subject = re.match(rf"(?:i (?:just )?(?:drew|don't need) )?(?:{_THE})?({CARD})(?!\S)", said)
        others = rf"{CARD}|\b(?:{'|'.join(RANK_WORDS)}|other|another|else)"
        if not subject or re.search(others, said[subject.end() :]):
            return None
        words = subject[1]
    if re.fullmatch(CARD, word := words.split()[-1]):
        return Card(word)
    cards = _cards_called(word, [*view.hand])
    return cards[0] if len(cards) == 1 else None


def _throw(kind: str) -> Callable[[re.Match[str], Context], Wish]:
    def read(found: re.Match[str], context: Context) -> Wish:
        parts = found.groupdict()
        melds = parts.get("melds") or ""
        if not parts["card"]:
            return Wish(kind, detail=melds)
        card, hand = _thrown(parts["card"], context), context.view.hand
        if card is None or _ANOTHER_CARD.match(found.string, found.end()):
            return Wish(kind, doubt="It does not name the one card to throw.")
        if parts.get("vague") and card in hand:
            least = min((hand - one).deadwood for one in hand if one is not context.view.just_taken)
            if (hand - card).deadwood > least:  # it may be the card that is left unmatched
                return Wish(kind, doubt=f"It does not say whether you throw {card} or keep it.")
        return Wish(kind, (card,), melds)

    return read


def _lay_off(found: re.Match[str], _: Context) -> Wish:
    cards = each_card(re.findall(CARD, found["cards"]))
    return Wish("layoff", tuple(dict.fromkeys(cards)), found["target"] or "")


def _just(kind: str) -> Callable[[re.Match[str], Context], Wish]:
    return lambda *_: Wish(kind)


_PHRASES = [
    (re.compile(f"(?:{pattern}){_END}"), read)
    for pattern, read in (
        (rf"(?P<verb>{TAKING}|draw(?:ing)?){_SOURCE}", _fetch),
        (rf"(?:pass(?:ing)?|declin(?:e|ing))(?: (?:on|{_UPCARD}|{_FILLER})(?!\w))*", _just("pass")),
        (rf"{THROWING}(?::| -)? ?[\[(]?{_THROWN}[\])]?", _throw("discard")),
        (rf"{_GIN}big[ -]?gin", _just("big gin")),
        (rf"{_GIN}gin{_WITH_CARD}", _throw("gin")),
        (rf"knock(?:ing)?(?: now)?{_COUNT}{_WITH_CARD}{_SHOWING}{_COUNT}", _throw("knock")),
        (
            rf"(?:done|finished)(?: {LAYING_OFF})?|{LAYING_OFF} nothing(?: more| else)?|"
            r"no (?:more )?lay[ -]?offs?|"
            rf"(?:have )?(?:nothing|no (?:more )?cards?)(?: more| else)? to {LAYING_OFF}",
            _just("done"),
        ),
        (
            rf"(?:{LAYING_OFF}:?|lay|add(?:ing)?) (?P<cards>{_CARDS})(?: off)?"
            rf"(?: (?:on|onto|on to|to){_TARGET})?",
            _lay_off,
        ),
    )
]


def phrase_at(text: str, start: int, view: View, previous: str) -> tuple[Wish, int] | None:
    """Return the move whose words start at this place in a sentence, and where they end."""
    for pattern, read in _PHRASES:
        if found := pattern.match(text, start):
            return read(found, Context(view, text[:start], previous)), found.end()
    return None
