"""The answers to a collection of puzzles. An answer is only ever text, and is never opened."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from encoders import limits
from encoders.errors import InputError, at, quoted
from encoders.formats.collections.documents import parse_line
from encoders.formats.loading import read_file

Answers = os.PathLike[str] | Mapping[str, Any] | Iterable[Any]
"""A file of JSON lines, each puzzle's answer by its name, or what the lines of such a file hold."""


class Answer(NamedTuple):
    name: str | None
    """The name of its puzzle, unless the answers go by their order."""
    text: str
    place: str


def read_answers(answers: Answers) -> list[Answer]:
    """Either none has a name, or each has one of its own."""
    if isinstance(answers, str):
        raise InputError("give the answers as a list, as a dict by name, or as the Path of their file")
    if isinstance(answers, os.PathLike):
        path = Path(answers)
        text = read_file(path, limits.EVIDENCE_CHARACTERS)
        lines = {f"line {number}": line for number, line in enumerate(text.split("\n"), 1) if line.strip()}
        with at(str(path)):
            return _all_of((place, parse_line(line, place)) for place, line in lines.items())
    if isinstance(answers, Mapping):
        answers = [{"name": name, "answer": answer} for name, answer in answers.items()]
    return _all_of((f"answer {number}", item) for number, item in enumerate(answers, 1))


def _all_of(items: Iterable[tuple[str, Any]]) -> list[Answer]:
    answers = [_answer(place, item) for place, item in items]
    places: dict[str, str] = {}
    for name, _, place in answers:
        if (name is None) != (answers[0].name is None):
            raise InputError(f'only one of {answers[0].place} and {place} has a "name"; name all, or none')
        if name in places:
            raise InputError(f"{places[name]} and {place} both answer {quoted(name)}")
        if name is not None:
            places[name] = place
    return answers


def _answer(place: str, item: Any) -> Answer:
    name = None
    if isinstance(item, Mapping):
        if "answer" not in item:
            raise InputError(f'{place} has no "answer"')
        name, item = item.get("name"), item["answer"]
    text = item if isinstance(item, str) else json.dumps(item, default=str)
    return Answer(None if name is None else str(name), text, place)
