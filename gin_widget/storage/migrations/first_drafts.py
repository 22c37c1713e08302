"""Finds the drafts of the first release: bare .gin files, named by a hash of the text studied."""

import hashlib
import re

from gin_widget.storage.migrations.expert_comments import FORMER_MARK

FIRST_KEY_LENGTH = 24


def first_draft_key(text: str) -> str:
    """The key for a record whose text is this. The writer must still give that text for gin 1."""
    undated = re.sub(r'^\[Date ".*\n', "", text[text.index("[Format") :], count=1, flags=re.M)
    as_written_then = undated.replace("{[Expert] ", "{" + FORMER_MARK)
    return hashlib.sha256(as_written_then.encode()).hexdigest()[:FIRST_KEY_LENGTH]
