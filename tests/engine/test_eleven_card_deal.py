"""The eleven-card deal, from the engine to the study."""

import json

import pytest

import gin_widget as gin
from gin_widget.cli.commands import main
from gin_widget.storage.settings import load_settings, store_options
from tests.samples import DEFENDER, KNOCKER, decisions, play_on, played, random_round
from tests.widgets.wire import Wire

ELEVEN = gin.Rules(eleven_card_deal=True)


def dealt(eleventh="4d", hand=KNOCKER):
    """Seat 0 has dealt, and seat 1 is to open."""
    return gin.deal(hands=(DEFENDER, f"{hand} {eleventh}"), rules=ELEVEN, seed=1)


def test_the_card_that_would_be_turned_up_goes_to_the_non_dealer():
    usual, position = gin.deal(seed=5), gin.deal(seed=5, rules=ELEVEN)
    dealer, view = position.dealer, position.view(position.turn)
    assert (position.turn, position.phase, position.stock) == (1 - dealer, "discard", usual.stock)
    assert position.hands[dealer] == usual.hands[dealer]
    assert view.hand == usual.hands[1 - dealer] + usual.deal.upcard
    assert (view.upcard, position.deal.upcard, view.stock_size) == (None, None, 31)
    assert {move.card for move in view.legal_moves if move.kind == "discard"} == {*view.hand}


def test_the_non_dealer_may_end_the_hand_at_once_or_play_goes_on_as_usual():
    assert played(dealt(), "knock Kc", "done").outcome.knocker == 1
    assert dealt("Th", "789h 2cdhs JQKs").play("big gin").outcome.kind == "big gin"
    assert dealt().play("discard 4d").legal_moves == ("take", "draw")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gin.Rules(eleven_card_deal=True, oklahoma=True), "eleven_card_deal.*oklahoma"),
        (lambda: gin.Rules.named("oklahoma", eleven_card_deal=True), "Oklahoma.*Spades double"),
        (lambda: gin.deal(rules=ELEVEN, upcard="7h"), "no first upcard"),
        (lambda: gin.deal(rules=ELEVEN, hands=(f"{KNOCKER} 4d", None), dealer=0), "Only the non"),
        (lambda: gin.deal(hands=(f"{KNOCKER} 4d", None)), "room for 10"),
        (
            lambda: gin.situation(KNOCKER, upcard="4d", first_offer=True, rules=ELEVEN),
            "no first upcard",
        ),
        (lambda: gin.situation(dealt().view(1), rules=gin.Rules()), "cannot be switched"),
        (lambda: gin.situation(dealt().view(1), dead="3h"), "Nothing has been drawn"),
    ],
)
def test_what_cannot_be_is_refused_by_name(call, cause):
    with pytest.raises(gin.GinError, match=cause):
        call()


def test_the_command_refuses_the_mix(capsys):
    assert main(["arena", "easy", "easy", "--rules", "oklahoma", "--eleven-card-deal"])
    assert "cannot be mixed with Oklahoma" in capsys.readouterr().err


def all_that_the_dealer_gets(position):
    view, table = position.view(0), gin.play(start=position, save=False)
    with pytest.raises(gin.GinError) as refusal:
        position.play("take" if position.turn else "discard Ad")
    texts = [repr(one) for one in (position, position.deal, view, gin.Match(start=position))]
    texts += [
        view.code,
        gin.Record(view).dumps(),
        str(refusal.value),
        str(view._repr_mimebundle_()),
    ]
    if position.turn == 0:
        texts += [json.dumps(Wire(table).scene["round"]), gin.analyse(view).reason]
    return view, texts


@pytest.mark.parametrize("moves", [[], ["discard Kc"]])
def test_the_dealer_is_told_nothing_of_the_eleventh_card(moves):
    first, second = (all_that_the_dealer_gets(played(dealt(card), *moves)) for card in ("Qd", "Th"))
    assert first == second


def test_records_and_codes_come_back_whole_and_have_the_new_version():
    for seed in range(6):
        *_, last = positions = list(random_round(seed, ELEVEN))
        for view in (one.view(seat) for one in (*positions[:3], last) for seat in (0, 1)):
            assert (view.code[:4], gin.situation(view.code)) == ("gin3", view)
        for record in map(gin.Record, (last, *last.views)):
            text = record.dumps()
            assert ('"gin 3"' in text, "Upcard" in text, gin.loads(text)) == (True, False, record)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Dealer: South", "Dealer: North", "South is dealt eleven cards as the non-dealer, not 10"),
        ("Stock:", "Upcard: 3h\nStock:", "no first upcard"),
        ('Oklahoma "no"', 'Oklahoma "yes"', "cannot be mixed with Oklahoma"),
        ('ElevenCardDeal "yes"', 'ElevenCardDeal "no"', "ten cards, not 11"),
    ],
)
def test_a_file_that_does_not_fit_the_deal_is_refused(old, new, cause):
    with pytest.raises(gin.GinError, match=cause):
        gin.loads(gin.Record(dealt()).dumps().replace(old, new))


def test_eleven_typed_cards_are_the_hand_as_dealt_unless_play_is_named():
    view = gin.situation(f"{KNOCKER} 4d", rules=ELEVEN)
    assert (view.stock_size, view.assumed[0]) == (31, "these are the eleven cards that were dealt")
    assert gin.situation(view.code) == view
    assert (gin.deal_from(view).moves, gin.deal_from(view).hands[0]) == ((), view.hand)
    assert gin.situation(f"{KNOCKER} 4d", discards="3h", rules=ELEVEN).stock_size == 30


def test_a_typed_position_or_a_what_if_can_be_played_on():
    views = []
    for view in decisions(2, rules=ELEVEN)[1:7]:
        given = {"upcard": view.upcard} if view.phase == "draw" else {"just_took": view.just_taken}
        given |= {"discards": view.dead, "opponent_took": view.opponent_known}
        views.append(gin.situation(view.hand, rules=ELEVEN, **given))
    views.append(gin.situation(decisions(2)[9], rules=ELEVEN))
    assert views[-1].code.startswith("gin3")
    for view in views:
        position = gin.deal_from(view, seed=1)
        again = position.view(view.seat)
        assert (again.hand, again.phase, again.upcard) == (view.hand, view.phase, view.upcard)
        assert (position.deal.upcard, position.moves[0].kind) == (None, "discard")


def test_options_go_between_this_deal_and_oklahoma():
    wire = Wire(table := gin.play(seed=1))
    oklahoma = {"oklahoma": True, "spades_double": True, "target": 150}
    assert wire.command("new match", level=None, rules={"eleven_card_deal": True}) is None
    assert "cannot be mixed" in wire.command("new match", level=None, rules=oklahoma)
    assert play_on(table, 3).match.rules == gin.saved_matches()[0].record.rules == ELEVEN
    oklahoma["eleven_card_deal"] = False
    assert wire.command("new match", level=None, rules=oklahoma) is None
    assert table.match.rules == load_settings().rules == gin.Rules.named("oklahoma")
    store_options(None, {"eleven_card_deal": True})  # as a table with other rules would
    assert load_settings().rules == gin.Rules(eleven_card_deal=True, target=150)


def test_a_hand_is_entered_and_corrected():
    wire = Wire(gin.Study(gin.Record(rules=ELEVEN)))
    record = wire.widget.record
    assert "and you dealt" in wire.command("deal", text=f"{KNOCKER} 4d", dealer=0)
    for text in (f"{KNOCKER} 4d", "Kc", "9d"):
        assert wire.command("enter", text=text) is None
    assert [str(node.move) for node in record.mainline] == ["discard Kc", "draw", "discard 9d"]
    correction = {"hands": [f"{KNOCKER} 3d", ""], "upcard": ""}
    assert "South is dealt ten cards" in wire.command("correct deal", dealer=0, **correction)
    assert wire.command("correct deal", dealer=1, **correction) is None
    assert ("3d" in record.rounds[0].deal.hands[0], len(record.mainline)) == (True, 3)
    for text in ("result void", DEFENDER):
        wire.command("enter", text=text)
    assert wire.command("deal", text=DEFENDER, dealer=0) is None
    for text in ("Kc", "3h"):  # their first discard, and my draw
        assert wire.command("enter", text=text) is None
    assert [str(node.move) for node in record.rounds[1].mainline] == ["discard Kc", "draw"]
    assert gin.loads(record.dumps()) == record


def test_turns_are_inserted_before_the_first_discard_and_swapped_with_it():
    record = gin.Record(played(dealt(), "discard Kc").view(1))
    first = record.mainline[0]
    record.rounds[0].insert("discard 4d", "draw", "discard 9c", "draw 3h")
    record.mainline[0].swap(first)
    assert [str(node.move) for node in record.mainline[::4]] == ["discard Kc", "discard 4d"]


def test_a_file_may_take_up_this_deal_part_way_through():
    text = (
        "Dealer: North\nResult: South 100\n\nRound 2\nRules: ElevenCardDeal yes\nScore: 0 0\n"
        f"Dealer: North\nSouth: {KNOCKER} 4d\ndiscard Kc\n"
    )
    record = gin.loads(text)
    assert (record.rounds[1].rules, gin.loads(record.dumps())) == (ELEVEN, record)
