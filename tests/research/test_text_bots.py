"""A language model's prompts, and what becomes of them. The replies here are scripted."""

import json
import pickle
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import gin_widget as gin
from gin_widget.engine.cards.card import DECK
from tests.research.test_replies import BOT, VIEWS
from tests.samples import (
    EACH_RULE_CHANGED,
    FIFTIETH,
    KNOCKER,
    drawn,
    finish_hand,
    played,
    random_round,
)
from tests.widgets.wire import Wire

SHORT = gin.Rules(target=15)
AWKWARD = ' {a} \\n "b" [Next record] <i>$x$ Expert: \ud83d\r\nRound 2\n'


def answer(prompt):
    """Plays from the prompt alone: it knocks if it can, and otherwise draws and throws high."""
    moves = re.findall(r"^- (.*?) \(", prompt.partition("legal moves:")[2], re.M)
    if moves[0].startswith("discard") and not moves[-1].startswith("discard"):
        return f"Move: {moves[-1]}"
    if moves[0].startswith("discard"):
        hand = gin.Hand(re.search(r"\d cards: (.*)\.", prompt)[1])
        return f"Move: {min(moves, key=lambda move: (hand - move[8:]).deadwood)}"
    return f"My secret plan.\nMove: {moves[-1]}"


class Client:
    """Like a service's client, it cannot be pickled, and it changes as it is used."""

    def __init__(self, model="small"):
        self.model, self._lock, self._sent = model, threading.Lock(), []

    def ask(self, prompt):
        self._sent.append((prompt, threading.get_ident()))
        return answer(prompt)


Client.__module__ = "tornado.fake"  # as if an installed library had it


def scripted(*replies, **options):
    prompts, waiting = [], iter(replies)
    return gin.text_bot(lambda p: prompts.append(p) or next(waiting), **options), prompts


@pytest.mark.parametrize("rules", [None, FIFTIETH, gin.Rules(eleven_card_deal=True)])
def test_a_prompt_names_every_card_that_its_seat_has_seen_and_no_other(rules):
    for position in (one for seed in range(3) for one in random_round(seed, rules)):
        if position.turn is not None:
            view = position.view(position.turn)
            named = set(re.findall(r"(?:10|[2-9JQKA])[♣♦♥♠]", BOT.prompt(view)))
            assert gin.Hand(named) == gin.Hand(DECK) - view.unseen


def test_each_rule_changes_what_the_prompt_says_of_the_rules():
    def stated(rules):
        position = gin.deal(rules=rules, seed=1)
        return BOT.prompt(position.view(position.turn)).split("\n\n")[1]

    assert len({*map(stated, [None, *EACH_RULE_CHANGED])}) == len(EACH_RULE_CHANGED) + 1


def test_a_prompt_gives_the_limit_and_the_score_from_its_own_seat():
    rules = gin.Rules.named("oklahoma", hollywood=True)
    view = gin.deal(upcard="4s", dealer=0, rules=rules, score=(5, 70), seed=1).view(1)
    for words in (
        "leaves 4 deadwood or less",
        "doubled. This one is.",
        "Game 3. Hand points: you 70, your opponent 5.",
        "Your opponent dealt, and turned up 4♠.",
        "Your next win would count in game 1.",
    ):
        assert words in BOT.prompt(view)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "If you only discard, the hand ends with no score."),
        ({"rules": FIFTIETH}, "If you only discard, your opponent may take it to knock."),
        ({"rules": FIFTIETH, "just_took": "4d"}, "4♦, so you cannot throw it. It was the last"),
    ],
)
def test_a_prompt_says_what_the_last_turn_allows(options, words):
    assert words in BOT.prompt(gin.situation(f"{KNOCKER} 4d", stock_size=2, **options))


def test_nothing_is_asked_when_one_move_is_legal_but_a_choice_of_layouts_is():
    bot, prompts = scripted(
        "knock Kc showing A23h, TJQKs", "knock Kc showing Ah 2h 3h, Ts Js Qs Ks"
    )
    both_passed = played(gin.deal(dealer=1, seed=1), "pass", "pass")
    no_layoff = played(drawn(KNOCKER, "4d", "Ac 3c 5c 7c 9c Jc Ad 3d 5d 7d"), "knock Kc")
    assert (bot(both_passed.view(0)), bot(no_layoff.view(1)), prompts) == ("draw", "done", [])
    hand = VIEWS["layouts"].hand
    last = gin.situation(hand, stock_size=2, rules=FIFTIETH, just_took="Ad")
    assert (len(last.legal_moves), bot(last)) == (1, "knock Kc showing Ah 2h 3h, Ts Js Qs Ks")


def test_a_bad_reply_is_asked_for_again_with_the_reason_and_then_given_up_on():
    bot, prompts = scripted("discard 5d", None, "Throw the ten of clubs")
    assert bot(VIEWS["discard"]) == "discard Tc"
    assert [prompt.removeprefix(prompts[0]).strip() for prompt in prompts[1:]] == [
        "Your last reply to this could not be played. 5♦ is not in your hand. You have 2 tries "
        "left.",
        "Your last reply to this could not be played. It was empty, or ended before it gave a "
        "move. This is your last try.",
    ]
    bot, prompts = scripted("knock Kd", "hmm", "discard Kd", retries=1, name="gpt-x 4.1")
    with pytest.raises(gin.ReplyError, match=r"^gpt-x 4.1 gave no .* in 2 tries.$") as raised:
        bot(VIEWS["discard"])
    assert [one.prompt for one in raised.value.exchanges] == prompts


def test_an_ask_that_returns_no_text_is_not_taken_for_a_weak_model():
    with pytest.raises(TypeError, match="text, not an object of type dict"):
        gin.text_bot(lambda prompt: {"text": "draw"})(VIEWS["draw"])
    result = gin.arena(gin.text_bot(lambda prompt: None), "easy", 1, on_error="forfeit")
    assert "ask returned None" in str(result)


async def later(prompt):
    return "draw"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"ask": "gpt"}, "ask must be a function"),
        ({"ask": later}, "async"),
        ({"ask": answer, "retries": -1}, "retries must be"),
        ({"ask": answer, "name": " "}, "name must be"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(gin.GinError, match=cause):
        gin.text_bot(**arguments)


@pytest.fixture(scope="module")
def record():
    def awkward(prompt):
        return answer(prompt) if "last reply" in prompt else AWKWARD

    return gin.arena(gin.text_bot(awkward), "easy", 1, rules=SHORT).records[0]


def test_a_record_keeps_every_prompt_and_reply_through_a_file(record, in_tmp):
    gin.save_all([record, record], "two.gin")
    for copy in (record, *gin.load_all("two.gin"), pickle.loads(pickle.dumps(record))):
        asked = [node for node in copy.mainline if node.exchanges]
        assert [one for node in asked for one in node.exchanges] == record.exchanges
        assert asked == [n for n in copy.mainline if n.seat == 0 and len(n.view.legal_moves) > 1]
        for node in asked:
            first, second = node.exchanges
            assert first == (0, BOT.prompt(node.view), AWKWARD, "", first.problem)
            assert (second.reply, second.move) == (answer(first.prompt), node.move)
            assert node.comment == ""
    text = record.dumps()
    assert (text.count("The rules:"), text.count('"gin 3"')) == (len(record.rounds), 1)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [("Reply: {take}", "needs a .Prompt"), ("Prompt:\ntake", "its text"), ("Prompt:", "its text")],
)
def test_a_broken_exchange_in_a_file_is_named(lines, cause):
    with pytest.raises(gin.GinError, match=cause):
        gin.loads(gin.Record(gin.deal(seed=1)).dumps() + lines)


def test_exchanges_stay_with_the_move_that_was_made(record):
    copy = gin.loads(record.dumps())
    node = next(node for node in copy.mainline if node.exchanges)
    other = node.add_variation(next(one for one in node.view.legal_moves if one != node.move))
    other.promote()
    assert (other.exchanges, len(node.exchanges)) == ((), 2)
    assert sorted(gin.loads(copy.dumps()).exchanges) == sorted(record.exchanges)


def test_no_page_study_or_printout_shows_a_prompt(record):
    shown = [record.to_html(), record.to_html(seat=None), json.dumps(Wire(gin.Study(record)).scene)]
    shown += [str(one._repr_mimebundle_()) for one in (record, *record.mainline[:3])]
    assert [re.findall("secret plan|You hold 1\\d cards", text) for text in shown] == [[]] * 7


def test_a_person_gets_the_prompts_of_a_hand_only_when_it_is_over():
    client, me = Client(), gin.bot()
    wire = Wire(table := gin.play(gin.text_bot(client.ask), seed=2))
    while table.your_turn:
        saved = [one.record for one in gin.saved_matches()]
        assert [one.exchanges for one in (table.record, *saved)] == [[]] * (1 + len(saved))
        assert "secret" not in json.dumps(wire.scene) + repr(table) + str(pickle.dumps(table.view))
        table.play(me(table.view))
    finished = [prompt for prompt, _ in client._sent]
    table.next_round()
    table.play(me(table.view))
    assert len(client._sent) > len(finished) > 3
    for kept in (table.record, gin.saved_matches()[0].record):
        assert [one.prompt for one in kept.exchanges] == finished


def test_a_match_that_is_resumed_after_another_was_played_keeps_its_prompts():
    wire = Wire(table := gin.play(gin.text_bot(answer), seed=2))
    table.play(gin.bot()(table.view))
    (earlier,) = gin.saved_matches()
    table.new_match()
    finish_hand(table)
    wire.command("resume", name=earlier.name)
    finish_hand(table)
    (resumed,) = (one for one in gin.saved_matches() if one.record == table.record)
    assert resumed.record.exchanges == table.record.exchanges != []


@pytest.mark.parametrize("threads", [0, 2])
def test_an_arena_asks_once_for_each_choice_with_a_client_that_cannot_be_copied(threads):
    client = Client()
    with ThreadPoolExecutor(2) as pool:
        options = {"executor": pool} if threads else {}
        result = gin.arena(gin.text_bot(client.ask), "easy", 3, rules=SHORT, **options)
    kept = [one.prompt for record in result.records for one in record.exchanges]
    assert sorted(kept) == sorted(prompt for prompt, _ in client._sent)
    assert {ident == threading.get_ident() for _, ident in client._sent} == {not threads}
    assert "not mirrored" in repr(result)


def test_workers_send_back_the_exchanges_of_a_bot_that_only_wraps_a_text_bot():
    bot = gin.text_bot(answer)
    here = gin.arena(bot, "easy", 2, rules=SHORT)
    with ThreadPoolExecutor(1) as pool:  # the duel is pickled, as for a process
        there = gin.arena(lambda view: bot(view), "easy", 2, rules=SHORT, executor=pool)
    there = pickle.loads(pickle.dumps(there))
    assert [one.exchanges for one in there.records] == [one.exchanges for one in here.records]
    assert here.records[1].exchanges[0].seat == 1


def league(ask, matches=2, **options):
    bots = {"model": gin.text_bot(ask, **options), "easy": "easy"}
    return gin.league(bots, matches, rules=SHORT, checkpoint="league.json", on_error="forfeit")


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_checkpoint_keeps_the_exchanges_and_is_never_paid_for_twice(in_tmp):
    client = Client()
    first = league(client.ask)
    calls, again = len(client._sent), league(client.ask)
    assert (len(client._sent), list(again.records)) == (calls, list(first.records))
    longer = league((new := Client()).ask, 3)
    assert len(new._sent) == len(longer.records[2].exchanges)
    assert gin.rating(longer.records, player="model").matches == 3
    with pytest.raises(gin.GinError, match="cannot tell if this is the same model") as raised:
        league((large := Client("large")).ask)
    claimed = league(large.ask, 3, version=re.search("version='(.*?)'", str(raised.value))[1])
    assert (large._sent, list(claimed.records)) == ([], list(longer.records))
    with pytest.warns(match="model has changed"):
        league(large.ask, version="2")
    assert large._sent
    assert list(league(Client().ask, 3).records) == list(longer.records)


def test_a_text_bot_plays_ten_matches_unless_more_are_asked_for():
    bots, options = (gin.text_bot(lambda _: "", retries=0), "easy"), {"on_error": "forfeit"}
    assert gin.arena(*bots, **options).matches == gin.league(bots, **options).matches == 10


def test_a_model_that_has_its_opponents_name_is_not_taken_for_it():
    result = gin.arena(gin.text_bot(lambda _: "", name="easy"), "easy", 1, on_error="forfeit")
    assert result.records[0].names == ("easy 1", "Easy 2")


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_wrong_key_is_plain_to_see_and_its_matches_are_played_again(in_tmp):
    def refused(prompt):
        raise PermissionError("401: bad key")

    with pytest.warns(match=r"model lost 2 .* not by its play. It raised PermissionError\('401"):
        table = league(refused, version="small")
    assert "Failed call: 2. It raised PermissionError('401: bad key')" in repr(table)
    assert "rating of model says nothing" in repr(table)
    assert "forfeited 2 of 2" in repr(gin.rating(table.records, player="model"))
    assert table.forfeited[0].exchanges[-1].problem == "The call was ended by PermissionError."
    assert league(answer, version="small").forfeits == {"easy": 0, "model": 0}


def test_the_replies_that_lost_a_match_are_in_its_record():
    def tires(prompt):
        return "Who can say?" if "stock has 27" in prompt else answer(prompt)

    result = gin.arena("easy", gin.text_bot(tires), 2, rules=SHORT, on_error="forfeit")
    with pytest.raises(
        gin.BotError, match=r"Model gave no clear .* asked 3 times.*record.exchanges"
    ) as raised:
        gin.arena("easy", gin.text_bot(tires), 2, rules=SHORT)
    record = gin.loads(result.forfeited[0].dumps())
    assert (result.forfeits, record.tags["Forfeit"]) == ((0, 2), "North: unclear reply")
    assert [one.reply == "Who can say?" for one in record.exchanges[-4:]] == [False, *[True] * 3]
    assert raised.value.record.exchanges == record.exchanges
