"""Each reader gives a result or a GinError, whatever it is fed.

In full, guided by coverage: python -m tests.stress.test_readers cards|moves|codes|files SECONDS
"""

import random
import sys
import tempfile
from base64 import b32decode, b32encode
from binascii import crc_hqx
from contextlib import suppress
from pathlib import Path

import pytest

import gin_widget as gin
from gin_widget.situations.code_writer import SUPPOSED
from tests.samples import DEFENDER, KNOCKER, ROOT, drawn, random_round

KNOCKING = drawn(KNOCKER, "4d", DEFENDER)
POSITIONS = (KNOCKING, KNOCKING.play("knock Kc"))


def read_cards(data):
    hand = gin.Hand(data.decode("utf-8", "replace"))
    assert gin.Hand(str(hand)) == hand


def read_moves(data):
    for position in POSITIONS:
        with suppress(gin.GinError):
            after = position.play(data.decode("utf-8", "replace"))
            assert position.play(str(after.moves[-1])) == after


def read_codes(data):
    """With a true checksum, or nothing would get past it."""
    version = "gin2" if data[:1] and data[0] & SUPPOSED else "gin1"
    view = gin.situation(
        version + b32encode(crc_hqx(data, 1).to_bytes(2) + data).decode().rstrip("=")
    )
    assert gin.situation(view.code) == view
    assert view.turn != view.seat or gin.bot()(view) in view.legal_moves


def read_files(data):
    record = gin.loads(data)
    assert gin.loads(record.dumps()) == record


def _code_bytes(view):
    digits = view.code[4:].upper()
    return b32decode(digits + "=" * (-len(digits) % 8))[2:]


def seeds_for(name):
    if name == "files":
        return [path.read_bytes() for path in sorted((ROOT / "tests/formats").glob("*.gin"))]
    if name == "codes":
        views = [
            list(random_round(seed))[at].view(seed % 2) for seed in range(8) for at in (3, -2, -1)
        ]
        typed = gin.situation(
            DEFENDER, upcard="Js", opponent_took="7d", score=(3, 4), rules=gin.Rules(target=9)
        )
        supposed = gin.situation(typed, score=(1, 2), dead="3s", rules=gin.Rules(target=8))
        return [_code_bytes(view) for view in (*views, typed, supposed)]
    if name == "moves":
        return [
            b"knock Kc showing 789h, 2cds, JQKs",
            b"layoff 6h 5h on 7h",
            b"discard 4d",
            b"big gin",
        ]
    return [str(case).encode() for case in (KNOCKER, "♠KQJ 7-9♥", "ten of hearts, 2cds", "🂡 [10♦]")]


READERS = {"cards": read_cards, "moves": read_moves, "codes": read_codes, "files": read_files}


def feed(name, data):
    """Returns whether it was accepted."""
    with suppress(gin.GinError):
        READERS[name](data)
        return True
    return False


def mutated(data, seeds, chance):
    start, donor = chance.randrange(len(data) + 1), chance.choice(seeds)
    at = chance.randrange(len(donor))
    graft = chance.choice([b"", chance.randbytes(1), donor[at : at + chance.randint(1, 30)]])
    return data[:start] + graft + data[start + chance.choice([0, 1, 1, 3, 20]) :]


@pytest.mark.parametrize("name", READERS)
@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*This text is not UTF-8")
def test_a_reader_survives_mutated_input(name):
    chance, seeds = random.Random(1), seeds_for(name)
    accepted = sum(feed(name, mutated(chance.choice(seeds), seeds, chance)) for _ in range(800))
    assert accepted > 15


def fuzz(name, seconds):
    import atheris

    seeds = seeds_for(name)
    for seed in seeds:
        feed(name, seed)  # loads the lazy modules, so that they are instrumented too
    for module_name, module in list(sys.modules.items()):
        if module_name.startswith(("gin_widget.engine", "gin_widget.records")):
            _instrument(atheris, module)
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        limits = [f"-max_total_time={seconds}", "-timeout=2", "-rss_limit_mb=1024", "-seed=1"]
        atheris.Setup(
            [name, corpus, *limits, "-verbosity=0", "-print_final_stats=1"],
            lambda data: feed(name, data) and None,
        )
        atheris.Fuzz()


def _instrument(atheris, module):
    own = [
        value
        for value in vars(module).values()
        if getattr(value, "__module__", None) == module.__name__
    ]
    methods = [
        method for value in own if isinstance(value, type) for method in vars(value).values()
    ]
    for function in (*own, *methods):
        if (
            type(function).__name__ == "function"
            and function.__code__.co_filename == module.__file__
        ):
            atheris.instrument_func(function)


if __name__ == "__main__":
    fuzz(sys.argv[1], int(sys.argv[2]))
