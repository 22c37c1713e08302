"""Reads a number as a pupil types it: a fraction, a decimal or a percentage."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from gin_widget.engine.errors import GinError, quoted

_LONGEST = 80
_HOW = "Type one number, such as 4, 1/4, 0.25 or 25%"
_LEAD_IN = re.compile(r"^(?:(?:p ?)?[=≈~]|about|around|roughly|approx(?:imately|\.)?|an? (?=\d)) ?")
_ENDING = re.compile(r"(?: ?(?:outs?|cards?|points?|ways?|times?|chance|probability))?[.! ]*$")
_PERCENT = re.compile(r"^% ?| ?(?:%|per ?cent)$")
_OVER = re.compile(r" ?(?:[/⁄∕÷]|(?:chances? )?in|out of|of|over) ?")
_ODDS = re.compile(r"\d+ ?(?::|to) ?\d+(?: against)?")
_SUM = re.compile(r"[\d%)] ?[-+*×x^] ?[\d(.]")
_DECIMAL = re.compile(r"(?:\d*\.)?\d+(?:e[-+]?\d\d?)?")
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}([ ,'’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


class TypedNumber(NamedTuple):
    """A number, and the form in which it was typed.

    Attributes:
        value: The exact value. That of "25%" is a quarter.
        text: The number in the same form, without any words or odd spacing. It reads back the same.
        step: What the last digit is worth, as 0.001 in "9.7%". It is 0 for a fraction.
    """

    value: Fraction
    text: str
    step: Fraction

    @property
    def is_percentage(self) -> bool:
        return self.text.endswith("%")

    def is_rounded_from(self, exact: Fraction) -> bool:
        """Whether rounding the exact value to as many places gives this number."""
        return abs(self.value - exact) <= self.step / 2


def read_typed_number(typed: str) -> TypedNumber:
    """Return the number in a text like "3/31", "3 in 31", "0,097", "9.7 %" or "1½"."""
    text = _ENDING.sub("", _LEAD_IN.sub("", _plain(typed[:_LONGEST])))
    if not typed.strip():
        raise GinError("Type a number first.")
    if _ODDS.fullmatch(text):
        raise GinError(f"{quoted(typed)} could mean odds or a fraction. Type it as in 1/4 or 25%.")
    if _SUM.search(text):
        raise GinError("Work the sum out, and type its result as one number.")
    text, percent_signs = _PERCENT.subn("", text)
    sign = "-" if text.startswith("-") else ""
    unsigned = re.sub(r"^[-+] ?", "", text)
    number = _unsigned(unsigned, percent_signs > 0) if len(typed) <= _LONGEST else None
    if number is None:
        raise GinError(f"{_HOW}, not {quoted(typed)}.")
    unit, suffix = (Fraction(1, 100), "%") if percent_signs else (Fraction(1), "")
    value = number.value * unit
    return TypedNumber(-value if sign else value, sign + number.text + suffix, number.step * unit)


def _plain(typed: str) -> str:
    # Otherwise "1½" would become "11⁄2", and "2²" would become "22".
    apart = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", typed)
    apart = re.sub(r"(?<=\d)(?=[²³¹⁰⁴-⁹])", "^", apart)
    seen = (letter for letter in apart if unicodedata.category(letter) != "Cf")
    text = unicodedata.normalize("NFKC", "".join(seen)).lower()
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    return " ".join(text.translate(str.maketrans("−–·٫٪", "--..%")).split())


def _unsigned(text: str, is_percentage: bool) -> TypedNumber | None:
    top, *bottoms = _OVER.split(text)
    if not bottoms:
        return _decimal(top, "decimal" if is_percentage else None)
    whole = ""
    if re.fullmatch(r"\d+ \d\d?", top):
        whole, top = top.split()
    above, below = (_decimal(part, "thousands") for part in (top, bottoms[0]))
    if above is None or below is None or bottoms[1:]:
        return None
    if not below.value:
        raise GinError("A fraction cannot have 0 below the line.")
    value = int(whole or 0) + above.value / below.value
    return TypedNumber(value, f"{whole} {above.text}/{below.text}".strip(), Fraction(0))


def _decimal(text: str, lone_comma: str | None) -> TypedNumber | None:
    """`lone_comma` says what the comma marks in a number like "1,326", if that is known."""
    is_in_doubt = re.fullmatch(r"[1-9]\d{0,2},\d{3}", text)
    if is_in_doubt and lone_comma is None:
        whole, point = text.replace(",", ""), text.replace(",", ".")
        raise GinError(f"{text} could mean {whole} or {point}. Type the one that you mean.")
    if (grouped := _IN_THOUSANDS.fullmatch(text)) and not (is_in_doubt and lone_comma == "decimal"):
        text = text.replace(grouped[1], "")
    text = text.replace(",", ".").removesuffix(".")
    if not _DECIMAL.fullmatch(text):
        return None
    digits, _, power = text.partition("e")
    step = Fraction(10) ** (int(power or 0) - len(digits.partition(".")[2]))
    return TypedNumber(Fraction(text), f"0{text}" if text[0] == "." else text, step)
