"""Finds the texts in a saved mail: its bodies, its attachments, and any mail that it forwards."""

import email
import re
from collections.abc import Iterator

from gin_widget.files import decoded

_NEXT_IN_MAILBOX = re.compile(rb"^From \S.*\n(?=[\w-]+:)", re.MULTILINE)


def texts_in(data: bytes) -> Iterator[str]:
    """Yield each text in a mail or a mailbox. Any other file is one text."""
    for piece in _NEXT_IN_MAILBOX.split(data):
        mail = email.message_from_bytes(piece.removeprefix(b"\xef\xbb\xbf").lstrip())
        if "Content-Type" not in mail and "Content-Transfer-Encoding" not in mail:
            # The pupil's name is inside the code, so letters that are misread do no harm.
            yield decoded(piece, checked=False)
            continue
        for part in mail.walk():
            encoding = part["Content-Transfer-Encoding"]
            if encoding and part.get_content_type() == "message/rfc822":
                # Some programs encode a forwarded mail whole, and the parser leaves that undone.
                for forwarded in list(part.walk())[1:2]:
                    forwarded["Content-Transfer-Encoding"] = encoding
            if isinstance(content := part.get_payload(decode=True), bytes):
                yield from texts_in(content)  # an attachment may be a saved mail too
