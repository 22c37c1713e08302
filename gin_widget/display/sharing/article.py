"""A record as an annotated game, for reading where scripts do not run, and for print."""

from typing import Any

from gin_widget.coaching.review import Decision, Findings
from gin_widget.display.deck_map import draw_map
from gin_widget.display.felt import Fan, Felt
from gin_widget.display.pictures import fans
from gin_widget.display.reasoning import pointed_at
from gin_widget.display.records import graph_picture
from gin_widget.display.sharing.replay import comment_with_reason
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.scoring.hand_score import melds_with_layoffs
from gin_widget.engine.scoring.scoreboard import games_in_words
from gin_widget.engine.text.cards import in_symbols
from gin_widget.live.scenes.reasoning import page, page_of
from gin_widget.live.study.scene import scored
from gin_widget.records.notation import play_text
from gin_widget.records.record import Record
from gin_widget.records.tree import Node, Point, SheetEntry, in_reading_order, sequel

_MOST_DIAGRAMS = 40  # for notes, shared among the hands, which keeps a long match's file small


class Article:
    def __init__(
        self,
        record: Record,
        seat: int | None,
        review: Findings | None,
        mistakes: dict[Node, Decision],
    ) -> None:
        self._names, self._seat = record.names, seat
        self._review, self._mistakes = review, mistakes
        self._diagrams_per_hand = _MOST_DIAGRAMS // len(record.rounds)
        self.hands = [self._hand(number, one) for number, one in enumerate(record.rounds, start=1)]

    def _hand(self, number: int, round_: SheetEntry) -> dict[str, Any]:
        line, following = round_.result, sequel(round_)
        view = next(filter(None, round_.end.views), None)
        return {
            "dealer": self._names[round_.dealer],
            "deal": self._diagram(round_) if view else None,
            "doubled": bool(view and view.doubled),
            "comment": round_.comment,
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
        """A turn's moves share a line, unless a note or a variation comes between them."""
        turns: list[dict[str, Any]] = []
        last: Node | None = None
        noted = [
            node
            for node in round_.walk()
            if node.comment or node.expert_note or node.highlights or node in self._mistakes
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
        for depth, node in in_reading_order(round_):
            if not isinstance(node, Node):
                last = None
                continue
            if last is None or last.seat != node.seat:
                is_other = node is not node.parent.children[0]
                turns.append(
                    {
                        "depth": depth,
                        "player": self._names[node.seat],
                        "moves": [],
                        "is_other": is_other,
                    }
                )
            is_seen = node.played.drawn and self._seat in (None, node.seat)
            text = play_text(node.played) if is_seen else str(node.move)
            turns[-1]["moves"].append(in_symbols(f"{text} {node.mark or ''}".strip()))
            comment = comment_with_reason(node, self._mistakes)
            # The hand's last diagram follows anyway.
            has_diagram = node in drawn and (node is not round_.end or node in self._mistakes)
            mistake = None if node.highlights else self._mistakes.get(node)
            shown = node.parent if mistake else node
            turns[-1] |= {
                "comment": comment,
                "diagram": self._diagram(shown, mistake) if has_diagram else None,
            }
            last = None if comment or has_diagram else node
        return turns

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
