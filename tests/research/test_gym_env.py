import copy
import pickle
import random
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import gin_widget as gin
from tests.research.test_bench import Diarist
from tests.research.test_environments import assert_same
from tests.samples import CLUB


def at_random(view):
    return random.choice(view.legal_moves)


class Locked:
    def __init__(self):
        self.lock = threading.Lock()

    def __call__(self, view):
        return gin.bot("easy")(view)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"opponent": 1400, "match": True, "rules": CLUB},
        {"opponent": at_random, "render_mode": "ansi"},
        {"opponent": Locked()},
        {"opponent": Diarist()},
        {"start": gin.situation("789h 2cds Kc Qd 4s 5c", upcard="3c")},
    ],
)
def test_gymnasiums_own_check_passes_with_no_warning(options):
    check_env(gin.gym_env(**options))


def test_it_is_the_same_game_as_the_other_environments():
    one, other = gin.gym_env(opponent="easy"), gin.env(opponent="easy")
    seen, is_over = one.reset(seed=3)[0], False
    other.reset(seed=3)
    while not is_over:
        assert one.action_masks().tolist() == (seen["action_mask"] == 1).tolist()
        other.step(action := one.action_masks().argmax())
        seen, reward, is_over, truncated, info = one.step(action)
        assert_same(seen, other.last()[0])
        assert (reward, is_over, truncated, info) == (*other.last()[1:4], {"forfeit": False})
    assert reward < 0


@pytest.mark.parametrize(
    ("rules", "match", "cost"),
    [
        (gin.Rules(), False, 131),
        (gin.Rules(undercut_bonus=500), False, 600),
        (gin.Rules(spades_double=True), False, 262),
        (gin.Rules(), True, 1),
    ],
)
def test_an_illegal_action_forfeits_and_costs_at_least_the_worst_loss(rules, match, cost):
    hands = ("KQc KJd QJh KTs Tc Th", "A23456789c Ad")
    start = gin.deal(hands=hands, upcard="2s", dealer=1, rules=rules)
    env = gin.gym_env(match=match, start=start)
    env.reset()
    seen, *rest = env.step(105)
    assert rest == [
        -cost,
        True,
        False,
        {"forfeit": True, "reason": 'Action 105, "draw", was not legal.'},
    ]
    assert not (seen["action_mask"] | env.action_masks()).any()
    with pytest.raises(gin.GinError, match="reset"):
        env.step(106)
    env.reset()
    assert env.step(106)[1] >= -cost  # with 100 deadwood, against a hand that knocks at once


def test_what_is_no_action_at_all_is_refused_and_changes_nothing():
    env = gin.gym_env(start=gin.deal(dealer=1, seed=0))
    for unready in (env.action_masks, env.render, lambda: env.step(0)):
        with pytest.raises(gin.GinError, match="reset"):
            unready()
    env.reset()[0]["action_mask"][:] = 0  # what was handed out is the caller's own
    env.action_masks()[:] = False
    for action in (108, -1, "take", 104.0, None, np.array([104, 106])):
        with pytest.raises(gin.GinError, match="0 to 107"):
            env.step(action)
    assert env.step(np.array(104))[1:] == (0, False, False, {"forfeit": False})
    env.reset()
    assert not env.step(np.array([104]))[4]["forfeit"]  # as a model gives it for a batch of one
    with pytest.raises(gin.GinError, match="needs an opponent"):
        gin.gym_env(opponent=None)


@pytest.mark.parametrize("opponent", ["easy", at_random, Diarist()])
def test_a_copy_plays_on_alike(opponent):
    env = gin.gym_env(opponent=opponent, start=gin.deal(seed=2).view(1))
    env.reset(seed=0)
    twins = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for _ in range(6):
        first, *others = (one.step(one.action_masks().argmax())[0] for one in twins)
        for seen in others:
            assert_same(seen, first)


def test_gymnasiums_vector_environments_can_hold_it_with_one_bot_between_them():
    diarist, rules = Diarist(), gin.Rules(knock_limit=40)
    tables = gymnasium.vector.SyncVectorEnv([lambda: gin.gym_env(rules, opponent=diarist)] * 3)
    tables.reset(seed=0)
    endings = sum(tables.step(np.argmax(tables.call("action_masks"), 1))[2] for _ in range(20))
    assert endings.min() > 0
    assert len(diarist.hands) >= endings[0]
