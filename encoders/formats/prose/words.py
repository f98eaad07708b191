"""From a setter's text to canonical words, with a comma wherever a clause may end."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from encoders.formats.prose.rule_names import with_names_joined
from encoders.formats.prose.tables import vocabulary

_PLAIN = str.maketrans(
    {"\N{MULTIPLICATION SIGN}": "x", "\N{EN DASH}": "-", "\N{EM DASH}": "--", "\N{MINUS SIGN}": "-"}
    | dict.fromkeys('"`\u00b4\u2018\u2019\u201c\u201d', "'")
)
_MARKS = tuple(
    (re.compile(old), new)
    for old, new in (
        (r"(?:https?://|www\.)\S+", "url"),
        (r"^\W{0,4}(?:(?:[0-9]{1,2}|[a-z])[.):](?: |$))?", ""),  # A bullet, or the number of an item.
        (r"'s\b|\(s\)|['_]|(?<![0-9])\*", ""),
        (r"\bdiagonal lines\b", "diagonals"),
        (r"\b([ie])\.([eg])\b\.?", r"\1\2"),
        (r"(?<=[0-9]) ?x ?(?=[0-9])", "x"),
        (r"(?<=[0-9])(?: ?[-~] ?|:|\.\.\.?)(?=[0-9])", " to "),
        (r"(?<!\w)-(?=[0-9])", " minus "),
        (r" [-=]{1,2}>? |--", ":"),
        (r"and/or|/", " or "),
        (r"(?<![0-9])!|\.(?![0-9])|[-{}]", " "),
        (r"[()\[\]&;]", ","),
    )
)
_EXAMPLE_IN_BRACKETS = re.compile(r"\((?:e\.?g\b|for example|for instance)[^()]*\)?")


def canonical(text: str) -> str:
    """Such as "german_whisper:adjacent digit along green line differ by at_least 5"."""
    text = " ".join(unicodedata.normalize("NFKC", text.translate(_PLAIN)).lower().split())
    text = _EXAMPLE_IN_BRACKETS.sub(_without_example, text)
    return _in_canonical_words(text)


def _without_example(brackets: re.Match[str]) -> str:
    return " " if is_example(words_in(_in_canonical_words(brackets[0]))) else brackets[0]


def is_example(words: Sequence[str]) -> bool:
    """An example has numbers or cells in it, and takes nothing back. A lone "Eg." announces one."""
    has_numbers = len(words) == 1 or bool(re.search("[0-9]|low|medium|high", " ".join(words)))
    return words[0] == "eg" and has_numbers and vocabulary().qualifiers.isdisjoint(words)


def _in_canonical_words(text: str) -> str:
    for mark, replacement in _MARKS:
        text = mark.sub(replacement, text)
    words = with_names_joined(re.findall(r"\w+|\S", text), vocabulary().names)
    text = _tidied(" ".join(map(_spelt, words)))
    for pattern, replacement in vocabulary().rewrites:
        text, changes = pattern.subn(replacement, text)
        if changes:
            text = _tidied(text)
    return text


def words_in(text: str) -> list[str]:
    return re.findall("[^ ,:]+", text)


def _spelt(word: str) -> str:
    spellings = vocabulary().spellings
    is_plural = len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us"))
    if is_plural and word not in spellings and word not in vocabulary().harmless:
        word = word[:-1]
    word = word if word in spellings else _corrected(word)
    return spellings.get(word, word)


@lru_cache(maxsize=4096)
def _corrected(word: str) -> str:
    alike = [each for each in vocabulary().misspelt if each[0] == word[0] and abs(len(each) - len(word)) <= 1]
    return next(iter(get_close_matches(word, alike, cutoff=0.8)), word)


def _tidied(text: str) -> str:
    """One separator between words: the strongest of those that stand there."""
    return re.sub("[ ,:]+", lambda gap: max(gap[0], key=" ,:".index), text).strip(" ,")
