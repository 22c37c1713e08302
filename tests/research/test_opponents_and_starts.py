"""Any bot as an environment's opponent, and any position as its start."""

import random
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
import pytest

import gin_widget as gin
from tests.research.test_bench import Diarist
from tests.research.test_environments import any_legal, assert_same, assert_shows
from tests.research.test_gym_env import Locked, at_random
from tests.samples import (
    CLUB,
    DEFENDER,
    KNOCKER,
    before_the_last_discard,
    defending,
    random_round,
    short_record,
)

TOURNAMENT = gin.Rules(fiftieth_card=True, eleven_card_deal=True)
TYPED = gin.situation("789h 2cds Kc Qd 4s 5c", upcard="3c", opponent_took="7d", score=(60, 20))


class Careless(Diarist):
    """Plays at random, even in laying off, and answers in text."""

    def __call__(self, view):
        assert (view.seat, view.history) == (1, tuple(self.events))
        return str(at_random(view))


def cards_in(seen, plane):
    names = np.array(gin.GymEnv.feature_names)[seen["observation"] == 1]
    return gin.Hand([name[-2:] for name in names if name.startswith(f"{plane}: ")])


@pytest.mark.parametrize(
    ("rules", "match"),
    [
        *product([gin.Rules(), CLUB, TOURNAMENT], [False, True]),
        (gin.Rules.named("oklahoma"), False),
    ],
)
def test_against_a_bot_every_table_shows_and_pays_what_the_engine_does(rules, match):
    rules = replace(rules, knock_limit=38, target=30)
    tables = gin.vector_env(3, rules, match=match, opponent=Careless(), same_step=False)
    seen, rng, paid = tables.reset(seed=0)[0], np.random.default_rng(0), []
    for _ in range(70):
        seen, rewards, ended, _, _ = tables.step(any_legal(seen["action_mask"], rng))
        for at, table in tables._episodes.opponent._tables.items():
            view = table.position.view(0)
            assert_same({part: seen[part][at] for part in seen}, gin.observe(view))
            if ended[at]:
                result = gin.Match(start=table.position).result if match else view.outcome
                sign = {0: 1, 1: -1, None: 0}[result.winner]
                assert rewards[at] == sign * (1 if match else result.points)
                assert table.bot.hands[-1] == table.position.view(1)
                paid.append(rewards[at])
    assert any(paid) or (paid and rules.oklahoma)  # where random play seldom reaches the limit


def test_a_bots_own_layout_and_layoffs_count():
    def reward(opponent, start, move):
        env = gin.gym_env(opponent=opponent, start=start)
        env.reset()
        return env.step(env.action_names.index(move))[1]

    start = gin.deal(hands=(KNOCKER, DEFENDER), upcard="4d", dealer=1).play("take")
    assert [reward(one, start, "knock Kc") for one in ("greedy", lambda _: "done")] == [7, 18]

    def shows_less(view):
        return "take" if view.phase == "offer" else "knock Kc showing 7h 8h 9h, Js Qs Ks"

    start = gin.deal(hands=(DEFENDER, KNOCKER), upcard="4d", dealer=1)
    assert [reward(one, start, "pass") for one in ("standard", shows_less)] == [-7, -1]


def test_the_seed_repeats_a_bot_that_uses_random_and_leaves_random_as_it_was():
    def played(seed):
        env = gin.gym_env(opponent=at_random, start=gin.deal(seed=0))
        env.reset(seed=seed)
        return [env.step(env.action_masks().argmax())[0]["observation"].tolist() for _ in range(8)]

    before = random.getstate()
    assert played(1) == played(1) != played(2)
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(lambda: 1 / 0, "raised ZeroDivisionError"), (lambda: "big gin", "made an illegal move")],
)
def test_a_bot_that_fails_is_named_and_a_reset_mends_it(fault, cause):
    faults = []

    def bot(view):
        return faults.pop()() if faults else gin.bot()(view)

    options = {"opponent": bot, "start": gin.deal(dealer=1, seed=0)}
    for make, action in ((gin.gym_env, 106), (gin.env, 106), (gin.vector_env, [106, 106])):
        env = make(2, **options) if make is gin.vector_env else make(**options)
        env.reset()
        faults.append(fault)
        with pytest.raises(gin.GinError, match=f"The opponent {cause}") as caught:
            env.step(action)
        assert options["start"].play("pass").view(1).code in str(caught.value)
        with pytest.raises(gin.GinError, match="Call reset"):
            env.step(action)
        env.reset()
        env.step(action)


def test_a_bot_with_a_memory_hears_an_ending_even_for_a_hand_that_was_cut_short():
    diarist = Diarist()
    env = gin.gym_env(opponent=diarist, start=gin.deal(dealer=0, seed=0))
    for _ in range(3):
        env.reset()
        assert env.step(107)[4]["forfeit"]
    assert len(diarist.hands) == 2


def test_two_environments_never_tell_one_memory_of_both_their_hands():
    diarist, start = Diarist(), gin.deal(dealer=0, seed=0)
    bots = diarist.__call__, diarist.__call__, partial(diarist)
    first, second, third = (gin.gym_env(opponent=bot, start=start) for bot in bots)
    first.reset()
    heard = diarist.events.copy()
    second.reset()
    assert diarist.events == heard != []
    with pytest.raises(gin.GinError, match="only one table"):
        third.reset()


def test_a_bot_that_cannot_be_copied_plays_many_tables_only_if_it_has_no_memory():
    bot = Locked()
    gin.vector_env(2, opponent=bot).reset()
    bot.on_hand_end = print
    gin.vector_env(1, opponent=bot).reset()
    with pytest.raises(gin.GinError, match="only one table"):
        gin.vector_env(2, opponent=bot).reset()


@pytest.mark.parametrize("rules", [gin.Rules(), CLUB, TOURNAMENT])
def test_play_from_any_position_goes_as_in_the_engine(rules):
    *positions, last = random_round(1, rules)
    for at in range(0, len(positions), 13):
        if positions[at].phase != "layoff":
            env = gin.env(start=positions[at])
            env.reset()
            for position, move in zip(positions[at : at + 5], last.moves[at:], strict=False):
                assert_shows(env, position)
                if env.terminations["player_0"]:
                    break
                env.step(env.action_names.index(str(move).partition(" showing")[0]))


def test_the_fiftieth_card_can_be_the_start():
    offered = before_the_last_discard("Ts").play("discard Ts")
    for move in ("take", "pass"):
        env = gin.env(start=offered)
        env.reset()
        assert_shows(env, offered)
        env.step(env.action_names.index(move))
        assert_shows(env, offered.play(move))


def test_a_situations_hidden_cards_fit_it_and_are_dealt_by_the_seed():
    env, theirs = gin.env(start=TYPED.code), []
    for seed in (0, 1, 0):
        env.reset(seed=seed)
        mine, state = env.observe("player_0"), env.state()
        assert (cards_in(mine, "hand"), cards_in(mine, "upcard")) == (TYPED.hand, gin.Hand("3c"))
        assert (
            mine["observation"][416:].tolist() == gin.observe(TYPED)["observation"][416:].tolist()
        )
        assert (state[:52] + state[104:156] + state[437:489] + (state[-52:] > 0) == 1).all()
        theirs.append(cards_in(env.observe("player_1"), "hand"))
    assert theirs[0] == theirs[2] != theirs[1]
    assert all("7d" in hand for hand in theirs)


def test_the_agent_has_the_cards_and_the_score_of_a_view_from_either_seat():
    position = gin.deal(dealer=1, seed=4, rules=CLUB, score=(10, 70)).play("pass").play("take")
    for start in (position.view(1), *short_record().mainline[:2]):
        assert_same(gin.gym_env(start=start).reset()[0], gin.observe(start))
    scoreless = gin.observe(position.view(1), with_score=False)["observation"]
    assert gin.observe(position.view(1))["observation"][425] == pytest.approx(0.7)
    assert not scoreless[425:].any()


def test_a_start_in_the_options_is_for_that_reset_and_those_tables_alone():
    tables = gin.vector_env(3, opponent="easy")
    tables.reset(seed=0)
    seen, _ = tables.reset(options={"start": TYPED, "reset_mask": np.arange(3) == 1})
    assert seen["observation"][:, 425].tolist() == pytest.approx([0, 0.6, 0])
    assert not tables.reset()[0]["observation"][:, 425:].any()


def test_a_misspelt_option_is_refused_and_a_wrappers_own_is_not():
    for env in (gin.gym_env(), gin.vector_env(2)):
        for options, cause in (
            ({"position": TYPED}, 'no option "position". Did you mean "start"'),
            ({"Strat": TYPED.code}, 'Did you mean "start"'),
            ({"reset_masks": [True, False]}, 'Did you mean "reset_mask"'),
            (TYPED, "must be a dictionary"),
        ):
            with pytest.raises(gin.GinError, match=cause):
                env.reset(options=options)
        env.reset(options={"options": 1, "state": 2})


def test_a_match_goes_on_from_its_start_with_its_score_and_its_knock_limit():
    views = []
    start = gin.situation("789h 2cds JQKs 4d 5c", knock_limit=7, score=(10, 20))
    env = gin.gym_env(match=True, start=start, opponent=lambda v: views.append(v) or gin.bot()(v))
    env.reset(seed=0)
    seen, _, is_over, *_ = env.step(env.action_names.index("knock 5c"))
    assert not is_over
    assert seen["observation"][env.feature_names.index("knock limit")] == pytest.approx(0.07)
    assert seen["observation"][425:427].sum() > 0.3
    assert (views[0].score, {view.knock_limit for view in views}) == ((10, 20), {7})


def test_a_start_that_cannot_be_played_is_refused_and_the_episode_goes_on():
    env, over = gin.gym_env(start=gin.deal(dealer=1, seed=0)), [*random_round(0)][-1]
    env.reset()
    for start, cause in (
        (defending().play("knock Kc"), "earlier move"),
        (over.view(0), "earlier move"),
        ("789h 2cds Kc Qd 4s 5c", "start must be a position"),
        (gin.deal(rules=CLUB), "other rules .*Hollywood"),
        (gin.situation(TYPED, rules=CLUB), "other rules"),
    ):
        with pytest.raises(gin.GinError, match=cause):
            env.reset(options={"start": start})
    assert not env.step(104)[4]["forfeit"]
    assert gin.gym_env(CLUB, start=TYPED).reset()[0]["observation"][433] > 0  # in the third game
    they_knock = gin.deal(hands=(DEFENDER, KNOCKER), upcard="4d", dealer=0)
    with pytest.raises(gin.GinError, match="before the agent could move"):
        env.reset(options={"start": they_knock})


def test_a_language_model_can_be_the_opponent():
    replies = iter(["I'll take the upcard.", "Knock, throwing the king of clubs."])
    start = gin.deal(hands=(DEFENDER, KNOCKER), upcard="4d", dealer=1)
    env = gin.gym_env(opponent=gin.text_bot(lambda _: next(replies)), start=start)
    env.reset()
    assert env.step(env.action_names.index("pass"))[1:3] == (-7, True)
