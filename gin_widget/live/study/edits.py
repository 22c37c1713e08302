"""The commands that change a study's record."""

from dataclasses import replace

from gin_widget.coaching.opponents import opposite
from gin_widget.coaching.verdict import judge_move
from gin_widget.engine.cards.card import Card
from gin_widget.engine.errors import GinError
from gin_widget.engine.text.cards import as_written
from gin_widget.library.match_notes import is_of_a_match, was_played
from gin_widget.live.commands import study as commands
from gin_widget.live.commands.board import BestLayoffs, Play, StudyCommand
from gin_widget.live.scenes.board import Remarks
from gin_widget.live.study import corrections, entry
from gin_widget.live.study.corrections import A_MATCH_STAYS, play_or_ask
from gin_widget.live.study.cursor import Cursor
from gin_widget.players.levels import bot
from gin_widget.players.protocol import best_layoffs
from gin_widget.records.invented import parted
from gin_widget.records.notation import read_play, read_result, result_text
from gin_widget.records.partial_position import SEATS
from gin_widget.records.reader_name import READER
from gin_widget.records.record import Record
from gin_widget.records.tags import ANNOTATOR, OWN_SEAT
from gin_widget.records.tree import Node

_PRAISE = {"best": "That is the best move.", "close": "That is close to the best."}


def edit(cursor: Cursor, command: StudyCommand) -> Remarks:
    """Changes the record. The caller makes it one edit, so a refusal partway changes nothing."""
    match command:
        case Play(move) if cursor.mending:
            return play_or_ask(cursor, [cursor.on_board.board.play(read_play(move))[1]], command)
        case commands.Enter(text) if cursor.mending:
            return play_or_ask(cursor, entry.plays_in(cursor.on_board.board, text.strip()), command)
        case Play(move, then_done=True):
            cursor.go_to(cursor.here.play(move).play("done"))
        case Play(move) if cursor.trying is not None:
            return Remarks(notice=_try(cursor, move))
        case Play(move):
            # Where the whole deal is known it was not typed in, so a slip is unlikely.
            if command.how is None and all(cursor.here.board.views):
                command = replace(command, how="variation")
            return play_or_ask(cursor, [cursor.here.board.play(read_play(move))[1]], command)
        case commands.ComputerPlays(to_the_end):
            other_seat = 1 - (cursor.here.board.public.turn or 0)
            return Remarks(notice=_let_computer_play(cursor, None if to_the_end else other_seat))
        case commands.CorrectDeal():
            return corrections.correct_deal(cursor, command)
        case commands.StartMending():
            return corrections.start_mending(cursor, command)
        case commands.Insert():
            return corrections.insert(cursor, command)
        case commands.Swap():
            return corrections.swap(cursor, command)
        case commands.DeleteHand():
            return _delete_hand(cursor)
        case BestLayoffs():
            for layoff in best_layoffs(cursor.here.board.mover):
                cursor.go_to(cursor.here.play(layoff))
        case commands.Enter(text):
            return _enter(cursor, text.strip(), command)
        case commands.EnterDeal(text, dealer):
            _deal(cursor, text, dealer)
        case commands.SetComment(number, text):
            point = cursor.numbered(number)
            point.comment = "\n".join(filter(None, (parted(point.comment)[0], text)))
        case commands.ToggleMark(number, mark):
            node = _move(cursor, number)
            node.mark = None if node.mark == mark else mark
        case commands.ToggleHighlight(number, card):
            point = cursor.numbered(number)
            point.highlights = {*point.highlights} ^ {Card(card)}
        case commands.Promote(number):
            _move(cursor, number).promote()
        case commands.DeleteMove(number):
            node = _move(cursor, number)
            if was_played(node, cursor.record):
                raise GinError(
                    "That move was played in the match, so it cannot be deleted. Only "
                    "variations can."
                )
            cursor.go_to(node.parent)
            node.delete()
        case commands.SetName(seat, text):
            _rename(cursor.record, seat, text.strip())
        case commands.SetAnnotator(text) if text.strip():
            cursor.record.tags[ANNOTATOR] = text.strip()
        case commands.SetAnnotator():
            cursor.record.tags.pop(ANNOTATOR, None)
        case _:
            raise NotImplementedError(command.action)
    return Remarks()


def _rename(record: Record, seat: int, name: str) -> None:
    """Rename a player. If it is the record's own author, the comments get the new name too."""
    old, tags, own_seat = record.names[seat], record.tags, record.own_seat
    is_own_name = old == READER or (seat == 0 and not record.rounds)
    tags[SEATS[seat]] = name or SEATS[seat]
    if name and tags.get(ANNOTATOR, old if is_own_name else None) == old:
        tags[ANNOTATOR] = name
    if record.own_seat != own_seat and old == READER:
        tags[OWN_SEAT] = SEATS[own_seat]


def _enter(cursor: Cursor, text: str, command: commands.Enter) -> Remarks:
    word, _, rest = text.replace(":", " ", 1).partition(" ")
    point = cursor.point
    if point and word.lower() == "result":
        line = None if rest.strip().lower() == "none" else read_result(rest, cursor.record.names)
        point.round.enter_result(line)
        cursor.go_to(point.round.end)
    elif point and word.lower() == "reveal":
        return _reveal(cursor, rest)
    elif point is None or (entry.wants_a_deal(point) and not entry.is_a_move(text)):
        _deal(cursor, text, None)
    elif point.board.public.turn is None and not entry.is_a_move(text):
        return _reveal(cursor, text)
    else:
        return play_or_ask(cursor, entry.plays_in(point.board, text), command)
    return Remarks()


def _reveal(cursor: Cursor, cards: str) -> Remarks:
    """Enters the cards that the other player was left holding, which ends their layoffs."""
    point = cursor.here
    told = None if point.round.worked_out else point.round.result
    if point.board.public.phase == "layoff" and point.board.mover is None:
        cursor.go_to(point := point.play("done"))
    if not isinstance(point, Node):
        raise GinError("Their cards can be entered only at the end of the hand.")
    point.reveal(cards)
    if told and (result := point.round.result) and result[:2] != told[:2]:
        names = [as_written(name) for name in cursor.record.names]
        now, before = result_text(result, names), result_text(told, names)
        return Remarks(notice=f"With those cards the result is {now}, not {before}.")
    return Remarks()


def _deal(cursor: Cursor, text: str, dealer: int | None) -> None:
    if is_of_a_match(cursor.record):
        raise GinError("This is a match from the table. Enter other hands in gin.Study().")
    cursor.go_to(entry.enter_deal(cursor.record, text, dealer))


def _delete_hand(cursor: Cursor) -> Remarks:
    if is_of_a_match(cursor.record):
        raise GinError(A_MATCH_STAYS)
    number = cursor.round_number
    cursor.here.round.delete()
    for nearest in cursor.record.rounds[:number][-1:]:
        cursor.go_to(nearest)
    return Remarks(notice=f"Hand {number} is deleted. Undo brings it back.")


def _move(cursor: Cursor, number: int) -> Node:
    node = cursor.numbered(number)
    if not isinstance(node, Node):
        raise GinError("Go to a move first. This cannot be done to the deal.")
    return node


def _try(cursor: Cursor, move: str) -> str | None:
    node = cursor.here.play(move)
    cursor.go_to(node)
    if cursor.trying != node.seat or node.view is None:
        return None
    notice = _let_computer_play(cursor, until_seat=node.seat) if node.board.mover else None
    opponent = opposite(cursor.record, node.seat).level
    if notice is None and (verdict := judge_move(node.view, node.move, opponent)):
        if verdict.strong_loss and not verdict.loss:
            return f"That is the best move against {opponent.title()}."
        return _PRAISE.get(verdict.grade, f"That loses {verdict.loss:.1f} points.")
    return notice


def _let_computer_play(cursor: Cursor, until_seat: int | None) -> str | None:
    if cursor.here.board.mover is None:
        raise GinError("Expert cannot move here. Go to a turn of a player whose cards are known.")
    while (view := cursor.here.board.mover) and view.seat != until_seat:
        move = bot("expert")(view)
        if move == "draw" and cursor.here.board.needs_card_drawn:
            return "Expert would draw, but the stock is not known."
        cursor.go_to(cursor.here.play(move))
    return None
