"""The secrets that open a door or a seat."""

import hashlib
import secrets

_BYTES = 18  # 144 bits


def new_token() -> str:
    """It is letters and digits alone, since a chat program may cut a link at a "-" or a "_"."""
    return secrets.token_hex(_BYTES)


def digest(token: str) -> str:
    """Return what is kept of a token: enough to know it again, and not enough to use it."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def is_token(given: str, token: str | None) -> bool:
    return token is not None and secrets.compare_digest(digest(given), digest(token))


def token_for_claim(link_token: str, key: str) -> str:
    """Return the same seat's token for the same claim, so that a lost answer loses no seat."""
    return digest(f"seat/{link_token}/{key}")[: 2 * _BYTES]
