"""The study, the review, saved matches and high scores."""

import pytest
from playwright.sync_api import expect

from gin_widget.engine.text.cards import in_symbols
from tests.browser.screen import CORNER, NEW_HOME, ByMouse, Screen, restart_kernel

MATCH = "finished_match(gin.Match(seed=2), [gin.bot('easy'), gin.bot()])"
SHORT = "gin.Record(played(on_offer(), 'pass', 'pass', 'draw', 'discard Kc'))"


@pytest.fixture
def study(notebook):
    return lambda code: Screen.after_running(
        notebook, f"{NEW_HOME}\nstudy = gin.Study({code})\nstudy"
    )


def step(screen, action):
    screen.changing(action)
    screen.in_step("study")


def test_stepping_by_button_key_and_click_from_any_seat(study):
    screen = study(f"gin.Record({MATCH})")
    step(screen, lambda: screen.press("Step forward"))
    step(screen, lambda: screen.keys("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"))
    assert screen.python("study.node is study.record.mainline[2]") == "True"
    step(screen, lambda: screen.root.get_by_label("Hand", exact=True).select_option("2"))
    step(screen, lambda: screen.part("move").nth(7).click())
    assert screen.python("study.node is study.record.rounds[1].mainline[7]") == "True"
    assert set(screen.cards("opponent")) == {None}
    south = set(screen.cards())
    step(screen, lambda: screen.root.get_by_label("Seen from").select_option("1"))
    assert south.isdisjoint(screen.cards())
    step(screen, lambda: screen.root.get_by_label("Seen from").select_option("both"))
    assert set(screen.cards("opponent")) == south
    step(screen, lambda: screen.press("Expert"))
    screen.photograph("study-expert")
    screen.press("Steps")
    expect(screen.part("step-title")).to_have_text("Your hand")


def test_annotating_and_varying_change_the_record_and_text_stays_text(study):
    screen, remark = study(SHORT), "As <b>dd</b> & 7h?"
    screen.notebook.python("study.record.tags['South'] = 'Ad <i>'")
    expect(screen.part("prompt")).to_have_text("Ad <i> to take or pass.")
    step(screen, lambda: screen.press("Take"))
    screen.root.get_by_label("Comment").press_sequentially(remark)
    screen.press("Mark as good", "Highlight")
    screen.card("7h").click(position=CORNER)
    expect(screen.card("7h")).to_have_attribute("data-starred", "true")
    expect(screen.part("moves").locator(".gin-person-note")).to_have_text(
        "Note: As <b>dd</b> & 7♥?"
    )
    assert (
        screen.python("(n := study.node).move, n.mark, n.highlights, n.comment")
        == f"take ! 7h {remark}"
    )
    screen.photograph("study-annotated")
    step(screen, lambda: screen.press("Edit", "Let Expert play"))
    expect(screen.part("result")).to_be_visible()
    step(screen, lambda: screen.press("Edit", "Promote"))
    assert screen.python("study.record.mainline[0].move") == "take"
    step(screen, lambda: screen.press("Undo"))
    assert screen.python("study.record.mainline[0].move") == "pass"
    screen.press("File")
    screen.field("File name").fill("my notes")
    screen.press("Save")
    expect(screen.button("my notes.gin")).to_be_visible()
    assert screen.python("gin.load('my notes.gin') == study.record") == "True"


def test_experts_note_is_shown_in_full_apart_from_the_comment(study):
    screen = study(f"gin.Record({MATCH})")
    screen.notebook.python(
        "review = gin.review(study.record); review.annotate()\n"
        "study.node = review.mistakes[0].node; study.node.comment = 'I was hoping for gin.'"
    )
    note = screen.root.locator(".gin-turn:has([aria-current]) .gin-expert-note").last
    expect(screen.root.get_by_label("Comment")).to_have_value("I was hoping for gin.")
    expect(note).to_have_text(f"Expert: {in_symbols(screen.python('study.node.expert_note'))}")
    screen.photograph("study-expert-note")
    screen.notebook.python("study.node = study.record.rounds[0]")
    expect(note).to_be_hidden()


def test_a_hand_from_a_real_table_is_entered_by_clicks_and_keys(study):
    screen = study("")
    box = screen.root.get_by_label("Cards or a move")

    def pick(card):
        screen.root.locator(f'[data-pick="{card}"]').click()

    box.fill("78h 2cds Kc Qd 4s")
    for card in ("5c", "Ad", "9h"):
        pick(card)
    screen.photograph("study-entry")
    step(screen, lambda: screen.press("They dealt"))
    for card in ("9h", "Kc", "Jc"):
        step(screen, lambda card=card: pick(card))
    box.fill("Th Qs")
    box.press("Enter")
    expect(screen.part("note")).to_have_text("Q♠ is not in South's hand.")
    expect(box).to_have_value("Th Qs")
    box.fill("Th Qd")
    step(screen, lambda: box.press("Enter"))
    moves = "take, discard Kc, draw, discard Jc, draw, discard Qd"
    assert screen.python("', '.join(str(node.move) for node in study.record.mainline)") == moves


def test_review_opens_on_the_spot_and_try_again_plays_from_the_worst_mistake(show):
    screen = show("gin.play(seed=3)")
    screen.notebook.python(
        "while table.phase != 'over': table.play(gin.bot('easy', 5)(table.view))"
    )
    screen.press("Review")
    expect(screen.part("graph")).to_be_visible()
    heading = screen.root.get_by_role("columnheader", name="Standard")
    assert heading.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")
    screen.press("Worst mistake")
    expect(screen.part("reasons")).to_contain_text("Hand 1: ")
    screen.photograph("review")
    screen.changing(lambda: screen.press("Try again"))
    ByMouse(screen).make(screen.python("gin.review(table.record).mistakes[0].best"))
    expect(screen.part("note")).to_have_text("That is the best move.")
    screen.press("Back to the table")
    expect(screen.button("Next hand")).to_be_visible()


def test_high_scores_list_earlier_matches_and_open_them(show, notebook):
    screen = show("gin.play('easy', rules=gin.Rules(target=10), seed=1)")
    notebook.python(
        "for level in ('easy', 'standard', 'easy'):\n"
        "    table.new_match(level)\n"
        "    while not table.match.result:\n"
        "        table.next_round() if table.phase == 'over' else table.play(gin.bot()(table.view))"
    )
    screen.in_step()
    screen.press("High scores")
    expect(screen.part("history").locator("ol").last.locator("li")).to_have_count(3)
    expect(screen.part("rating")).to_contain_text("rating:")
    screen.photograph("high-scores")
    screen.press("Study")
    expect(screen.part("move").first).to_be_visible()


def test_a_match_its_review_and_a_study_outlast_a_reload_and_a_kernel_restart(notebook):
    table = Screen.of(notebook, "finish_hand(gin.play('easy', seed=1))", fresh=False)
    table.changing(lambda: table.press("Review"))
    table.press("Moves")
    table.root.get_by_label("Comment").fill("Too late.")
    table.press("Back to the table", "Next hand")
    table.wait_for("offer|draw")
    while table.root.get_attribute("data-waiting-for") != "discard":
        ByMouse(table).make(table.python("gin.bot()(table.view)"))
    study = Screen.after_running(notebook, f"study = gin.Study({SHORT})\nstudy", cell=1)
    study.changing(lambda: study.root.get_by_label("Comment").fill("Keep this."))
    notebook.reload()
    expect(study.root.get_by_label("Comment")).to_have_value("Keep this.")
    table.wait_for("discard")
    ByMouse(table).make(table.python("gin.bot()(table.view)"))
    held = table.cards()

    restart_kernel(notebook)
    expect(table.part("banner")).to_contain_text("Run the cell again")
    table.photograph("kernel-restarted")
    notebook.run(1)
    expect(study.part("note")).to_contain_text("Your earlier work on this record is back")
    expect(study.root.get_by_label("Comment")).to_have_value("Keep this.")
    table = Screen.of(notebook, "gin.play()", fresh=False)
    table.photograph("resume")
    table.changing(lambda: table.press("Resume"))
    assert table.cards() == held
    table.press("High scores", "Study")
    expect(table.part("moves")).to_contain_text("Too late.")


def test_a_file_changed_elsewhere_is_kept_beside_mine_and_drafts_are_listed(study, notebook):
    notebook.python(f"{SHORT}.save('club.gin')")
    screen = study("'club.gin'")
    screen.changing(lambda: screen.root.get_by_label("Comment").fill("Mine."))
    notebook.python("print('{Theirs.}', file=open('club.gin', 'a'))")
    screen.press("File", "Save")
    expect(screen.part("callout")).to_contain_text("changed elsewhere")
    expect(screen.part("draft")).to_contain_text("club.gin, 20")
    screen.photograph("study-conflict")
    screen.press("Keep both")
    expect(screen.field("File name")).to_have_value("club 2.gin")
    expect(screen.part("draft")).to_have_count(0)
    screen.press("club.gin", "Moves")
    expect(screen.part("moves")).to_contain_text("Theirs.")
    expect(screen.root.get_by_label("Comment")).to_have_value("")
