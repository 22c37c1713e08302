"""Stands where the browser would, for tests that need no screen."""


class Wire:
    def __init__(self, widget):
        self.widget, self.sent = widget, []
        widget._send = lambda message, buffers=None: self.sent.append(message)

    @property
    def scene(self):
        return self.widget._scene

    def command(self, action, **details):
        """Returns the refusal, if there is one."""
        return self.raw({"action": action, "revision": self.scene["revision"], **details})

    def answer(self, label):
        """Press one of the buttons of a callout or a reason."""
        (reply,) = (
            one
            for one in (self.scene["callout"] or self.scene["reasoning"])["replies"]
            if one["label"] == label
        )
        return self.command(**reply["command"])

    def switch(self):
        """Go from a reason to its steps, or back."""
        return self.command(**self.scene["reasoning"]["switch"]["command"])

    def raw(self, message):
        before = len(self.sent)
        self.widget._handle_custom_msg(message, [])
        answers = [sent["content"] for sent in self.sent[before:] if sent["method"] == "custom"]
        return next((answer["refusal"] for answer in answers if "refusal" in answer), None)
