"""The gin-widget command. Each part imports only what it needs."""

import argparse
import io
import runpy
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gin_widget as gin
from gin_widget.cli.launch import open_lab
from gin_widget.engine.rules import NAMED_SETS, RULES
from gin_widget.extras import require
from gin_widget.files import as_path, read_bytes

_COMMANDS = ("arena", "rating", "review", "serve", "site", "train")

_DEFAULT = "lab"  # never typed, so a folder may have this name


def _bot(name: str) -> Any:
    file, _, function = name.rpartition(":")
    if not file:
        if name.endswith(".py"):
            raise gin.GinError(f"Name the function too, as in {name}:play.")
        return name
    path = as_path(file)
    read_bytes(path, 0)  # refuses a file that is not there
    sys.path.insert(0, str(path.parent))  # as when Python runs it
    try:
        found = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        frames = [
            one for one in traceback.extract_tb(error.__traceback__) if one.filename == str(path)
        ]
        line = f", line {frames[-1].lineno}," if frames else ""
        raise gin.GinError(f"{file}{line} raised {type(error).__name__}: {error}") from None
    if function not in found:
        raise gin.GinError(f"{file} defines nothing called {function}.")
    return found[function]


def _lab(options: argparse.Namespace) -> int:
    return open_lab(as_path(options.folder), options.for_lab)


def _rules(options: argparse.Namespace) -> gin.Rules:
    given = {name: getattr(options, name) for name in RULES if getattr(options, name) is not None}
    return gin.Rules.named(options.rules, **given)


def _add_rules(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("rules", "A named set, and any changes to it.")
    group.add_argument("--rules", default="classic", metavar="SET", help=", ".join(NAMED_SETS))
    for rule in RULES.values():
        flag = f"--{rule.name.replace('_', '-')}"
        if rule.is_switch:
            group.add_argument(flag, action=argparse.BooleanOptionalAction)
        elif rule.words:
            group.add_argument(flag, type=str.lower, choices=rule.words)
        else:
            group.add_argument(flag, type=int, metavar="N")


def _arena(options: argparse.Namespace) -> None:
    from gin_widget.research.stops import StoppedError

    bots = _bot(options.first), _bot(options.second)
    try:
        result = gin.arena(
            *bots,
            options.matches,
            options.seed,
            rules=_rules(options),
            score=options.head_start,
            workers=options.workers,
            fresh=options.fresh,
            move_seconds=options.move_seconds,
        )
    except StoppedError as error:
        if error.result:
            print(error.result)
        raise
    print(result)


def _review(options: argparse.Namespace) -> None:
    page = options.html and as_path(options.html)
    for record in filter(None, (options.file, options.annotate)):
        if page == as_path(record):
            raise gin.GinError(f"The page would be written over {record}. Name another file.")
    seat = {"south": 0, "north": 1, "both": None}[options.seat]
    told = dict[str | int, str]()
    for player, _, level in (one.rpartition("=") for one in options.opponent):
        told |= dict.fromkeys([player] if player else (0, 1), level)
    review = gin.review(gin.load(options.file), seat, opponent=told)
    print(review)
    for one in review.mistakes:
        player = review.record.names[one.seat]
        rule = f" Rule: {one.principle}." if one.principle else ""
        print(f"Round {one.round}, move {one.number}, {player}: {one.move}. {one.reason}{rule}")
    if options.html:
        review.to_html(options.html)
    if options.annotate and (copy := review.annotate().document.save(as_path(options.annotate))):
        print(f"What {options.annotate} held before is kept as {copy}.")


def _rating(options: argparse.Namespace) -> None:
    records = options.records[0] if len(options.records) == 1 else options.records
    try:
        print(gin.rating(records or None, options.player))
    except gin.GinError as error:
        raise gin.GinError(str(error).replace("with player=.", "with --player.")) from None


def _serve(options: argparse.Namespace) -> None:
    from gin_widget.cli.serve import serve

    serve(options.host, options.port, options.url, options.new_link, options.print_link)


def _add_serve(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        metavar="IP",
        help="the address to listen on; by default, this computer's on its private network",
    )
    parser.add_argument("--port", help="by default, the last one if it is free, or else any")
    parser.add_argument("--url", help="the public address of a proxy or tunnel that you run")
    parser.add_argument(
        "--new-link",
        action="store_true",
        help="make the old link useless; the tables that are open stay",
    )
    parser.add_argument(
        "--print-link",
        action="store_true",
        help="print the link even if the output goes to a file or to another program",
    )
    parser.set_defaults(run=_serve)


def _site(options: argparse.Namespace) -> None:
    from gin_widget.cli.site.build import build_site

    build_site(options.folder and as_path(options.folder), as_path(options.output))


def _train(options: argparse.Namespace) -> None:
    require("optax", extra="train")
    from gin_widget.players.expert.network import load_brain, shipped_brain
    from gin_widget.training.trainer import train

    start = shipped_brain() if options.start == "shipped" or options.best_response else None
    if options.start not in (None, "shipped"):
        start = load_brain(as_path(options.start))
    weights = train(
        options.folder,
        options.hands,
        options.seed,
        start=start,
        best_response=options.best_response,
    )
    print(f"The weights are in {weights}.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="gin-widget")
    commands = parser.add_subparsers(required=True)

    lab = commands.add_parser(
        _DEFAULT,
        prog="gin-widget",
        usage="gin-widget [-h] [--version] [folder] [-- JupyterLab options]",
        description="Copy the Gin Rummy notebooks to a folder and open JupyterLab there. "
        "A notebook that you have changed is left as it is.",
        epilog="Example: gin-widget cards -- --no-browser --port=8899. "
        f"Other commands, each with its own --help: gin-widget {' | '.join(_COMMANDS)}.",
    )
    lab.add_argument("folder", nargs="?", default="gin-notebooks", help="default: %(default)s")
    lab.add_argument("--version", action="version", version=f"gin-widget {gin.__version__}")
    lab.set_defaults(run=_lab)

    arena = commands.add_parser("arena", description="Play mirrored matches between two bots.")
    for name in ("first", "second"):
        arena.add_argument(
            name,
            help="a level, a rating like 1400, adaptive, greedy, random, or a function as in "
            "my_bot.py:play",
        )
    arena.add_argument("--matches", type=int, default=1000, help="default: %(default)s")
    arena.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    arena.add_argument("--head-start", type=int, nargs=2, metavar=("FIRST", "SECOND"))
    arena.add_argument("--workers", type=int, help="default: every core")
    arena.add_argument(
        "--fresh",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="copy each bot for each match, which is the default; a bot that learns as it plays "
        "needs --no-fresh",
    )
    arena.add_argument("--move-seconds", type=float, metavar="S", help="the limit for a move")
    _add_rules(arena)
    arena.set_defaults(run=_arena)

    rating = commands.add_parser("rating", description="Rate a player by their moves.")
    rating.add_argument(
        "records", nargs="*", help=".gin files, zips or folders; by default, your saved matches"
    )
    rating.add_argument("--player", metavar="NAME", help="whom to rate, as the records name them")
    rating.set_defaults(run=_rating)

    review = commands.add_parser("review", description="List the mistakes in a .gin file.")
    review.add_argument("file", type=Path)
    review.add_argument(
        "--seat",
        choices=("south", "north", "both"),
        default="both",
        type=str.lower,
        help="default: %(default)s",
    )
    review.add_argument(
        "--opponent",
        metavar="[NAME=]LEVEL",
        action="append",
        default=[],
        help="how both players play, or with Ben=easy how one does: easy, standard, greedy or "
        "expert; by default, as the record names or shows it",
    )
    review.add_argument("--html", type=Path, metavar="PAGE", help="also write a page to send round")
    review.add_argument(
        "--annotate", type=Path, metavar="FILE", help="also write an annotated record"
    )
    review.set_defaults(run=_review)

    about = "Serve a page where anyone with its link plays a friend or the computer."
    _add_serve(commands.add_parser("serve", description=about))

    site = commands.add_parser(
        "site",
        description="Build a website on which pupils use the course and your own notebooks, "
        "with nothing to install. Building it needs npm and a network.",
    )
    site.add_argument(
        "folder", nargs="?", help="the folder of your notebooks; without it, only the course"
    )
    site.add_argument(
        "--output", default="gin-site", help="the folder to put the site in; default: %(default)s"
    )
    site.set_defaults(run=_site)

    train = commands.add_parser(
        "train", description="Train Expert by self-play. Run it again to resume."
    )
    train.add_argument("folder", type=Path, help="for the checkpoint and the weights")
    train.add_argument(
        "--hands",
        type=int,
        default=2_000_000,
        help="rounded up to whole waves of 1,800; default: %(default)s",
    )
    train.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    train.add_argument(
        "--start", metavar="WEIGHTS", help='a file of weights, or "shipped"; by default, nothing'
    )
    train.add_argument(
        "--best-response",
        action="store_true",
        help="play only against the weights at the start, to find what they give away",
    )
    train.set_defaults(run=_train)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    ours, for_lab = list(sys.argv[1:] if arguments is None else arguments), []
    if not ours or ours[0] not in _COMMANDS:
        split = ours.index("--") if "--" in ours else len(ours)
        ours, for_lab = [_DEFAULT, *ours[:split]], ours[split + 1 :]
    # A name, of a player or a folder, may not fit the console's code page.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    options = _parser().parse_args(ours, argparse.Namespace(for_lab=for_lab))
    try:
        return int(options.run(options) or 0)
    except (gin.GinError, OSError) as error:
        print(f"gin-widget: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
