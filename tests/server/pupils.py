"""Pupils on real sockets, and a teacher's restart."""

from tests.server.guests import BOT, Guest, until


def joins(room, name, **details):
    pupil = Guest(room.link).do("claim", name=name, **details)
    until(lambda: "scene" not in pupil.last or any(row["connected"] for row in room.rows()))
    return pupil


def has_the_move(guest):
    return guest.view.outcome or guest.view.turn == guest.view.seat


def finish_hand(guest, bot=BOT):
    """Against the computer."""
    while not guest.wait_for(has_the_move).view.outcome:
        guest.do("play", move=str(bot(guest.view)))
    return guest


def finish_match(guest, bot=BOT):
    while not finish_hand(guest, bot).view.scoreboard.is_over:
        guest.do("next round")
    return guest


def finish_hand_together(first, second):
    while not first.look().view.outcome:
        mover = first if first.view.turn == first.view.seat else second.look()
        mover.do("play", move=str(BOT(mover.view)))
    second.look()


def row(room, name):
    (found,) = (one for one in room.rows() if one["player"] == name)
    return found


def leaves(room, pupil):
    name = pupil.scene["names"][0]
    pupil.drop()
    until(lambda: not row(room, name)["connected"])


def lose_kernel(room):
    """Leaves on disk just what the end of the process would."""
    room._desk.hosted.put_aside()
