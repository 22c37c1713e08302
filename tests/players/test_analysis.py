import re

import pytest

import gin_widget as gin
from gin_widget.players.expert import judgement
from gin_widget.simulator import jit
from tests.samples import DEFENDER, EVERY_MIX_OF_OPTIONS, KNOCKER, at_the_wall, decisions, drawn

CAN_KNOCK = "456c JQKh 2dhs 8d Kc"
CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")


def titles(view):
    return [step.title for step in gin.analyse(view).steps]


def knock_advantage(view):
    candidates = gin.analyse(view).candidates
    knock, wait = (
        max(c.value for c in candidates if c.move.kind == kind) for kind in ("knock", "discard")
    )
    return knock - wait


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(EVERY_MIX_OF_OPTIONS)))
def test_what_is_explained_is_what_is_played(seed, rules):
    for view in decisions(seed, rules=rules):
        analysis = gin.analyse(view)
        values = [candidate.value for candidate in analysis.candidates]
        assert analysis.best == gin.bot("expert")(view)
        assert values == sorted(values, reverse=True)
        assert set(view.legal_moves) <= {candidate.move for candidate in analysis.candidates}
        assert sum(analysis.beliefs.values()) == pytest.approx(10, abs=0.01)
        for candidate in analysis.candidates:
            parts = candidate.parts.values()
            assert sum(part.chance for part in parts) == pytest.approx(1, abs=1e-4)
            assert sum(part.points for part in parts) == pytest.approx(candidate.points, abs=1e-3)
        assert analysis.notes == []


def test_steps_with_no_bearing_are_left_out():
    everything = titles(gin.situation(CAN_KNOCK, upcard="3s", opponent_took="7d"))
    assert everything == [
        *("My hand", "What is known", "What they may hold", "What I can draw"),
        *("What each discard risks", "Knock or wait", "The choice"),
    ]
    assert titles(gin.deal(dealer=1, seed=1).view(0)) == [
        "My hand",
        "What is known",
        "What I can draw",
        "The choice",
    ]
    assert "What I can draw" not in titles(at_the_wall().view(0))
    assert titles(drawn(KNOCKER, "4d", DEFENDER).play("knock Kc").view(1)) == [
        "My hand",
        "The choice",
    ]


def test_every_step_draws_itself():
    analysis = gin.analyse(gin.situation(CAN_KNOCK, upcard="3s", opponent_took="7d"))
    for value in (analysis, *analysis.steps):
        html = value._repr_mimebundle_()["text/html"]
        assert "<img" in html
        assert not CARD.search(html.partition("<p>")[2])


def test_a_take_raises_its_neighbours_and_is_given_as_the_evidence():
    hand = "A23c 2h 4h 9s Js Kh Qc 5s"
    calm, warned = (
        gin.analyse(gin.situation(hand, upcard="Kd", opponent_took=took, stock_size=24))
        for took in ("", "7d")
    )
    assert (warned.beliefs["7d"], warned.beliefs["A♣"], warned.beliefs["Kd"]) == (1, 0, 0)
    assert warned.beliefs["8d"] > calm.beliefs["8d"] + 0.05
    assert warned.steps[2].facts[0].text.startswith("They took 7d, which raises")


def test_expert_avoids_the_card_that_they_want():
    hand = "A23c 456h 9d 9s 2s As 3h"
    assert gin.bot("expert")(gin.situation(hand, opponent_took="8d Td", knock_limit=0)).card != "9d"


def test_the_outs_are_the_live_cards_that_meld():
    view = gin.situation("78h 2cds Kc Qd 4s 5c Ad", upcard="Js", discards="6h")
    step = next(step for step in gin.analyse(view).steps if step.title == "What I can draw")
    assert step.data["outs"] == {"my melds": ["2h"], "7h 8h": ["9h"]}
    chances = gin.analyse(view).judgement.draw_chances()
    assert step.data["meld_chance"] == pytest.approx(chances["2h"] + chances["9h"], abs=1e-4)


def test_a_near_tie_is_called_one():
    assert (
        "near tie" in gin.analyse(gin.situation("A23c A23d 5h 6s 7c Kh Qs", knock_limit=0)).reason
    )


def test_a_knock_is_worth_more_early_and_when_it_wins_the_match():
    early, late = (
        knock_advantage(gin.situation("456c JQKh As 2d 3h 4s Kc", stock_size=n)) for n in (28, 8)
    )
    assert early > late + 3
    level, closing = (
        knock_advantage(gin.situation("456c JQKh 2dhs 3s Kc", stock_size=22, score=s))
        for s in ((0, 0), (97, 0))
    )
    assert closing > level


def test_layoffs_are_valued_exactly():
    view = drawn(KNOCKER, "4d", DEFENDER).play("knock Kc").view(1)
    points = {str(candidate.move): candidate.points for candidate in gin.analyse(view).candidates}
    assert points == {"layoff 6h 5h on 7h": -7, "layoff 6h on 7h": -7, "done": -18}
    assert [bar.caption for bar in gin.analyse(view).choice.figures[0].bars] == [
        "−7.0",
        "−7.0",
        "−18.0",
    ]


def test_unusual_rules_are_owned_up_to_and_still_counted():
    rules = gin.Rules(gin_bonus=90, knock_limit=35)
    analysis = gin.analyse(gin.situation("789Th 2cds TJQKs", rules=rules))
    assert (
        "outside Expert's training (a knock limit of 35 and bonuses worth 90" in analysis.notes[0]
    )
    assert analysis.best.kind == "knock"


def test_rollouts_repeat_and_give_intervals_around_the_judges_values():
    view = gin.situation(CAN_KNOCK, stock_size=27)
    judged = {candidate.move: candidate.value for candidate in gin.analyse(view).candidates}
    deep = gin.analyse(view, rollouts=60, seed=1)
    assert deep.rollouts == 60
    assert deep.rows() == gin.analyse(view, rollouts=60, seed=1).rows()
    for candidate in deep.candidates:
        low, high = candidate.interval
        assert low < candidate.value < high
        # The judge is rough on the moves that it would never make.
        if candidate.move in list(judged)[:3]:
            assert abs(candidate.value - judged[candidate.move]) < 1.5 * (high - low)


def test_an_interrupt_keeps_the_rollouts_so_far(monkeypatch):
    def interrupted(*arguments, play_out=judgement.play_out):
        yield next(play_out(*arguments))
        raise KeyboardInterrupt

    monkeypatch.setattr(judgement, "play_out", interrupted)
    analysis = gin.analyse(gin.situation(CAN_KNOCK, stock_size=4), rollouts=1000)
    assert (analysis.rollouts, bool(analysis.candidates[0].interval)) == (20, True)
    assert "interrupted after 20 of 1000" in analysis.notes[0]


def test_without_numba_rollouts_are_cut_down_and_say_so(monkeypatch):
    monkeypatch.setenv("GIN_WIDGET_NO_NUMBA", "1")
    monkeypatch.setattr(jit, "_current", jit.PLAIN)
    analysis = gin.analyse(gin.situation(CAN_KNOCK, stock_size=2), rollouts=1000)
    assert analysis.notes[0] == "Without Numba, the rollouts are cut to 20 deals and 3 moves."


def test_misuse_is_refused():
    position = gin.deal(dealer=1, seed=1)
    for call, cause in [
        (lambda: gin.analyse(position), "Give a view"),
        (lambda: gin.analyse(position.view(1)), "the other player's turn"),
        (lambda: gin.analyse(position.view(0), rollouts=1), "cannot give an interval"),
        (lambda: gin.why(position.view(0), print), "can give reasons"),
    ]:
        with pytest.raises(gin.GinError, match=cause):
            call()


def test_the_shares_of_a_gap_add_up_to_it():
    gaps = []
    for view in decisions(1, 2):
        analysis = gin.analyse(view)
        best, *others = analysis.candidates
        for other in others if analysis.judgement else ():
            if shares := analysis.judgement.shares_of_gap(best, other):
                gaps.append(best.value - other.value)
                assert sum(shares.values()) == pytest.approx(gaps[-1], abs=0.002)
    assert len(gaps) > 50
    assert max(gaps) > 5


def test_the_keys_of_parts_and_shares_are_their_released_text():
    analysis = gin.analyse(gin.situation(CAN_KNOCK, knock_limit=0))
    assert repr(list(analysis.candidates[0].parts)) == repr(
        [
            *("I knock and win", "I go gin", "I undercut"),
            *("they knock and win", "they go gin", "they undercut", "void"),
        ]
    )
    assert analysis.candidates[0].parts["I go gin"].chance > 0
    assert set(analysis.steps[-1].data["shares"]) == {
        "the turn",
        "the card given",
        "layoffs",
        "deadwood",
        "draws",
    }


def test_the_steps_keep_their_released_keys():
    analysis = gin.analyse(gin.situation(CAN_KNOCK, upcard="3s", opponent_took="7d"))
    released = {
        "My hand": "layout deadwood alternatives",
        "What is known": "mine dead upcard theirs unseen",
        "What they may hold": "chances without_takes without_refusals",
        "What I can draw": "kept outs meld_chance knock_chance",
        "What each discard risks": "risks",
        "Knock or wait": "knock wait expected_layoffs undercut_chance gin_chance",
        "The choice": "candidates gap near_tie shares",
    }
    missing = {
        step.title: {*released[step.title].split()} - step.data.keys() for step in analysis.steps
    }
    assert missing == {title: set() for title in released}
