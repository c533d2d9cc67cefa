"""Walks through JSON a value at a time: parsed whole, it would take thirty times its size."""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from campaign import limits

SPACE = re.compile(r"[ \t\r\n]*")
FIRST_LOOK = 1024  # a look is the slice of text that is decoded. Most rows fit in this
LONGEST = 4 * limits.MB
# The largest entry changes a few counters of every character, and a look may read twice that.
MOST_PARTS = 60 * limits.CHARACTERS
LAST_WORD = 10  # an error this near the end of a look may come of cutting it there


class Malformed(Exception):
    def __init__(self, text: str, at: int) -> None:
        self.line = text.count("\n", 0, at) + 1


class CutShort(Exception):
    pass


class TooLarge(Malformed):
    pass


def parts(text: str) -> int:
    """About how many values some JSON holds."""
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    return sum(map("".join(unescaped.split('"')[::2]).count, ",[{"))


class Cursor:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.decoder = text, 0, json.JSONDecoder()

    def keys(self) -> Iterator[str]:
        """Of the object that starts here. The caller reads each one's value."""
        for _ in self.items("{}"):
            key, _source = self.value()
            if not isinstance(key, str):
                raise Malformed(self.text, self.at)
            self._take(":")
            yield key

    def items(self, brackets: str = "[]") -> Iterator[int]:
        """Counts from 1 through the list that starts here. The caller reads each value."""
        opening, closing = brackets[0], brackets[1]
        self._take(opening)
        if self.peek() == closing:
            self._take(closing)
            return
        for number in count(1):
            yield number
            if self._take("," + closing) == closing:
                return

    def value(self) -> tuple[Any, str]:
        """The value that starts here, and how it is written."""
        self.peek()
        size = FIRST_LOOK
        while size <= LONGEST:
            look = self.text[self.at : self.at + size]
            if size > MOST_PARTS and parts(look) > MOST_PARTS:
                break
            try:
                value, end = self.decoder.raw_decode(look)
            except json.JSONDecodeError as error:
                if error.pos < len(look) - LAST_WORD and not error.msg.startswith("Unterminated"):
                    raise Malformed(self.text, self.at + error.pos) from None
                if len(look) < size:
                    raise CutShort from None
                size *= 2
            except (RecursionError, ValueError):  # nested too deep, or a number too long
                break
            else:
                self.at += end
                return value, look[:end]
        raise TooLarge(self.text, self.at)

    def peek(self) -> str:
        """The next character but for spaces, or nothing at the end."""
        if space := SPACE.match(self.text, self.at):
            self.at = space.end()
        return self.text[self.at : self.at + 1]

    def finish(self) -> None:
        if self.peek():
            raise Malformed(self.text, self.at)

    def _take(self, allowed: str) -> str:
        if not (found := self.peek()):
            raise CutShort
        if found not in allowed:
            raise Malformed(self.text, self.at)
        self.at += 1
        return found
