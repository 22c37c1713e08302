"""Reads a file's tags. A mistyped tag must never leave a rule at its default without a message."""

import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from difflib import SequenceMatcher
from typing import NamedTuple

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.rules import LATEST_VERSION, SWITCHES, Rule, Rules, with_changes
from gin_widget.records.formats.gin.lexer import QUOTE, Piece
from gin_widget.records.notation import unescaped
from gin_widget.records.tags import checked_name, is_usual, rules_by_tag, squeezed, usual_name

TAG_FORM = 'A tag is written like [Event "Club night"], on one line.'

_SETTING = re.compile(
    r"\W*+(?P<name>[^\W\d][^\d\"“”:=]*?)\W*?"
    rf"(?:(?P<number>\d[\d,]*) ?(?:points|pts)?|\b(?:{'|'.join(SWITCHES)}))\W*",
    re.I,
)
_DEFAULTS = Rules()
_LIKE_ENOUGH = 0.83  # "Traget" is, and "Undercuts" is not
_OPENING = rf"\[\s*\w[\w ]*[:=]?\s*{QUOTE}"


class Header(NamedTuple):
    rules: Rules
    tags: dict[str, str]
    is_complete: bool  # it gives the format and every rule, as all that we write does


def read_header(title: Iterable[Piece], pieces: list[Piece]) -> Header:
    # The version comes first: under a newer one, nothing else can be judged.
    given = next((one for one in pieces if squeezed(read_tag(one, {})[0]) == "format"), None)
    known = rules_by_tag(_version(given) if given else 1)
    rules, others, seen = _DEFAULTS, list[Piece](), set[str]()
    for piece in pieces:
        with piece:
            name, value = read_tag(piece, known)
            if (key := squeezed(name)) not in known and key != "format":
                key = usual_name(name)
            if key in seen:
                raise GinError(f"The tag {name} is given twice.")
            seen.add(key)
            if key in known:
                if (setting := known[key].read(value)) != known[key].default:
                    rules = with_changes(rules, {known[key].name: setting})
            elif key != "format":
                others.append(piece)
    missing = {key: rule for key, rule in known.items() if key not in seen}
    tags = {}
    for piece in others:
        with piece:
            _check_closed(piece.found)
            name, value = read_tag(piece, known)
            if not is_usual(name):
                _check_is_no_rule(piece.found[0], missing)
            tags[checked_name(name, rules)] = value
            if not given:
                _warn_of_a_later_rule(name, value)
    for line in title if missing else ():
        with line:
            _check_is_no_rule(line.found[0], missing)
            if re.match(rf"\s*{_OPENING}", line.found[0][:200]):
                raise GinError(TAG_FORM)
    return Header(rules, tags, bool(given) and not missing)


def read_tag(piece: Piece, known: dict[str, Rule]) -> tuple[str, str]:
    found = piece.found
    if found["name"]:
        return found["name"], unescaped(found["value"])
    # With no quotes the name is the first word, unless more of them name a rule.
    for gap in reversed(list(re.finditer(r"[\s:=]+", found[0][:60]))):
        if squeezed(name := found[0][1 : gap.start()].strip()) in known:
            return name, found[0][gap.end() : -1].strip()
    return found["word"], unescaped(found["bare"])


def _version(piece: Piece) -> int:
    value = read_tag(piece, {})[1]
    version = re.fullmatch(r"(?:gin)?\s*([0-9]{1,9})(?:\.0)?", value, re.I)
    with piece:
        if not version or not 1 <= int(version[1]) <= LATEST_VERSION:
            raise GinError(
                f"The format is {quoted(value)}, "
                f'and this gin-widget reads up to "gin {LATEST_VERSION}". '
                "A newer gin-widget may read it."
            )
    return int(version[1])


def _warn_of_a_later_rule(name: str, value: str) -> None:
    """Warn of a tag that a later format reads as a rule. A file with no Format is of format 1."""
    if rule := rules_by_tag(LATEST_VERSION).get(squeezed(name)):
        with suppress(GinError):
            if rule.read(value) != rule.default:
                warnings.warn(
                    f"{name} is read as a plain tag. "
                    f'To make it a rule, add [Format "gin {rule.since}"].',
                    stacklevel=1,
                )


def _check_closed(tag: re.Match[str]) -> None:
    """Raise an error for an unclosed tag, which would swallow the next tag on its line."""
    if re.search(rf'"(?<!\\")\s*+{_OPENING}', tag["value"] or "") or "[" in (tag["bare"] or ""):
        raise GinError("This tag is not closed with ] before the next one starts.")


def _check_is_no_rule(text: str, missing: dict[str, Rule]) -> None:
    text = text.strip()
    setting = _SETTING.fullmatch(text) if len(text) < 80 else None
    alone = missing.get(squeezed(text.strip("[] "))) if text.startswith("[") else None
    meant = [alone] if alone else []
    meant += [rule for rule in missing.values() if rule.words and _could_set(text, rule)]
    if setting:
        name = re.sub(r"[\W_]", "", setting["name"].lower())
        is_switch, is_number = setting["number"] in (None, "0", "1"), bool(setting["number"])
        fitting = [key for key in missing if (is_switch if missing[key].is_switch else is_number)]
        likeness = {key: SequenceMatcher(None, name, key).ratio() for key in fitting}
        # In a plain title, like "Target practice 3", a shared word means nothing.
        is_labelled = bool(re.search(r"[\[\]:=]", text))
        meant += [
            missing[key]
            for key in sorted(fitting, key=lambda key: -likeness[key])
            if likeness[key] >= _LIKE_ENOUGH
            or (is_labelled and (key in name or (len(name) > 4 and name in key)))
        ]
    for rule in meant:
        example = "yes" if rule.is_switch else rule.default
        raise GinError(
            f"This looks like the rule {rule.tag}, which is written like [{rule.tag} "
            f'"{example}"]. If you meant something else, add that tag as well.'
        )


def _could_set(text: str, rule: Rule) -> bool:
    """Whether it ends with one of the rule's words, after something like its name."""
    *name, value = re.findall(r"[^\W_]+", text[:80].lower()) or [""]
    return (
        value in rule.words
        and SequenceMatcher(None, "".join(name), squeezed(rule.name)).ratio() > 0.7
    )
