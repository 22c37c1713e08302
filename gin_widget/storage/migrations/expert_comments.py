"""Separates Expert's note from a person's words, in a comment from the first two releases.

Those wrote the note into the comment after "Expert: ", and a person could add words anywhere.
Nothing marks its end, so a sentence is Expert's if it opens as Expert's did then, and has one of
its phrases. Any word that Expert never used is the person's. These lists are fixed, since they
describe what is already stored.
"""

import re

FORMER_MARK = "Expert: "

_OPENING = re.compile(
    r"""(true, )?([2-9tjqka][cdhs]\b|no one|no layoff|there is no|a plain|it is a near tie between
|(\w+ing|a|after|all|any|at|big|it would|neither|only|that|the|they|with|without)\b
.*(\d|\b(?-i:[TJQKA][cdhs])\b))|judged against|this is better\.$""".replace("\n", ""),
    re.I,
)
_PHRASE = re.compile(
    r"""beats .* by \d|near tie|leaves (less|\d)|plain fact|^judged against|^this is better\.$
|would (give|cut|shorten|break up|meld|make|only|fit|win|let them|bring|see|be waiting)
|makes (a run|a set|no meld)|go(es)? on \w\w \w\w|in place of|new outs?\b|could meld, but
|may (bring|tempt)|taking it means|has (\w+ (outs?|ways?)\b|only)|cannot meld for|lies near
|unlikely to want|once already|likelier to meld|is waiting for .*, (which|and) they
|they probably still|undercut .*about \d|cards in the stock, there|cards meld|deadwood left
|^(true, )?at \d+ to \d+,""".replace("\n", ""),
    re.I,
)
_WORDS = frozenset(
    """a about above accounts add after against all allow already an and another any are at be
    beats because before better between big bonus bonuses both break bring brings but by cannot
    card cards catch caught chance closer cost could counted counts cut cuts dead deadwood defence
    differences discard down draw drawing drawn draws easy eight either eleven end enough every
    fact fall falls fewer fit five for four from game gin gin's give go goes going gone greedy hand
    hardly has have having here high hold i if in is it judged kept knock knocking later lay laid
    laying layoff layoffs leave leaves leaving left lengthen less let lies likelier likely line
    little live lose loss lost mainly make makes match matters may mean means meld melds might more
    much near need needed neither new next nine no none nor not nothing now of off often on once
    one only open or other out outs pair passed passing place plain playing point points probably
    promises quick quicker run safe same save saves score scores see set seven short shorten should
    showing shows six size slow small so standard still stock stopping sure surely taken takes
    taking tempt ten than that the their them then there they this though three threw throw
    throwing throws tie time to too took true turn two under undercut unlikely unmatched up upcard
    usual void wait waiting want way ways well went when where which win winning wins with without
    worth would""".split()  # noqa: SIM905
)
_CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")
_WORD = re.compile(r"\b[^\W\d_][\w']*")
_SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s|[A-Z])|\Z)\s*", re.S)


def split_comment(comment: str) -> tuple[str, str]:
    """Return the person's own words, and Expert's note. Either may be empty."""
    before, _, after = comment.partition(FORMER_MARK)
    own, experts = [before], []
    for written in _SENTENCE.findall(after):
        sentence = " ".join(written.split())
        if _OPENING.match(sentence) and _PHRASE.search(sentence):
            experts.append(sentence)
            written = _added_to(sentence)
        elif not (before or experts) and _CARD.search(sentence):  # those releases hid it too
            experts.append(sentence)
            written = ""
        own.append(written)
    return ("".join(own).strip(), " ".join(experts)) if experts else (comment, "")


def _added_to(sentence: str) -> str:
    """The words that a person put into one of Expert's sentences, whose cards may be secret."""
    parts = []
    for clause in re.split(r"[,;:] | \(", sentence):
        words = (found for found in _WORD.finditer(clause) if not _CARD.fullmatch(found[0]))
        if added := [found for found in words if found[0].lower() not in _WORDS]:
            is_experts = _PHRASE.search(clause) or _CARD.search(clause[: added[0].start()])
            parts.append(clause[added[0].start() : added[-1].end()] if is_experts else clause)
    return "".join(f"{part} " for part in parts)


def joined_comment(own: str, experts: str) -> str:
    """Return the comment as it was stored, unless words had been put before or into the note."""
    return "\n".join(filter(None, (experts and FORMER_MARK + experts, own)))
