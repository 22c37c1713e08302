"""A miss on a score says which step went wrong, where the number shows it."""

import pytest

import gin_widget as gin

KNOCK = ("789h 2cds JQKs 4d", "65h 456c 9cds Ad Kd")  # 11 − 4, after laying off 11
GIN = ("6789h 2cds 345c", "9cds 456s Ad 3d Th Ks")  # 24 + 25
UNDERCUT = ("5chs Tcdh Adh 2c 3s", "345d 789c 6cds As")  # 7 − 1 + 25
WON, SHUTOUT, LOST = [(0, 40), (1, 30), (0, 65)], [(0, 60), (0, 50)], [(0, 20), (1, 100)]


def reply(subject, answer, **options):
    exercise = gin.Exercise(
        gin.showdown(*subject) if type(subject) is tuple else subject, **options
    )
    assert not exercise.answer(answer)
    return exercise._scene["remark"]["text"]


@pytest.mark.parametrize(
    ("subject", "answer", "step"),
    [
        (KNOCK, 22 - 4, "forgot that the defender lays off cards first."),
        (KNOCK, 16 - 4, "missed one of the defender's layoffs."),
        (KNOCK, 11, "all of the defender's deadwood, and not the difference."),
        (KNOCK, 11 + 4, "did not take their difference."),
        (KNOCK, 14 - 4, "a jack, queen or king as more than 10."),
        (KNOCK, 7 + 25, "a plain knock has none."),
        (KNOCK, 22, "lays off cards first, and scored all of the defender's deadwood"),
        (GIN, 24, "left out the gin bonus."),
        (GIN, 14 + 25, "laid off a card, though it is gin."),
        (GIN, 24 + 31, "the wrong amount as the gin bonus."),
        (UNDERCUT, 6, "left out the undercut bonus."),
        (WON, 105, "stopped at the hand points"),
        (WON, 155, "left out the game bonus."),
        (WON, 280, "for hands that you did not win."),
        (WON, 55, "their total, and not yours."),
        (SHUTOUT, 260, "left out the shutout."),
        (SHUTOUT, 520, "doubled the bonuses too."),
        (LOST, 145, "took the game bonus, though they reached the target."),
    ],
)
def test_the_step_is_named(subject, answer, step):
    assert step in reply(subject, answer)


def test_a_number_that_shows_no_slip_is_given_the_steps_and_no_guess():
    assert reply(KNOCK, 999).startswith("999 is too high. First add up the defender's deadwood")


def test_a_knock_over_oklahomas_limit_is_told_the_limit_and_where_it_came_from():
    rules = gin.Rules(oklahoma=True)
    exercise = gin.Exercise(gin.situation("789h 2cds JQKs 4d 8c", rules=rules, knock_limit=5))
    assert "the first upcard set the knock limit at 5" in exercise._scene["facts"][0]
    with pytest.raises(gin.GinError, match=r"8.*5"):
        exercise.answer("knock 4d")
