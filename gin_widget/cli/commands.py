"""What the gin-widget command does besides opening JupyterLab. Each imports only what it needs."""

import argparse
import io
import runpy
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gin_widget as gin

NAMES = ("arena", "review", "train")


def _bot(name: str) -> Any:
    path, _, function = name.rpartition(":")
    if not path:
        return name
    found = runpy.run_path(path)
    if function not in found:
        raise gin.GinError(f"{path} defines nothing called {function}.")
    return found[function]


def _arena(options: argparse.Namespace) -> None:
    rules = gin.Rules(target=options.target, oklahoma=options.oklahoma)
    bots = _bot(options.first), _bot(options.second)
    print(gin.arena(*bots, options.matches, options.seed, rules=rules, workers=options.workers))


def _review(options: argparse.Namespace) -> None:
    seat = {"south": 0, "north": 1, "both": None}[options.seat]
    review = gin.review(gin.load(options.file), seat)
    print(review, *review.notes, sep="\n")
    for one in review.mistakes:
        player = review.record.names[one.seat]
        print(f"Round {one.round}, move {one.number}, {player}: {one.move}. {one.reason}")
    if options.html:
        review.to_html(options.html)
    if options.annotate:
        review.annotate().save(options.annotate)


def _train(options: argparse.Namespace) -> None:
    from gin_widget.training.trainer import train

    print(f"The weights are in {train(options.folder, options.hands, options.seed)}.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="gin-widget")
    commands = parser.add_subparsers(required=True)

    arena = commands.add_parser("arena", description="Play mirrored matches between two bots.")
    for name in ("first", "second"):
        arena.add_argument(name, help="easy, standard, expert, or a function as in my_bot.py:play")
    arena.add_argument("--matches", type=int, default=1000, help="default: %(default)s")
    arena.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    arena.add_argument("--target", type=int, default=100, help="default: %(default)s")
    arena.add_argument("--oklahoma", action="store_true")
    arena.add_argument("--workers", type=int, help="default: every core")
    arena.set_defaults(run=_arena)

    review = commands.add_parser("review", description="List the mistakes in a .gin file.")
    review.add_argument("file", type=Path)
    review.add_argument(
        "--seat", choices=("south", "north", "both"), default="both", type=str.lower
    )
    review.add_argument("--html", type=Path, metavar="PAGE", help="also write a page to send round")
    review.add_argument(
        "--annotate", type=Path, metavar="FILE", help="also write an annotated record"
    )
    review.set_defaults(run=_review)

    train = commands.add_parser(
        "train", description="Train Expert by self-play. Run it again to resume."
    )
    train.add_argument("folder", type=Path, help="for the checkpoint and the weights")
    train.add_argument(
        "--hands", type=int, default=2_000_000, help="default, as shipped: %(default)s"
    )
    train.add_argument("--seed", type=int, default=0, help="default, as shipped: %(default)s")
    train.set_defaults(run=_train)
    return parser


def run(arguments: Sequence[str]) -> int:
    options = _parser().parse_args(arguments)
    # A player's name may not fit the console's code page.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        options.run(options)
    except (gin.GinError, OSError) as error:
        print(f"gin-widget: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
