import random
from collections import Counter

import pytest

import gin_widget as gin
from tests.samples import imported_or_skip

pyspiel = imported_or_skip("pyspiel")


def game_of(seed, **parameters):
    """Between simple bots and random ones."""
    chance, game = random.Random(seed), pyspiel.load_game("gin_rummy", parameters)
    bots = [pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), seat) for seat in (0, 1)]
    state, careless = game.new_initial_state(), chance.choice([(), (), (), (0,), (0, 1)])
    while not state.is_terminal():
        seat = state.current_player()
        by_chance = state.is_chance_node() or seat in careless
        state.apply_action(
            chance.choice(state.legal_actions()) if by_chance else bots[seat].step(state)
        )
    return game, state


@pytest.mark.parametrize("parameters", [{}, {"oklahoma": True, "gin_bonus": 20}])
@pytest.mark.slow
def test_games_score_the_same_or_say_what_differed(parameters):
    seen = Counter()
    for seed in range(100):
        game, state = game_of(seed, **parameters)
        record = gin.from_openspiel(state)
        assert record == gin.from_openspiel(pyspiel.serialize_game_and_state(game, state))
        assert gin.loads(record.dumps()) == record
        assert record.rounds[0].board.public.knock_limit == state.knock_card()
        difference, line = record.tags.get("Differences", ""), record.rounds[0].result
        seen.update(word for word in ("threw back", "a tie") if word in difference)
        if "scored the knock" in difference:
            assert f"{state.returns()[state.knocked().index(True)]:+.0f}." in difference
        elif not difference:
            assert state.returns()[line.winner or 0] == line.points
            seen["same"] += 1
    assert seen["same"] > 40
    assert seen["threw back"]


def state_after(south, north, upcard, *actions):
    utils = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    state = pyspiel.load_game("gin_rummy").new_initial_state()
    for action in (*gin.Hand(f"{south} {north} {upcard}"), *actions):
        cards = (
            []
            if isinstance(action, int)
            else [utils.card_int(str(card)) for card in gin.Hand(action)]
        )
        state.apply_action_with_legality_check(
            56 + utils.meld_to_int(cards) if len(cards) > 1 else cards[0] if cards else action
        )
    return state


def test_a_tie_is_an_undercut_here():
    knock = (52, 55, "Kc", "789h", "2cds", "JQKs", 54, 54, "456c", "9cds", "TJQd", 54)
    state = state_after("789h 2cds JQs Kc 4d", "456c 9cds TJQd 4s", "Ks", *knock)
    record = gin.from_openspiel(state)
    assert record.rounds[0].result == (1, 25, "undercut")
    assert (
        "scored the knock +0. It is -25 here, where a tie is an undercut"
        in record.mainline[-1].comment
    )


def test_a_knock_at_the_wall_is_noted():
    stock = [
        *gin.Hand(
            "Ac 3c 7c 8c Tc Jc Qc Ad 3d 5d 6d 7d 8d Kd Ah 2h 3h 4h 5h 6h Th Jh Qh Kh As 3s 6s 7s"
        )
    ]
    utils = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    state = state_after("456c 9cds TJQd 4s", "789h 2cds JQs Kc 4d", "5s", 54, 54)
    for card in [*stock, "Ks"]:
        for action in (53, utils.card_int(str(card)), utils.card_int(str(card))):
            state.apply_action_with_legality_check(action)
    state.apply_action_with_legality_check(55)
    record = gin.from_openspiel(state)
    assert record.rounds[0].result.kind == "void"
    assert "took the upcard to knock" in record.tags["Differences"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("tic_tac_toe", "not gin_rummy"),
        ("gin_rummy", "deal is not complete"),
        ("gin_rummy(hand_size=7)", "hand_size=7"),
    ],
)
def test_other_games_are_refused(name, cause):
    with pytest.raises(gin.GinError, match=cause):
        gin.from_openspiel(pyspiel.load_game(name).new_initial_state())


DEAL = [*map(str, range(21)), "54", "54"]


def test_a_resampled_state_is_refused():
    pyspiel = imported_or_skip("pyspiel")
    state = pyspiel.load_game("gin_rummy").new_initial_state()
    for action in [*range(0, 42, 2), 54, 54]:
        state.apply_action(action)
    state = state.resample_from_infostate(0, pyspiel.UniformProbabilitySampler(1, 0.0, 1.0))
    with pytest.raises(gin.GinError, match="resampling"):
        gin.from_openspiel(state)


@pytest.mark.parametrize(
    ("parameter", "cause"),
    [
        ("gin_bonus=-5", "gin_bonus must be"),
        ("knock_card=7.5", "knock_limit must be"),
        ("oklahoma=maybe", "oklahoma must be"),
        ("jokers=2", "jokers"),
    ],
)
def test_a_parameter_is_never_read_as_its_default(parameter, cause):
    with pytest.raises(gin.GinError, match=cause):
        gin.from_openspiel(f"[Game]\ngin_rummy({parameter})\n[State]\n{','.join(DEAL)}")


def test_a_state_that_lists_each_actions_player_is_read():
    history = ",".join(f"{-1 if at < 21 else at - 21}:{action}" for at, action in enumerate(DEAL))
    text = f"[Game]\ngin_rummy_proxy(gin_bonus=20)\n[State]\nhistory={history}\nmove_number=23\n"
    record = gin.from_openspiel(text)
    assert ([node.move for node in record.mainline], record.rules.gin_bonus) == (
        ["pass", "pass"],
        20,
    )
