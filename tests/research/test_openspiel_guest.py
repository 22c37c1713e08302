"""OpenSpiel's bots at our tables."""

import random
from dataclasses import replace

import pytest

import gin_widget as gin
from gin_widget.records.formats import openspiel as spiel
from tests.samples import CLUB, before_the_last_discard, finish_hand, imported_or_skip, played

pyspiel = imported_or_skip("pyspiel")


def simple(game, player):
    return pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), player)


class Spy(pyspiel.Bot):
    """Notes all that it is shown, and takes the first of its wishes that is legal."""

    def __init__(self, *wishes):
        super().__init__()
        self.wishes, self.states, self.heard = wishes, [], []

    def restart(self):
        self.heard = []

    def inform_action(self, state, player, action):
        self.heard.append((player, action))

    def step(self, state):
        self.states.append(state)
        legal = state.legal_actions()
        return next((one for one in self.wishes if one in legal), legal[0])


def test_it_moves_here_as_it_does_in_openspiel():
    game, guest, kinds = pyspiel.load_game("gin_rummy"), gin.from_openspiel_bot(simple), set()
    for seed in range(4):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, [simple(game, 0), simple(game, 1)], seed)
        for node in gin.from_openspiel(state).mainline:
            if node.view.phase != "layoff":
                move = guest(node.view)
                assert (move.kind, move.card) == (node.move.kind, node.move.card)
                kinds.add(move.kind)
    assert kinds == {"pass", "take", "draw", "discard", "knock"}


def test_what_it_is_shown_does_not_depend_on_the_hidden_cards():
    shown = []
    for theirs, stock in (("A2345678c Kh", "Qs 9c"), ("A2345678d Kh", "Js 9c")):
        start = gin.deal(hands=("A23456789Th", theirs), upcard="Ks", stock=stock, dealer=0)
        view = played(start, "pass", "pass", "draw", "discard Kh", "draw").view(0)
        spy = Spy()
        gin.from_openspiel_bot(lambda game, player, spy=spy: spy)(view)
        (state,) = spy.states
        assert gin.Hand(spiel.CARDS[card] for card in state.hands()[1]) == view.hand
        shown.append((state.history(), spy.heard))
    assert shown[0] == shown[1]


def test_it_hears_each_action_but_its_own_once():
    spy = Spy(spiel.DRAW_ACTION, spiel.PASS_ACTION)
    guest, position = gin.from_openspiel_bot(lambda *_: spy), gin.deal(dealer=1, seed=1)
    while len(spy.states) < 6:
        position = position.play((guest, gin.bot())[position.turn](position.view(position.turn)))
    others = [(one.player, one.action) for one in spy.states[-1].full_history() if one.player]
    assert [player for player, _ in spy.heard] == [player for player, _ in others]
    assert [one for one in spy.heard if one[0] == 1] == [one for one in others if one[0] == 1]


@pytest.mark.parametrize(
    "rules", [CLUB, gin.Rules(oklahoma=True), gin.Rules(eleven_card_deal=True, knock_limit=30)]
)
def test_it_plays_a_mirrored_arena_under_other_rules(rules):
    rules = replace(rules, target=1)
    result = gin.arena(gin.from_openspiel_bot(simple), "random", 2, rules=rules, workers=1)
    assert result.names[0] == "simple"
    assert len({row["seed"] for row in result.rows()}) == 1
    assert result.win_rate > 0


def test_it_sits_in_a_league_at_a_table_and_in_an_environment():
    guest = gin.from_openspiel_bot(simple)
    table = gin.play(guest, seed=1, save=False)
    finish_hand(table)
    assert (table.error, table.phase) == (None, "over")
    league = gin.league([guest, "random"], 2, rules=gin.Rules(target=1), workers=1)
    assert league.rows()[0]["name"] == "simple"
    tables = gin.vector_env(2, opponent=guest)
    seen, won = tables.reset(seed=0)[0], 0
    while not won:
        seen, rewards, *_ = tables.step(seen["action_mask"].argmax(axis=1))
        won = rewards.sum()
    assert won < 0


def test_it_takes_the_fiftieth_card_and_knocks_or_passes_it():
    offered = position = before_the_last_discard("Ts").play("discard Ts")
    guest = gin.from_openspiel_bot(simple)
    for kind in ("take", "knock"):
        position = position.play(move := guest(position.view(1)))
        assert move.kind == kind
    assert move.melds  # its own, where Greedy would have left them to the engine
    assert gin.from_openspiel_bot(lambda *_: Spy(spiel.PASS_ACTION))(offered.view(1)) == "pass"


def test_greedy_moves_for_it_where_openspiels_game_parts_from_ours():
    view = gin.deal(upcard="As", dealer=1, seed=0).play("take").view(0)
    assert gin.from_openspiel_bot(lambda *_: Spy(0))(view) == gin.bot("greedy")(view)
    position, chance, spy = gin.deal(dealer=1, seed=0), random.Random(0), Spy()
    for turn in range(54):  # OpenSpiel ends a hand at the fiftieth take, whether in a row or not
        position = position.play("draw" if turn == 20 else "take")
        position = position.play(chance.choice(position.legal_moves[:9]))
    view = position.view(position.turn)
    assert gin.from_openspiel_bot(lambda *_: spy)(view) == gin.bot("greedy")(view)
    assert spy.states == []


def test_a_wrong_bot_is_named():
    view, made = gin.deal(dealer=1).view(0), pyspiel.make_uniform_random_bot(0, 0)
    cheat = Spy()
    cheat.step = lambda state: 7
    for call, cause in (
        (lambda: gin.arena(made, "easy"), "gin.from_openspiel_bot"),
        (lambda: gin.from_openspiel_bot(made), "Give a function"),
        (lambda: gin.from_openspiel_bot(lambda *_: None)(view), "must return a pyspiel.Bot"),
        (lambda: gin.from_openspiel_bot(lambda *_: cheat)(view), r"action 7, .* \[52, 54\]"),
    ):
        with pytest.raises(gin.GinError, match=cause):
            call()
