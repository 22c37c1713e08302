"""Reviews, saved matches and files."""

import gc
import os
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np

import gin_widget as gin
from benchmarks.measure import ratio, seconds, with_interval
from gin_widget.coaching.verdict import judge_move
from gin_widget.library import saved_matches
from gin_widget.library import search as library
from gin_widget.live.table.high_scores import high_scores
from gin_widget.simulator.jit import wait_for_compiler
from gin_widget.storage.store import new_key
from tests.samples import finished_match
from tests.widgets.killing import survives_a_kill


def report_reviews(matches: int = 30) -> None:
    for level in ("easy", "standard"):
        bots, shares, times = [gin.bot(level), gin.bot("expert")], [], []
        for seed in range(matches):
            record = gin.Record(finished_match(gin.Match(seed=f"benchmark {seed}"), bots))
            judge_move.cache_clear()
            times.append(seconds(partial(gin.review, record)))
            review = gin.review(record)
            shares.append(100 * len(review.mistakes) / len(review.decisions))
        print(f"{level}: {with_interval(shares, '.1f')}% of decisions are mistakes (n = {matches})")
        print(f"  a review takes {np.median(times):.2f} s, and {max(times):.2f} s at most")


def report_high_scores() -> None:
    match = finished_match(gin.Match(seed=1), [gin.bot()] * 2)
    one = saved_matches.StoredMatch(
        "Standard", "standard", match.rules, 1, [], decisions=90, loss=40
    )
    for number in range(5000):
        saved_matches.MATCHES.put(str(number), one.at(match))
    times = [seconds(partial(high_scores, 0, lambda _: False)) for _ in range(7)]
    print(f"High scores with 5,000 matches: {with_interval(times)} s (n = 7)")


def report_library() -> None:
    text = gin.Record(finished_match(gin.Match(seed=1), [gin.bot()] * 2)).dumps()
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, GIN_WIDGET_HOME=folder),
    ):
        paths = [Path(folder, f"{number}.gin") for number in range(2000)]
        for path in paths:
            path.write_text(f"{text}{{Note {path.stem}.}}", encoding="utf-8")
        first, *later = (seconds(partial(library.search, paths, f"note {n}")) for n in range(12))
    print(f"2,000 files listed in {first:.2f} s, then searched in {with_interval(later, '.3f')} s")


def report_pages(matches: int = 30) -> None:
    sizes = []
    for seed in range(matches):
        match = finished_match(gin.Match(seed=f"benchmark {seed}"), [gin.bot("easy"), gin.bot()])
        review = gin.review(match, seat=None)
        review.annotate()
        sizes.append(len(review.to_html().encode()) / 1000)
    print(f"{matches} shared matches: median {np.median(sizes):.0f} KB, largest {max(sizes):.0f}")


def peak_memory(text: str) -> float:
    tracemalloc.start()
    gin.loads(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def load_time(text: str) -> float:
    gc.collect()  # or this load would pay for clearing away the last one's record
    return seconds(partial(gin.loads, text))


def report_scaling() -> None:
    round_ = gin.Record(finished_match(gin.Match(seed=1), [gin.bot()] * 2).rounds[0]).dumps()
    alone = round_[round_.index("Round") :].replace("Dealer", "Score: 0 0\nDealer")
    small, large = alone * 30, alone * 300
    times = [[load_time(text) for text in (large, small)] for _ in range(11)]
    print(f"a file ten times the size: time {ratio(*zip(*times, strict=True))}")
    print(f"  memory {peak_memory(large) / peak_memory(small):.1f}")


def report_progress(matches: int = 500) -> None:
    """Beside reading the same saved matches, which it has to do first."""
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, GIN_WIDGET_HOME=folder),
    ):
        for seed in range(matches):
            match = finished_match(gin.Match(seed=seed), [gin.bot("easy"), gin.bot("standard")])
            stored = saved_matches.StoredMatch("Standard", "standard", match.rules, seed, [])
            saved_matches.MATCHES.put(new_key(), stored.at(match))
        first = seconds(gin.progress)
        times = [
            (seconds(lambda: gin.progress()._repr_mimebundle_()), seconds(gin.saved_matches))
            for _ in range(7)
        ]
    ours, reading = zip(*times, strict=True)
    print(
        f"progress over {matches} matches: first {first:.0f} s; then, with its "
        f"picture, {with_interval(ours)} s"
    )
    print(f"  over reading them: {ratio(ours, reading)}")


def main() -> None:
    wait_for_compiler()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GIN_WIDGET_HOME"] = folder
        report_reviews()
        report_high_scores()
        report_progress()
        report_library()
        report_pages()
        report_scaling()
        kept = sum(survives_a_kill(seed) for seed in range(50))
        print(f"killed and resumed with at most the last move lost: {kept} of 50")


if __name__ == "__main__":
    main()
