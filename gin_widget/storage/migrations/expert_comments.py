"""Parts Expert's note from a person's words, in a comment from either of the first two releases.

They wrote the note into the comment after "Expert: ", and a person could add words anywhere.
Nothing marks its end, so a sentence is Expert's if it has one of the phrases that Expert used
then, and no word that it did not. These lists are fixed: they describe what is already stored.
"""

import re

FORMER_MARK = "Expert: "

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
_SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s|[A-Z])|$)\s*", re.M)


def split_comment(comment: str) -> tuple[str, str]:
    """Return the person's own words, and Expert's note. Either may be empty."""
    before, _, after = comment.partition(FORMER_MARK)
    sentences = [(one, _added_words(one)) for one in _SENTENCE.findall(after)]
    has_phrase = [bool(_PHRASE.search(one.strip())) for one, _ in sentences]
    untouched = [at for at, (_, added) in enumerate(sentences) if has_phrase[at] and not added]
    own, experts = [before], []
    for at, (sentence, added) in enumerate(sentences):
        # A sentence that words were put into may still name secret cards.
        is_inside = at <= max(untouched, default=0) and _CARD.search(sentence)
        if at == 0 and not (before or has_phrase[at]):  # those releases took it for Expert's too
            experts.append(sentence.strip())
            sentence = ""
        elif has_phrase[at] and (is_inside or not added):
            experts.append(sentence.strip())
            sentence = f"{sentence[added[0].start() : added[-1].end()]} " if added else ""
        own.append(sentence)
    return ("".join(own).strip(), " ".join(experts)) if experts else (comment, "")


def joined_comment(own: str, experts: str) -> str:
    """Return the comment as it was stored, unless words had been put before or into the note."""
    return "\n".join(filter(None, (experts and FORMER_MARK + experts, own)))


def _added_words(sentence: str) -> list[re.Match[str]]:
    words = (found for found in _WORD.finditer(sentence) if not _CARD.fullmatch(found[0]))
    return [found for found in words if found[0].lower() not in _WORDS]
