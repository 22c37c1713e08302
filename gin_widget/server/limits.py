"""The limits of one listener. Each is well above what real play needs."""

import time

MOST_TABLES = 400
MOST_SOCKETS = 820  # two for each table, and under the usual limit of 1,024 open files
MOST_CONNECTIONS = 900  # with those that only fetch the page
MOST_SCREENS_AT_A_SEAT = 4

LONGEST_MESSAGE = 4096  # characters. A longer one is refused in words
LONGEST_FRAME = 65536  # bytes. A longer one is not even read, and closes the socket
MOST_UNSENT = 100  # messages, to a socket that does not read them

MESSAGES_A_SECOND = 20
MESSAGES_AT_ONCE = 100

SECONDS_FOR_HELLO = 10
SECONDS_BETWEEN_PINGS = 10
SECONDS_FOR_GOODBYES = 60


class Allowance:
    """Counts one socket's messages against the rate."""

    def __init__(self) -> None:
        self._left, self._at = float(MESSAGES_AT_ONCE), time.monotonic()

    def spend(self) -> bool:
        """Count a message, and return whether it is within the rate."""
        now = time.monotonic()
        self._left = min(self._left + (now - self._at) * MESSAGES_A_SECOND, MESSAGES_AT_ONCE) - 1
        self._at = now
        return self._left >= 0

    def refund(self) -> None:
        """A message that moved the game on is free, so a program may play as fast as it can."""
        self._left += 1
