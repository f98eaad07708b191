"""Collections in JSON or XML."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from encoders import limits
from encoders.errors import InputError
from encoders.formats.records import ipuz, records
from encoders.formats.records.record_fields import Record

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_LIST_KEYS = ("puzzles", "sudokus", "grids", "data")


def begins_document(line: str) -> bool:
    """Whether a line opens XML, a JSON list, or a JSON object of several lines."""
    return bool(re.match(r"""\s*(<\?xml|<\w+[ >]|\[\s*($|[{"'])|\{\s*$)""", line))


def parse_line(line: str, place: str) -> Any:
    """One line of a file of JSON lines."""
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(f"{place} is not JSON: {error.msg}") from None
    except (ValueError, RecursionError):
        raise InputError(f"{place} is not JSON: it is too large") from None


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
    return _records_within(root, {}, 0)


def _records_within(element: "Element", outer: Record, depth: int) -> Iterator[str]:
    """A grid's record has the attributes and the plain children of the elements around it too."""
    limits.enforce(depth, limits.NESTING, "levels of nested XML")
    record = {**outer, **_own_fields(element)}
    with_grids = []
    for child in element:
        if any(records.holds_grid(_own_fields(each)) for each in child.iter()):
            with_grids.append(child)
        else:
            record[child.tag] = [each.tag for each in child] or (child.text or "").strip() or child.attrib
    if records.holds_grid(_own_fields(element)):
        yield records.as_text(record)
        record = dict(outer)
    for child in with_grids:
        yield from _records_within(child, record, depth + 1)


def _own_fields(element: "Element") -> dict[str, Any]:
    text = (element.text or "").strip()
    return {element.tag: text, **element.attrib} if text else dict(element.attrib)


def _json_items(text: str) -> list[str]:
    """The items of a list of puzzles, which may be the one list in an object."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return []
    shared = {}
    if isinstance(data, dict):
        keys = [key for key in _LIST_KEYS if key in data]
        if not keys:
            return []
        shared = data
        data = shared.pop(keys[0])
    if not isinstance(data, list) or records.holds_grid({"rows": data}):
        return []
    if not any(isinstance(item, dict) or records.holds_grid({"item": item}) for item in data):
        return []
    return [_item_text(item, shared) for item in data]


def _item_text(item: object, shared: Record) -> str:
    """The fields beside the list hold for each grid in it."""
    record = item if isinstance(item, dict) else {"puzzle": item}
    if shared and records.is_record(record) and not ipuz.is_ipuz(record):
        return records.as_text({**shared, **record})
    return item if isinstance(item, str) else json.dumps(item)
