"""Keeps a bot with a memory up to date, through its `on_event` and `on_hand_end` if it has them."""

from collections.abc import Callable

from gin_widget.engine.play.view import View, after, dealt_view


def _hook(bot: object, name: str) -> Callable[..., object] | None:
    """Return the bot's method of this name, or that of an object that it wraps or belongs to."""
    inner = (getattr(bot, one, None) for one in ("__self__", "func", "__wrapped__"))
    within = (_hook(one, name) for one in inner if one is not None)
    return getattr(bot, name, None) or next(filter(None, within), None)


class Listener:
    """Tells one bot, in one seat, of each event that it has not yet heard of."""

    def __init__(self, bot: object) -> None:
        self._on_event, self._on_hand_end = _hook(bot, "on_event"), _hook(bot, "on_hand_end")
        self._told: View | None = None
        self.is_listening = bool(self._on_event or self._on_hand_end)

    @property
    def memory(self) -> object:
        """The object that is told. Several bots may be methods or wrappers of the same one."""
        hook = self._on_event or self._on_hand_end
        return getattr(hook, "__self__", hook)

    def catch_up(self, view: View) -> None:
        """Tell the bot what happened since the last view. After an undo, start from the deal."""
        told = self._told
        if not self.is_listening or view == told:
            return
        self._told, start = view, dealt_view(view)
        if not (
            told and view.history[: len(told.history)] == told.history and dealt_view(told) == start
        ):
            told = start
        for event in view.history[len(told.history) :]:
            told = after(told, event)
            if self._on_event:
                self._on_event(event, view if told.phase == "over" else told)
        if view.outcome and self._on_hand_end:
            self._on_hand_end(view)
