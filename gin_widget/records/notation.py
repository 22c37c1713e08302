"""The small pieces of the file format, each read and written side by side."""

import re
from collections.abc import Sequence

from gin_widget.engine.cards.card import Card, read_cards, spell
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.moves import DRAW, Move
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.hand_score import OutcomeKind
from gin_widget.engine.scoring.scoreboard import (
    GameScore,
    Line,
    Scoreboard,
    starting_at,
    why_impossible,
)
from gin_widget.engine.text.card_tokens import plain
from gin_widget.engine.text.moves import read_move
from gin_widget.records.partial_position import SEATS, Play
from gin_widget.records.reader_name import in_a_sentence

MARKS = ("!", "?", "!!", "??", "!?", "?!")
UNKNOWN = "??"
EXPERT_MARK = "[Expert]"  # starts a comment that is Expert's note

MOST_CHARACTERS = 10_000_000
MOST_MOVES = 200_000
MOST_NESTING = 100
LONGEST_LINE = 1000  # outside comments and tags

_ESCAPE = re.compile(r"\\(?:([\\{}\]\"nt])|u([0-9a-f]{4})|U(000[0-9a-f]{5}|0010[0-9a-f]{4}))")


def escaped(text: str, closers: str) -> str:
    """Return text on one line, with an escape for anything that an editor might trim or change."""

    def written(at: int, letter: str) -> str:
        if letter in closers or letter == "\\":
            return f"\\{letter}"
        if letter.isprintable() and (letter != " " or 0 < at < len(text) - 1):
            return letter
        code = f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"
        return {"\n": "\\n", "\t": "\\t"}.get(letter, code)

    return "".join(written(at, letter) for at, letter in enumerate(text))


def unescaped(text: str) -> str:
    """Undo `escaped`. A backslash that starts no escape stays as it was typed."""

    def letter(found: re.Match[str]) -> str:
        if found[1]:
            return {"n": "\n", "t": "\t"}.get(found[1], found[1])
        return chr(int(found[2] or found[3], 16))

    return _ESCAPE.sub(letter, text.strip())


def read_play(text: Move | str | Play) -> Play:
    """A move, or "draw 7h", or a knock or Big Gin followed by "keeping" and cards."""
    if isinstance(text, Play):
        return text
    if not isinstance(text, str):
        return Play(read_move(text))
    text = plain(text).strip()
    if drawn := re.fullmatch(r"draw\s+(\S.*)", text, re.I):
        return Play(DRAW, None if drawn[1] == UNKNOWN else Card(drawn[1]))
    move_text, *kept = re.split(r"\bkeeping\b", text, maxsplit=1, flags=re.I)
    move = read_move(move_text)
    if kept and move.kind not in ("knock", "big gin"):
        raise GinError('Only a knock or Big Gin is followed by "keeping".')
    return Play(move, keeping=(Hand(kept[0]) or None) if kept else None)


def play_text(play: Play) -> str:
    if play.move == DRAW:
        return f"draw {play.drawn or UNKNOWN}"
    return f"{play.move} keeping {spell(sorted(play.keeping))}" if play.keeping else str(play.move)


def read_known_cards(text: str) -> list[Card | None]:
    """Cards, with None for each ??."""
    cards: list[Card | None] = []
    for piece in re.split(r"(\?\?)", text):
        cards += [None] if piece == UNKNOWN else read_cards(piece)
    return cards


def read_seat(text: str, names: Sequence[str] = SEATS) -> int:
    """Read South or North. The error gives `names`, for a reader who knows the players by those."""
    for seat, name in enumerate(SEATS):
        if text.strip().lower() in (name.lower(), name[0].lower()):
            return seat
    raise GinError(
        f"Name the player as {' or '.join(map(in_a_sentence, names))}, not {quoted(text.strip())}."
    )


_PAIR = r"(\d{1,7})\D{1,4}(\d{1,7})"
_GAME = re.compile(rf"{_PAIR}(?:,? hands won:? {_PAIR})?(?:,? (?:extra )?boxes:? {_PAIR})?", re.I)
_KINDS: dict[str, OutcomeKind] = {
    "knock": "knock",
    "undercut": "undercut",
    "gin": "gin",
    "biggin": "big gin",
}


def read_result(text: str, names: Sequence[str] = SEATS) -> Line:
    """Read a result like "South 12 gin". The winner may also be given by one of these names."""
    text = " ".join(text.lower().split())
    for name, seat in sorted(zip(names, SEATS, strict=True), key=lambda pair: -len(pair[0])):
        if names[0] != names[1] and (
            found := re.match(rf"{re.escape(name.lower())}[:,]? (?=\d)", text)
        ):
            text = f"{seat.lower()} {text[found.end() :]}"
            break
    words = re.sub(r" points?\b", "", text).replace(",", " ").split()
    if words == ["void"]:
        return Line(None, 0, "void")
    kind = "".join(words[2:])
    if len(words) < 2 or not re.fullmatch(r"[0-9]{1,7}", words[1]) or (kind and kind not in _KINDS):
        first, second = map(in_a_sentence, names)
        raise GinError(f'A result is written like "{first} 12", "{second} 31 undercut" or "void".')
    return Line(read_seat(words[0], names), int(words[1]), _KINDS.get(kind))


def result_text(line: Line, names: Sequence[str] = SEATS) -> str:
    if line.winner is None:
        return "void"
    return f"{names[line.winner]} {line.points} {line.kind or ''}".strip()


def read_scoreboard(text: str, rules: Rules) -> Scoreboard:
    """Read a score. In Hollywood, a single game's score stands for all three."""
    games = [
        _GAME.fullmatch(part.strip())
        for part in ([text] if _GAME.fullmatch(text) else text.split(";"))
    ]
    if not all(games):
        raise GinError(
            'A score is South\'s and then North\'s, like "40 75" or "40 75, hands won 2 3".'
            + (" Hollywood's three have a ; between them." if rules.hollywood else "")
        )
    scores = []
    for found in filter(None, games):
        numbers = [int(number or 0) for number in found.groups()]
        scores.append(GameScore(*zip(numbers[::2], numbers[1::2], strict=True)))
    scoreboard = Scoreboard(
        rules, tuple(scores * (len(starting_at(rules).games) if len(scores) == 1 else 1))
    )
    if reason := why_impossible(scoreboard):
        raise GinError(reason)
    return scoreboard


def scoreboard_text(scoreboard: Scoreboard) -> str:
    return "; ".join(
        "{} {}, hands won {} {}".format(*game.score, *game.hands_won)
        + (", boxes {} {}".format(*game.boxes) if any(game.boxes) else "")
        for game in scoreboard.games
    )
