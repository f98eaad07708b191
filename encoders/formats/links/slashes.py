"""Putting back the slashes that a payload lost. Some programs collapse // in an address to /."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from encoders.formats.links import lz_string

_SUSPECTS = 12
"""Unpacking fails soon after a lost slash, so only so many places before the failure are tried."""
_ATTEMPTS_KEPT = 4
_MOST_LETTERS_UNPACKED = 3_000_000


class _Attempt(NamedTuple):
    letters: str
    unpacked: lz_string.Unpacked
    mended_to: int
    """The place of the last slash that was put back."""


def repaired_texts(letters: str, is_whole: Callable[[str], bool]) -> set[str]:
    """The whole texts that the payload gives with the fewest slashes put back.

    Each round adds one slash, and keeps the attempts that then unpack furthest.
    """
    kept = [_Attempt(letters, lz_string.unpack(letters), 0)]
    work_left = _MOST_LETTERS_UNPACKED
    while kept and (work_left := work_left - len(kept) * _SUSPECTS * len(letters)) >= 0:
        attempts = [attempt for earlier in kept for attempt in _with_one_more_slash(earlier)]
        if texts := {attempt.unpacked.text for attempt in attempts if is_whole(attempt.unpacked.text)}:
            return texts
        kept = sorted(attempts, key=lambda attempt: attempt.unpacked.letters_left)[:_ATTEMPTS_KEPT]
    return set()


def _with_one_more_slash(earlier: _Attempt) -> Iterator[_Attempt]:
    reached = len(earlier.letters) - earlier.unpacked.letters_left
    runs = re.compile("/+").finditer(earlier.letters, earlier.mended_to, reached + 1)
    for run in list(runs)[-_SUSPECTS:]:
        letters = earlier.letters[: run.start()] + "/" + earlier.letters[run.start() :]
        yield _Attempt(letters, lz_string.unpack(letters), run.start())
