"""Where the statements, items and comments of a valid TOML text lie, which no parser tells."""

import re
from typing import NamedTuple

OFF, STILL_OFF = "# off: ", "# off| "
"""How the first line and the further lines of a switched-off clue begin. They count as one comment."""

_STRING = r'"""(?:\\.|[^\\])*?"{3,5}|' r"'''.*?'{3,5}|" r'"(?:\\.|[^"\\\n])*"|' r"'[^'\n]*'"
_COMMENT = rf"{OFF}[^\n]*(?:\n{re.escape(STILL_OFF.strip())}[^\n]*)*|#[^\n]*"
_TOKEN = re.compile(rf"{_STRING}|(?P<comment>{_COMMENT})|\w+|\S|\n", re.DOTALL)
_DEPTHS = {"[": 1, "{": 1, "]": -1, "}": -1}


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    @property
    def inside(self) -> "Span":
        """Without its brackets."""
        return Span(self.start + 1, self.end - 1)


def split(text: str, separator: str, within: Span | None = None) -> list[Span]:
    """The parts between the separators that are in no bracket, without the space and comments around them."""
    parts: list[Span] = []
    depth, is_new = 0, True
    for token in _TOKEN.finditer(text, *within or ()):
        if token[0] == separator and depth == 0:
            is_new = True
        elif not token["comment"] and token[0] != "\n":
            parts.append(Span(token.start() if is_new else parts.pop().start, token.end()))
            depth, is_new = depth + _DEPTHS.get(token[0], 0), False
    return parts


def comment_spans(text: str) -> list[Span]:
    return [Span(*token.span()) for token in _TOKEN.finditer(text) if token["comment"]]


def comments_in(text: str) -> list[str]:
    return [span.of(text) for span in comment_spans(text)]


def line_end(text: str, start: int) -> int:
    """Where the line ends on which a token ends at `start`."""
    return next(token.start() for token in _TOKEN.finditer(text, start) if token[0] == "\n")


def with_comma(text: str, item: Span) -> Span:
    """An item of a list, and the comma after it if it has one."""
    after = next(each for each in _TOKEN.finditer(text, item.end) if not each["comment"] and each[0] != "\n")
    return Span(item.start, after.end()) if after[0] == "," else item
