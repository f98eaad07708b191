"""A clue that is switched off is a comment in its own place, from which the same text comes back.

    # off: [[rules]]
    # off| kind = "anti-king"

An item of a list is a rule with only that item, so that it keeps its meaning if the others are deleted:

    # off: { kind = "thermo", clues = ["r1c1 r1c2",] }

An item that cannot be a comment, such as a tile in a text grid, has such a line below its entry.
The further lines then hold the entry as it was written.
"""

from encoders.formats.native.puzzle_writer import toml_value
from encoders.web import clue_lists
from encoders.web.document import BROKEN_LINE, Address, Off, TomlBlocks, as_comment
from encoders.web.entries import Entries, is_only_once, kind_of
from encoders.web.toml_spans import Span, comments_in, split, with_comma


def place_of(off: Off, document: TomlBlocks) -> Address:
    """The entry or the item above which it stands."""
    count = sum(block[0].span.start < off.span.start for block in document.blocks())
    key = list(off.entry)[-1]
    inside = document.list_span(count - 1, key) if count and off.table else None
    if inside and inside.start <= off.span.start < inside.end:
        return Address(count - 1, key, len(split(document.text, ",", Span(inside.start, off.span.start))))
    return Address(count)


def switch_off(address: Address, document: TomlBlocks, entries: Entries) -> None:
    kind, entry, items = entries.at(address.entry)
    block = document.entry_span(address.entry)
    item = items[address.key].pop(address.item) if address.key else None
    if item is None or entries.is_spent(address.entry, items):
        document.splice(block, as_comment(block.of(document.text)))
        return
    settings = {key: value for key, value in entry.items() if key not in items}
    if entries.is_written_as_list(address.entry, address.key):
        span = with_comma(document.text, document.item_spans(address.entry, address.key)[address.item])
        table = f"{toml_value(settings).removesuffix(' }')}, {address.key} = [{span.of(document.text)}] }}"
        ends_line = document.text[span.end :].lstrip(" \t")[0] in "#\n"
        document.splice(span, as_comment(table) if ends_line else as_comment(table + BROKEN_LINE) + "\n")
    else:
        table = toml_value({**settings, address.key: clue_lists.as_value(kind, address.key, [item])})
        comment = as_comment(f"{table}\n{block.of(document.text)}")
        document.splice(Span(block.end, block.end), f"\n{comment}")
        entries.store(address.entry, items)


def switch_on(off: Off, document: TomlBlocks, entries: Entries) -> None:
    """It goes back into its place. If the file has changed too much for that, it joins its rule."""
    entries.require_room_for(off.entry)
    place = place_of(off, document)
    if place.key and kind_of(document.entries[place.entry]) is kind_of(off.entry):
        _put_into_list(off, place, document)
    elif not off.table and _can_stand_alone(off, document, entries):
        document.splice(off.span, off.block)
    elif not (off.table and off.block and place.entry and _undo(off, place.entry - 1, document, entries)):
        document.forget(off)
        entries.restore(off.entry)


def _put_into_list(off: Off, place: Address, document: TomlBlocks) -> None:
    inside = document.list_span(place.entry, place.key)
    assert inside
    last_key = split(off.table, ",", split(off.table, "\n")[0].inside)[-1]
    item = split(off.table, "=", last_key)[1].inside.of(off.table)
    if not item.rstrip().endswith(",") and split(document.text, ",", Span(off.span.end, inside.end)):
        item += ","
    if off.note == BROKEN_LINE:
        document.put_item(inside, Span(off.span.start, off.span.end + 1), item)
    else:
        document.put_item(inside, off.span, item + off.note)


def _can_stand_alone(off: Off, document: TomlBlocks, entries: Entries) -> bool:
    """Its header must not capture keys that were typed below it, nor repeat a rule that was drawn anew."""
    below = [each for each in document.statements() if each.span.start > off.span.start]
    if below and (below[0].value or len(below[0].path) > 1):
        return False
    return not is_only_once(kind_of(off.entry)) or entries.same_rule(off.entry) is None


def _undo(off: Off, number: int, document: TomlBlocks, entries: Entries) -> bool:
    """Put the entry back as it was written, if it has changed in nothing but this clue."""
    since = Span(document.entry_span(number).start, off.span.start)
    now, then = TomlBlocks(since.of(document.text)), TomlBlocks(off.block)
    is_alone = list(now.head) == ["rules"] and comments_in(now.text) == comments_in(then.text)
    if not is_alone or not entries.add_up(now.entries[0], off.entry, then.entries[0]):
        return False
    document.splice(Span(since.start, off.span.end), off.block + off.note)
    return True
