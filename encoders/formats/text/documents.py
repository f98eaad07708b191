"""Collections that are one JSON or XML document."""

import json
import re
from collections.abc import Iterator

from encoders.errors import InputError
from encoders.formats.text import records

_LIST_KEYS = ("puzzles", "sudokus", "grids", "data")


def begins_document(line: str) -> bool:
    """Whether a line opens XML, a JSON list, or a JSON object of several lines."""
    return bool(re.match(r"""\s*(<\?xml|<\w+[ >]|\[\s*($|[{"'])|\{\s*$)""", line))


def split(text: str) -> list[tuple[str, str]]:
    """Each puzzle's name and text, or nothing if this is no such document."""
    start = text.lstrip()
    if start.startswith("<") and begins_document(start):
        texts = list(_xml_records(start))
    elif start.startswith(("[", "{")):
        texts = _json_items(start)
    else:
        return []
    return [(f"puzzle {number}", each) for number, each in enumerate(texts, 1)]


def _xml_records(text: str) -> Iterator[str]:
    from xml.etree import ElementTree

    try:
        root = ElementTree.fromstring(text)
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"broken XML: {error}") from None
    for element in root.iter():
        record = {element.tag: (element.text or "").strip(), **element.attrib}
        for child in element:
            if re.fullmatch("solution|answer", child.tag):
                record[child.tag] = (child.text or "").strip()
        if records.holds_grid(record):
            yield records.as_text(record)


def _json_items(text: str) -> list[str]:
    """The items of a list of puzzles, which may be the one list in an object."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return []
    if isinstance(data, dict):
        keys = [key for key in _LIST_KEYS if key in data]
        if not keys:
            return []
        data = data[keys[0]]
    if not isinstance(data, list) or records.holds_grid({"rows": data}):
        return []
    if not any(isinstance(item, dict) or records.holds_grid({"item": item}) for item in data):
        return []
    return [item if isinstance(item, str) else json.dumps(item) for item in data]
