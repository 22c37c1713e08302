import random

import numpy as np
import pytest

import gin_widget as gin
from tests.research.test_bench import Diarist
from tests.samples import imported_or_skip

pyspiel = imported_or_skip("pyspiel")
evaluate_bots = imported_or_skip("open_spiel.python.algorithms.evaluate_bots").evaluate_bots


@pytest.mark.parametrize("parameters", ["", "oklahoma=True", "knock_card=3,gin_bonus=20"])
def test_it_plays_legally_and_well_inside_openspiels_loops(parameters):
    game, ours, won = pyspiel.load_game(f"gin_rummy({parameters})"), gin.openspiel_bot("expert"), 0
    for seed in range(12):
        seat = seed % 2
        other = pyspiel.make_uniform_random_bot(1 - seat, seed)
        bots, state = [ours, other][:: 1 - 2 * seat], game.new_initial_state()
        if seed < 6:
            won += pyspiel.evaluate_bots(state, bots, seed)[seat] > 0
        else:
            won += evaluate_bots(state, bots, np.random.RandomState(seed))[seat] > 0
    assert won >= 9


def test_one_bot_in_both_seats_makes_the_moves_and_scores_that_it_would_here():
    bot, endings = gin.openspiel_bot("standard"), set()
    for seed in range(25):
        state = pyspiel.load_game("gin_rummy").new_initial_state()
        returns = pyspiel.evaluate_bots(state, [bot, bot], seed)
        record = gin.from_openspiel(state)
        for node in (node for node in record.mainline if node.view.phase != "layoff"):
            assert gin.bot("standard")(node.view) == str(node.move).partition(" showing")[0]
        winner, points, _ = record.rounds[0].result
        assert returns[winner] == points or "tie" in record.tags["Differences"]
        endings |= {node.move.kind for node in record.mainline}
    assert {"knock", "layoff"} <= endings


def test_at_the_wall_it_takes_the_upcard_only_to_knock():
    def never_knocks(view):
        return next(one for one in reversed(view.legal_moves) if one.kind not in ("knock", "take"))

    def knocks_last(view):
        move = gin.bot("greedy")(view)
        is_early = move.kind == "knock" and (view.stock_size > 2 or not view.just_taken)
        return f"discard {move.card}" if is_early else move

    at_the_wall = set()
    for seed in range(10):
        state, deck = pyspiel.load_game("gin_rummy").new_initial_state(), random.Random(seed)
        bots = [gin.openspiel_bot(one) for one in (never_knocks, knocks_last)][:: 1 - seed % 2 * 2]
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(deck.choice(state.legal_actions()))
                continue
            action = bots[state.current_player()].step(state)
            if state.current_phase() == pyspiel.gin_rummy.Phase.WALL:
                at_the_wall.add(state.action_to_string(action).split()[-1])
            state.apply_action_with_legality_check(action)
    assert at_the_wall == {"Knock", "Pass"}


def test_another_game_and_an_illegal_move_are_refused():
    with pytest.raises(gin.GinError, match="a game of tic_tac_toe"):
        gin.openspiel_bot().step(pyspiel.load_game("tic_tac_toe").new_initial_state())
    bots = [gin.openspiel_bot(lambda _: "draw")] * 2
    with pytest.raises(gin.GinError, match="illegal move"):
        pyspiel.evaluate_bots(pyspiel.load_game("gin_rummy").new_initial_state(), bots, 0)


def test_asked_about_earlier_states_it_gives_its_own_moves():
    state, chance, states = pyspiel.load_game("gin_rummy").new_initial_state(), random.Random(0), []
    while len(states) < 8:
        states += [] if state.is_chance_node() else [state.clone()]
        state.apply_action(chance.choice(state.legal_actions()))
    one = gin.openspiel_bot("greedy")
    assert [*map(one.step, states[::-1])] == [
        gin.openspiel_bot("greedy").step(s) for s in states[::-1]
    ]


def stepped(state, bot, chance):
    action = chance.choice(state.legal_actions()) if state.is_chance_node() else bot.step(state)
    state.apply_action_with_legality_check(action)


def new_game():
    return pyspiel.load_game("gin_rummy").new_initial_state()


def knocks_with_most_deadwood(view):
    knocks = [move for move in view.legal_moves if move.kind == "knock"]
    worst = max(knocks, key=lambda move: (view.hand - move.card).deadwood, default=None)
    return worst or gin.bot("greedy")(view)


def test_games_side_by_side_go_as_they_do_alone_through_restarts_and_clones():
    alone = [new_game() for _ in range(8)]
    for seed, state in enumerate(alone):
        bot, chance = gin.openspiel_bot(knocks_with_most_deadwood), random.Random(seed // 2)
        while not state.is_terminal():
            stepped(state, bot, chance)
    games = [(new_game(), random.Random(seed // 2)) for seed in range(8)]
    while playing := [game for game in games if not game[0].is_terminal()]:
        for state, chance in playing:
            bot.restart_at(state)
            stepped(state, bot, chance)
        bot = bot.clone()
    assert [state.history() for state, _ in games] == [state.history() for state in alone]


def test_it_plays_on_from_any_state_even_partway_through_a_knock():
    for seed in range(6):
        state, chance = new_game(), random.Random(seed)
        while not state.is_terminal():
            stepped(state, gin.openspiel_bot("greedy"), chance)
        assert gin.from_openspiel(state).rounds[0].result


def test_a_resampled_state_is_played_for_its_own_seat_and_refused_for_the_other():
    bot, state, chance = gin.openspiel_bot("greedy"), new_game(), random.Random(0)
    while len(state.history()) < 30 or state.is_chance_node():
        stepped(state, bot, chance)
    seat, sampler = state.current_player(), pyspiel.UniformProbabilitySampler(0, 0.0, 1.0)
    assert bot.step(state.resample_from_infostate(seat, sampler)) == bot.step(state)
    with pytest.raises(gin.GinError, match="resampled"):
        bot.step(state.resample_from_infostate(1 - seat, sampler))


@pytest.mark.parametrize("seat", [0, 1])
def test_a_bot_with_a_memory_hears_each_hand_end_and_its_clone_has_its_own_memory(seat):
    diarist = Diarist()
    ours = gin.openspiel_bot(diarist)
    bots = [ours, gin.openspiel_bot("standard")][:: 1 - 2 * seat]
    for seed in range(6):
        returns = pyspiel.evaluate_bots(new_game(), bots, seed)
        view = diarist.hands[seed]
        assert (view.seat, view.outcome.winner == seat) == (seat, returns[seat] > 0)
    bots[seat] = ours.clone()
    evaluate_bots(new_game(), bots, np.random.RandomState(0))
    assert ours.is_clonable()
    assert len(diarist.hands) == 6
