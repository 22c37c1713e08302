import pickle
import random
from functools import partial

import numpy as np
import pytest
from gymnasium.wrappers.vector import DictInfoToList, FilterObservation, RecordEpisodeStatistics

import gin_widget as gin
from gin_widget.engine.play.position import first_position
from gin_widget.players import episodes
from gin_widget.simulator import jit
from gin_widget.simulator.observations import move_of_action
from tests.samples import CLUB, EACH_RULE_CHANGED, imported_or_skip

checks = imported_or_skip("pettingzoo.test")
NAMED = [gin.Rules.named(name) for name in ("classic", "oklahoma", "hollywood", "straight")]
# PettingZoo says these of every environment with an action mask but its own.
quietly = pytest.mark.filterwarnings(
    "error",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably",
    "ignore:Action mask numpy array is all zeros",
)


@quietly
@pytest.mark.parametrize("rules", NAMED)
@pytest.mark.parametrize("match", [False, True])
@pytest.mark.parametrize("opponent", [None, "greedy"])
def test_pettingzoos_own_tests_pass(rules, match, opponent):
    checks.api_test(gin.env(rules, match=match, opponent=opponent), num_cycles=150)
    checks.seed_test(lambda: gin.env(rules, match=match, opponent=opponent), num_cycles=100)


def assert_same(seen, expected):
    assert seen.keys() == expected.keys()
    for part in seen:
        assert (seen[part].dtype, seen[part].tolist()) == (
            expected[part].dtype,
            expected[part].tolist(),
        )


def assert_shows(env, position):
    for agent, view in zip(env.possible_agents, position.views, strict=False):
        assert_same(env.observe(agent), gin.observe(view))


def dealt_as(env, scoreboard, sheet):
    """The engine's position for the cards that the environment has just dealt."""
    return gin.Match(start=first_position(env._episodes.rounds.deal_at(0), scoreboard, sheet))


@pytest.mark.parametrize(("seed", "rules"), list(enumerate([*NAMED, *EACH_RULE_CHANGED, CLUB])))
@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.slow
def test_it_shows_what_a_view_shows_and_pays_what_the_engine_pays(seed, rules, whole):
    """A view holds no hidden card, so neither does an observation that equals one made from it."""
    env, chance = gin.env(rules, match=whole), random.Random(seed)
    env.reset(seed=seed)
    start = gin.deal(rules=rules).brought_forward
    match = dealt_as(env, start, ())
    while not env.terminations["player_0"]:
        if match.position.outcome:
            dealer = match.next_round().position.dealer
            match = dealt_as(env, start, match.sheet)
            assert match.position.dealer == dealer
        view = match.position.view(match.position.turn)
        assert env.agent_selection == f"player_{view.seat}"
        assert_shows(env, match.position)
        legal = [env.action_names[at] for at in np.flatnonzero(env.last()[0]["action_mask"])]
        assert set(legal) == set(view.legal_moves)
        move = chance.choice(legal) if chance.random() < 0.1 else gin.bot("greedy")(view)
        env.step(action := env.action_names.index(move))
        match = match.play(move_of_action(view, action))
        while match.position.phase == "layoff":
            match = match.play(gin.bot()(match.position.view(match.position.turn)))
    assert_shows(env, match.position)
    outcome = match.position.outcome
    winner, size = (match.result.winner, 1) if whole else (outcome.winner, outcome.points)
    assert list(env.rewards.values()) == {0: [size, -size], 1: [-size, size], None: [0, 0]}[winner]


def any_legal(masks, rng):
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=-1)


@pytest.mark.parametrize("opponent", [None, "expert", "easy", "random", 1200, gin.bot("easy")])
@pytest.mark.parametrize("match", [False, True])
def test_one_table_in_step_is_the_same_as_the_environment(opponent, match):
    rules, rng = gin.Rules(knock_limit=40, target=30), np.random.default_rng(0)
    one = gin.env(rules, match=match, opponent=opponent)
    many = gin.vector_env(1, rules, match=match, opponent=opponent)
    one.reset(seed=5)
    seen, info = many.reset(seed=5)
    rewarded = 0
    while rewarded < 3:
        mover = one.agent_selection
        assert mover == f"player_{info['seat'][0]}"
        assert many.observation_space.contains(seen)
        assert all(np.array_equal(seen[part][0], one.observe(mover)[part]) for part in seen)
        actions = any_legal(seen["action_mask"], rng)
        one.step(actions[0])
        seen, rewards, ended, _, info = many.step(actions)
        assert (rewards[0], ended[0]) == (one.rewards[mover], one.terminations[mover])
        rewarded += bool(rewards[0])
        if ended[0]:
            one.reset()


def test_the_opponents_are_as_strong_as_their_names():
    def points(opponent):
        tables, rng = gin.vector_env(60, opponent=opponent), np.random.default_rng(0)
        seen, rewards = tables.reset(seed=0)[0], []
        for _ in range(40):
            seen, paid, ended, _, _ = tables.step(any_legal(seen["action_mask"], rng))
            rewards += list(paid[ended])
        return np.mean(rewards or [0])

    assert points("expert") < -40 < -5 < points("random")
    assert points("expert") < points(1000) < -30


def test_the_observations_are_the_same_uncompiled(monkeypatch):
    def play():
        tables, rng = gin.vector_env(3, gin.Rules(knock_limit=50)), np.random.default_rng(0)
        seen, found = tables.reset(seed=0)[0], []
        for _ in range(40):
            seen, rewards, *_ = tables.step(any_legal(seen["action_mask"], rng))
            found.append(np.hstack([*seen.values(), rewards[:, None]]))
        return found

    compiled = play()
    monkeypatch.setenv("GIN_WIDGET_NO_NUMBA", "1")
    monkeypatch.setattr(jit, "_current", jit.PLAIN)
    assert np.array_equal(play(), compiled)


def test_a_match_in_which_nobody_knocks_is_cut_short(monkeypatch):
    monkeypatch.setattr(episodes, "MOST_VOIDS_IN_A_ROW", 3)
    env = gin.env(match=True)
    env.reset(seed=0)
    while not env.truncations["player_0"]:
        env.step(env.last()[0]["action_mask"].argmax())
    assert env.last(observe=False)[1:4] == (0, False, True)


def test_a_wrong_action_is_named_and_changes_nothing():
    env, tables = gin.env(), gin.vector_env(2)
    for unready in (env, tables):
        with pytest.raises(gin.GinError, match="reset"):
            unready.step([0, 0])
    with pytest.raises(gin.GinError, match="reset"):
        env.agent_iter()
    env.reset(seed=0)
    before = env.render()
    wrong = {
        0: '"discard Ac", is not legal',
        108: "0 to 107",
        -1: "0 to 107",
        "take": "a whole number",
    }
    for action, cause in wrong.items():
        with pytest.raises(gin.GinError, match=cause):
            env.step(action)
    assert env.render() == before
    assert len(before.splitlines()[1].split()) == 1 + 10
    _, info = tables.reset(seed=0)
    for actions, cause in (
        ([106, 105], "draw.*table 1"),
        ([106], "each of the 2"),
        ([1.0, 1], "float"),
    ):
        with pytest.raises(gin.GinError, match=cause):
            tables.step(actions)
    assert (tables.step([106, 106])[4]["seat"] != info["seat"]).all()
    with pytest.raises(gin.GinError, match='no level "exprt"'):
        gin.env(opponent="exprt")


def test_a_policy_becomes_a_bot():
    names = gin.env().action_names

    def high_cards_first(seen):
        return [
            0.5 if " " not in name else 20 * ("knock" in name) + at % 13
            for at, name in enumerate(names)
        ]

    view = gin.situation("A23c 456d 789h 2s Kd", score=(50, 0))
    assert gin.policy_bot(high_cards_first)(view) == "knock Kd"
    assert gin.arena(gin.policy_bot(high_cards_first), "easy", 2).names[0] == "high_cards_first"
    at, scores = gin.env().feature_names.index("game 1: my score"), []
    for match in (False, True):
        gin.policy_bot(lambda seen: scores.append(seen["observation"][at]) or 0, match=match)(view)
    assert scores == [0, 0.5]
    for answer, cause in (
        (104, '104, "take", .*action_mask is 0'),
        (108, "from 0 to 107, not 108"),
        ("take", 'This one gave "take"'),
        (None, "This one gave None"),
        ((np.array(3), None), r"This one gave \(array\(3\), None\)"),
        ([0.5] * 52, "This one gave 52 numbers"),
        ([np.nan] * 108, "NaN"),
    ):
        with pytest.raises(gin.GinError, match=cause):
            gin.policy_bot(lambda _, answer=answer: answer)(view)
    with pytest.raises(gin.BotError, match=r"use gin\.policy_bot"):
        gin.arena(lambda view: gin.observe(view)["action_mask"].argmax(), "easy", 2, workers=1)


def test_gymnasiums_observation_wrappers_and_partial_resets_work():
    tables = gin.vector_env(4, gin.Rules(knock_limit=100), opponent="random", same_step=False)
    masks = FilterObservation(tables, ["action_mask"])
    seen, were_over, endings = masks.reset(seed=0)[0], np.zeros(4, bool), 0
    for _ in range(12):
        seen, rewards, ended, _, _ = masks.step(
            any_legal(seen["action_mask"], np.random.default_rng(0))
        )
        assert seen["action_mask"].any(axis=1).tolist() == (~ended).tolist()
        assert not (ended & were_over).any()
        assert not rewards[~ended].any()
        were_over, endings = ended, endings + ended.sum()
    assert endings > 4
    before = tables.reset()[0]["observation"]
    after = tables.reset(options={"reset_mask": np.arange(4) == 2})[0]["observation"]
    assert (before != after).any(axis=1).tolist() == [False, False, True, False]


@pytest.mark.parametrize("opponent", [None, "greedy"])
def test_the_final_observation_is_what_the_next_step_mode_shows(opponent):
    rules, rng = gin.Rules(knock_limit=60), np.random.default_rng(0)
    same = DictInfoToList(RecordEpisodeStatistics(gin.vector_env(5, rules, opponent=opponent)))
    later = gin.vector_env(5, rules, opponent=opponent, same_step=False)
    for seed in range(4):
        seen, ended, steps = same.reset(seed=seed)[0], np.zeros(5, bool), 0
        later.reset(seed=seed)
        while not ended.any():
            actions, steps = any_legal(seen["action_mask"], rng), steps + 1
            seen, rewards, ended, _, infos = same.step(actions)
            last, *_, movers = later.step(actions)
        assert ["final_obs" in info for info in infos] == ended.tolist()
        for table in np.flatnonzero(ended):
            info = infos[table]
            assert info["final_obs"] in later.single_observation_space
            assert all(np.array_equal(info["final_obs"][part], last[part][table]) for part in last)
            assert info["final_info"] == {"seat": movers["seat"][table]}
            assert (info["episode"]["r"], info["episode"]["l"]) == (rewards[table], steps)


def test_the_deals_come_from_gymnasiums_own_generator():
    tables = gin.vector_env(3)
    seeded = tables.reset(seed=5)[0]["observation"]
    assert tables.np_random_seed == 5
    assert not np.array_equal(tables.reset()[0]["observation"], seeded)
    tables.np_random = np.random.default_rng(5)
    assert np.array_equal(tables.reset()[0]["observation"], seeded)


def test_a_copy_of_an_environment_plays_on_alike():
    one, many = gin.env(opponent="random"), gin.vector_env(2, opponent="random")
    one.reset(seed=0)
    actions = many.reset(seed=0)[0]["action_mask"].argmax(axis=1)
    twin, twins = pickle.loads(pickle.dumps((one, many)))
    for env in (one, twin):
        env.step(env.last()[0]["action_mask"].argmax())
    assert one.render() == twin.render()
    assert np.array_equal(*(env.step(actions)[0]["observation"] for env in (many, twins)))


@quietly
def test_the_state_has_both_observations_and_the_stock_in_order():
    position = gin.deal(seed=1).play("pass").play("pass").play("draw")
    env = gin.env(start=position)
    env.reset()
    state = env.state()
    assert state[:874].tolist() == [
        x for v in position.views for x in gin.observe(v)["observation"]
    ]
    named = {name: value for name, value in zip(env.state_names, state, strict=True) if value}
    stock = sorted((name for name in named if name.startswith("stock: ")), key=named.get)
    assert stock[::-1] == [f"stock: {card}" for card in position.stock]
    assert named[stock[-1]] == 1
    # PettingZoo's test ignores the mask, so its own card games pass it in this wrapper too.
    wrappers, tests = (
        imported_or_skip(f"pettingzoo.{one}") for one in ("utils", "test.state_test")
    )
    for env in (gin.env(), gin.env(match=True, opponent=gin.bot("easy"))):
        tests.test_state_space(env)
        tests.test_state(wrappers.TerminateIllegalWrapper(env, -1), 10)


def test_pettingzoos_wrappers_work():
    wrappers = imported_or_skip("pettingzoo.utils.wrappers")
    env = wrappers.TerminateIllegalWrapper(gin.env(), illegal_reward=-1)
    env = wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))
    env.reset(seed=0)
    mover, rewards = env.agent_selection, {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, truncated, _ = env.last()
        env.step(None if terminated or truncated else 0)
    assert (rewards.pop(mover), [*rewards.values()]) == (-1, [0])
    checks.render_test(lambda render_mode=None: gin.env(render_mode=render_mode))


class Tensor:
    """Behaves as PyTorch's: NumPy cannot read one that needs a gradient, or a foreign one."""

    def __init__(self, values, needs_gradient=False, is_foreign=False):
        self.values, self.needs_gradient, self.is_foreign = values, needs_gradient, is_foreign

    def detach(self):
        return Tensor(self.values, False, self.is_foreign)

    def tolist(self):
        return np.asarray(self.values).tolist()

    def __array__(self, dtype=None, copy=None):
        if self.is_foreign:
            raise TypeError("it is on another device, or of another dtype")
        if self.needs_gradient:
            raise RuntimeError("it requires grad")
        return np.asarray(self.values, dtype)


@pytest.mark.parametrize("needs_gradient", [False, True])
@pytest.mark.parametrize("is_foreign", [False, True])
def test_a_policys_tensor_is_played(needs_gradient, is_foreign):
    view, scores = gin.deal(dealer=1, seed=7).view(0), np.arange(108, dtype=np.float16)
    tensor = partial(Tensor, needs_gradient=needs_gradient, is_foreign=is_foreign)
    for answer in (*map(tensor, (scores, [scores], 106, [[106]])), [*map(tensor, scores)]):
        assert gin.policy_bot(lambda _, answer=answer: answer)(view) == "pass"
    with pytest.raises(gin.GinError, match="tuple with parts of different shapes"):
        gin.policy_bot(lambda _: (tensor(scores), tensor(0.5)))(view)
