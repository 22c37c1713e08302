"""A record as an annotated game, for reading where scripts do not run, and for print."""

from typing import Any

from gin_widget.coaching.review import BETTER, Decision, Findings
from gin_widget.display.deck_map import draw_map
from gin_widget.display.felt import Fan, Felt
from gin_widget.display.pictures import fans
from gin_widget.display.reasoning import pointed_at
from gin_widget.display.records import graph_picture
from gin_widget.display.sharing.visible import shown_mistakes
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.scoring.hand_score import melds_with_layoffs
from gin_widget.engine.scoring.scoreboard import games_in_words
from gin_widget.engine.text.cards import in_symbols
from gin_widget.live.scenes.reasoning import page, page_of
from gin_widget.live.study.move_list import deed, scored, turn_number, turns_from
from gin_widget.live.study.notes import author_of, notes_on
from gin_widget.records.record import Record
from gin_widget.records.running_score import sequel
from gin_widget.records.tree import Node, Point, SheetEntry

_MOST_DIAGRAMS = 40  # for notes, shared among the hands, which keeps a long match's file small


class Article:
    def __init__(self, record: Record, seat: int | None, review: Findings | None) -> None:
        self._names, self._seat, self._author = record.names, seat, author_of(record)
        self._review, self._mistakes = review, shown_mistakes(review, seat)
        self._diagrams_per_hand = _MOST_DIAGRAMS // len(record.rounds)
        self.hands = [self._hand(number, one) for number, one in enumerate(record.rounds, start=1)]

    def _hand(self, number: int, round_: SheetEntry) -> dict[str, Any]:
        line, following = round_.result, sequel(round_)
        view = next(filter(None, round_.end.views), None)
        return {
            "dealer": self._names[round_.dealer],
            "deal": self._diagram(round_) if view else None,
            "doubled": bool(view and view.doubled),
            "notes": notes_on(round_, self._author),
            "turns": self._turns(round_),
            "ending": self._diagram(round_.end) if round_.children else None,
            "result": scored(line, self._names) if line else None,
            "sum": view.outcome.explanation if view and view.outcome else "",
            "score": following[0].score if following else None,
            "games": games_in_words(following[0])
            if following and following[0].rules.hollywood
            else "",
            "graph": self._graph(number),
        }

    def _graph(self, number: int) -> str | None:
        review = self._review
        if review is None or self._seat not in (None, *review.seats):
            return None
        return graph_picture(review, range(number, number + 1), self._seat)

    def _turns(self, round_: SheetEntry) -> list[dict[str, Any]]:
        noted = [
            node
            for node in round_.walk()
            if node.highlights
            or node in self._mistakes
            or (not node.is_invented and (node.comment or node.expert_note not in ("", BETTER)))
        ]
        noted.sort(
            key=lambda node: (
                not node.highlights,
                node not in self._mistakes,
                node.nesting,
                len(node.path),
            )
        )
        drawn = noted[: self._diagrams_per_hand]
        open_seats = (0, 1) if self._seat is None else (self._seat,)

        def written(node: Node) -> str:
            text = deed(node, self._names[node.seat], open_seats)
            return in_symbols(f"{text} {node.mark or ''}".strip())

        def diagram(node: Node) -> dict[str, str] | None:
            # The hand's last diagram follows anyway.
            if node not in drawn or (node is round_.end and node not in self._mistakes):
                return None
            mistake = None if node.highlights else self._mistakes.get(node)
            return self._diagram(node.parent if mistake else node, mistake)

        return [
            {
                "depth": depth,
                "number": turn_number(moves[0]),
                "player": self._names[moves[0].seat],
                "is_other": branches,
                "is_invented": moves[0].is_invented,
                "moves": [
                    written(node) + (" (better)" if node.expert_note == BETTER else "")
                    for node in moves
                ],
                "notes": [
                    (notes_on(node, self._author, self._mistakes.get(node)), diagram(node))
                    for node in moves
                ],
            }
            for first in round_.children[:1]
            for depth, branches, moves in turns_from(first)
        ]

    def _diagram(self, point: Point, mistake: Decision | None = None) -> dict[str, str]:
        board, felt, captions = point.board, Felt(), []
        view = board.views[self._seat or 0] or board.any_view
        other = board.views[1 - view.seat] if self._seat is None else None

        shown = page(mistake.verdict.why) if mistake else page_of("", (), ())

        def draw(*row: Fan) -> None:
            felt.row(*pointed_at(shown, [fan._replace(ringed=[*point.highlights]) for fan in row]))

        def row(seat: int, hand: Hand) -> None:
            layout = view.outcome.layouts[seat] if view.outcome else hand.layouts()[0]
            melds = melds_with_layoffs(view.outcome, seat) if view.outcome else layout.melds
            felt.line(self._names[seat][:40], bold=True)
            draw(*fans(melds, layout.unmatched))
            captions.append(f"{self._names[seat]}: {in_symbols(str(layout))}.")

        if other or view.outcome:
            row(1 - view.seat, other.hand if other else view.opponent_known)
        if not view.outcome:
            named = {*view.public.pile[-6:], *point.highlights}
            pile = [card for card in view.public.pile if card in named]
            draw(Fan([None], f"Stock {view.stock_size}"), Fan(pile, "Pile"))
            captions.append(in_symbols(f"Upcard {view.upcard or 'none'}."))
        row(view.seat, view.hand)
        if shown["deck"]:
            captions.append(f"{in_symbols(draw_map(felt, shown['deck']))}.")
        return {"svg": felt.inline(), "caption": " ".join(captions)}
