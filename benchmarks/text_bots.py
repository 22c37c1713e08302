"""What ten matches of a text bot cost, and how they are rated. A level stands in for the model."""

import random
import time

import numpy as np

import gin_widget as gin

MATCHES = 10
_IN_PROSE = {
    "take": "I'll take the upcard.",
    "draw": "I don't want that one, so I'll draw from the stock.",
    "pass": "I pass.",
}


def in_words(move: gin.Move, view: gin.View) -> str:
    """Return a move in one of three styles, of which the last names every other move first."""
    if move.kind == "knock":
        move = gin.Move("knock", move.cards, melds=(view.hand - move.cards).layouts()[0].melds)
    prose = f"Throw the {move.cards[0].name}." if move.kind == "discard" else f"I {move}."
    weighed = f"I could {' or '.join(map(str, view.legal_moves))}."
    styles = _IN_PROSE.get(move.kind, prose), f'{{"move": "{move}"}}', f"{weighed}\n\n**{move}**"
    return random.choice(styles)


def main() -> None:
    gin.wait_for_compiler()
    for level in ("standard", "easy"):

        def model(view: gin.View, level: str = level) -> gin.Move:
            meant = gin.bot(level)(view)
            move = gin.text_bot(lambda _: in_words(meant, view))(view)
            assert (move.kind, {*move.cards}) == (meant.kind, {*meant.cards}) or meant.on, meant
            return move

        start = time.process_time()
        result = gin.arena(model, "standard", MATCHES, 1, workers=1, on_error="forfeit")
        seconds = time.process_time() - start
        asked = [one for record in result.records for one in record.exchanges]
        calls = [len(record.exchanges) for record in result.records]
        size = np.mean([len(record.dumps().encode()) for record in result.records])
        print(
            f"{level}: {np.mean(calls):.0f} calls a match ({min(calls)} to {max(calls)}), "
            f"{sum(not one.move for one in asked)} of {len(asked)} asked again, "
            f"{np.mean([len(one.prompt) for one in asked]):.0f} characters a prompt, "
            f"{size / 1000:.0f} kB a file, {seconds / len(asked) * 1000:.1f} ms a call"
        )
        print(result, gin.rating(result.records, player="model"), sep="\n")


if __name__ == "__main__":
    main()
