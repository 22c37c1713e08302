"""Fits the rating scale, and writes it into the package: python -m gin_widget.training.rating.fit

It takes about eight minutes on one core. Give it a folder to keep the matches in, and a second run
with the same weights plays nothing again.
"""

import json
import sys
from collections.abc import Sequence
from math import log
from pathlib import Path

import numpy as np

from gin_widget.files import write_safely
from gin_widget.players import rating_scale
from gin_widget.players.expert.tallies import MISTAKES, TALLY_VERSION
from gin_widget.players.expert.version import expert_version
from gin_widget.players.rating_scale import STANDARD, USUAL_SHORTFALL, Array, Scale, rates
from gin_widget.progress_bar import progress_bar
from gin_widget.training.rating.styles import Style, at_random, blurred, level
from gin_widget.training.rating.trials import PANEL, Trial, trial

ELO = 400 / log(10)
BLURS = (0.3, 0.6, 1.0, 1.5, 2.2, 3.2, 4.5, 7.0, 11.0)
_RANDOM_STYLES = 64
_STEPS = 500
# No kind of mistake is free. Left alone, the fit blames early knocks on the discards that go with
# them, and so overrates a player whose only fault they are.
_LEAST_WEIGHTS = dict.fromkeys(MISTAKES, 50) | {"early knock": 250}
_STYLE = 2.0  # a first guess at `Scale.style`, which only weighs the styles against each other
# The fitted styles mix their faults. A player with a single fault can be further out, and the
# interval must still hold for them.
_LEAST_STYLE = 2.9
_EVENNESS = 2  # how much a difference between opponents matters, beside an error


def fitted_on() -> list[tuple[Style, int]]:
    """Return the styles, each with its number of matches. The panel is first, then the blurs."""
    rng = np.random.default_rng(0)
    return [
        *((level(name), 900) for name in PANEL),
        *((blurred(blur), 600) for blur in BLURS),
        *((at_random(rng), 300) for _ in range(_RANDOM_STYLES)),
    ]


def _chances(rating: float, others: Array) -> Array:
    return np.asarray(1 / (1 + np.exp((others - rating) / ELO)))


def by_results(played: Trial, panel: Array) -> tuple[float, float]:
    """Return the rating at which these results are likeliest, and its variance."""
    rating, others = float(STANDARD), panel[played.opponents]
    for _ in range(30):  # Newton's method
        chances = _chances(rating, others)
        information = float(chances @ (1 - chances))
        rating += ELO * float(np.clip((played.won - chances).sum() / information, -1, 1))
    return rating, ELO**2 / information


def _panel_ratings(trials: Sequence[Trial]) -> Array:
    """Return the levels' ratings from their matches against each other, with Standard fixed."""
    panel = np.full(len(PANEL), float(STANDARD))
    for _ in range(30):
        for at, own in enumerate(trials):
            others = [(n, one.won[one.opponents == at]) for n, one in enumerate(trials) if n != at]
            kept = own.opponents != at
            opponents = [own.opponents[kept], *(np.full(len(won), n) for n, won in others)]
            results = [own.won[kept], *(1 - won for _, won in others)]
            both = own._replace(opponents=np.concatenate(opponents), won=np.concatenate(results))
            panel[at] = by_results(both, panel)[0]
        panel += STANDARD - panel[PANEL.index("standard")]
    return panel


def _weights(trials: Sequence[Trial], shortfalls: Array, trust: Array) -> Array:
    """Fit the weights by least squares, to reduce both the error and the effect of the opponent."""
    found = np.array([[one.rates_against(at) for at in range(len(PANEL))] for one in trials])
    means = found.mean(axis=1)
    gaps = found - means[:, None]
    curvature = np.einsum("s,si,sj->ij", trust, means, means)
    curvature += _EVENNESS * np.einsum("s,soi,soj->ij", trust, gaps, gaps) / len(PANEL)
    wanted, weights = trust * shortfalls @ means, np.zeros(len(MISTAKES))
    for at in np.tile(np.arange(len(MISTAKES)), _STEPS):  # one at a time, to keep to the floor
        step = (wanted[at] - curvature[at] @ weights) / curvature[at, at]
        weights[at] = max(weights[at] + step, _LEAST_WEIGHTS[MISTAKES[at]])
    return weights


def _blur_curve(ratings: Array, variances: Array, top: int) -> list[tuple[int, float]]:
    """Smooth the results: the logarithm of the blur is nearly a parabola in the shortfall's."""
    shortfalls = np.maximum(top - ratings, 1)
    curve = np.polynomial.Polynomial.fit(
        np.log(BLURS), np.log(shortfalls), 2, w=shortfalls / np.sqrt(variances)
    )
    blurs = np.geomspace(BLURS[0], 1.3 * BLURS[-1], 16)[::-1].round(2)
    return [*((round(top - np.exp(curve(np.log(one)))), float(one)) for one in blurs), (top, 0.0)]


def fit(trials: Sequence[Trial]) -> Scale:
    """Return the scale, from a trial of each style that `fitted_on` lists."""
    panel = _panel_ratings(trials[: len(PANEL)]).round(-1)
    top = int(panel[PANEL.index("expert")])
    ratings, variances = np.array([by_results(one, panel) for one in trials]).T
    ratings[: len(PANEL)] = panel
    shortfalls = top - ratings
    trust = 1 / (variances + _STYLE * (shortfalls.clip(0) + USUAL_SHORTFALL))
    trust[PANEL.index("standard")] *= 30  # since it defines the scale
    weights = _weights(trials, shortfalls, trust)

    found, pulls = zip(*(rates(one.tallies) for one in trials), strict=True)
    said = np.array(found) @ weights
    luck = [
        ((pull @ weights) ** 2).sum() * one.moves.sum()
        for pull, one in zip(pulls, trials, strict=True)
    ]
    errors = (said - shortfalls) ** 2
    rated = slice(len(PANEL), len(PANEL) + len(BLURS))
    return Scale(
        expert_version(),
        TALLY_VERSION,
        dict(zip(PANEL, map(int, panel), strict=True)),
        dict(zip(MISTAKES, weights.round(1).tolist(), strict=True)),
        chance=round(float(sum(luck) / said.sum())),
        style=max(round(float(errors.sum() / (said + USUAL_SHORTFALL).sum()), 2), _LEAST_STYLE),
        blurs=_blur_curve(ratings[rated], variances[rated], top),
    )


def main(folder: Path | None) -> None:
    styles, trials = fitted_on(), []
    with progress_bar(len(styles), "styles") as progress:
        for style, matches in styles:
            trials.append(trial(style, matches, "fit", folder))
            progress.update()
    lines = (f'  "{name}": {json.dumps(value)}' for name, value in fit(trials)._asdict().items())
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    write_safely(Path(rating_scale.__file__).with_name(rating_scale.FILE), text.encode())
    print(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
