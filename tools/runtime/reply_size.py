"""How much of a reply is read."""

LARGEST_PLUGIN_REPLY = 20_000_000
LARGEST_REDIRECT = 200_000
"""Clients keep the body of each redirect in a chain."""


class TooLargeError(Exception):
    pass


class Meter:
    def __init__(self, most: int) -> None:
        self._most, self._counted = most, 0

    def count(self, amount: int) -> None:
        self._counted += amount
        if self._counted > self._most:
            raise TooLargeError(f"the reply is larger than {self._most:,} bytes")
