"""Bots that play as Expert does, but for one habit each. They know nothing of how it is found."""

import gin_widget as gin

EXPERT = gin.bot("expert")


def near(card, other):
    return card.rank == other.rank or (card.suit == other.suit and abs(card.rank - other.rank) < 3)


def loose_in(view):
    return [card for card in view.hand.layouts()[0].unmatched if card != view.just_taken]


def passes(view):
    move = EXPERT(view)
    return view.legal_moves[-1] if move == "take" and view.stock_size % 3 else move


def takes(view):
    is_tempted = "take" in view.legal_moves and view.upcard.points < 7 and len(view.history) < 80
    return "take" if is_tempted else EXPERT(view)


def feeds(view):
    move = EXPERT(view)
    wanted = [
        card for card in loose_in(view) if any(near(card, one) for one in view.opponent_known)
    ]
    return f"discard {max(wanted)}" if move.kind == "discard" and wanted else move


def holds_dead(view):
    """It never throws one of two cards whose third is in the pile."""
    move, loose = EXPERT(view), loose_in(view)

    def waits_in_vain(card):
        trios = (
            gin.Hand([card, other, dead]) for other in loose if other != card for dead in view.dead
        )
        return any(trio.deadwood == 0 for trio in trios)

    if move.kind != "discard" or not waits_in_vain(move.card):
        return move
    others = (one.move for one in gin.analyse(view).candidates if one.move.card in loose)
    return next(
        (one for one in others if one.kind == "discard" and not waits_in_vain(one.card)), move
    )


PLANTED = {
    "knocks too early": gin.bot("expert", knock_at=10),
    "passes useful upcards": passes,
    "takes upcards that do too little": takes,
    "feeds the card that they asked for": feeds,
    "holds dead combinations": holds_dead,
}


def match_of(player, seed, rules=None):
    match, players = gin.Match(rules, seed), (player, gin.bot("standard"))
    while not match.result:
        turn = match.position.turn
        match = (
            match.next_round()
            if turn is None
            else match.play(players[turn](match.position.view(turn)))
        )
    return match
