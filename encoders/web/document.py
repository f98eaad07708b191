"""The text of a puzzle file, changed one key or item at a time so that the rest stays as it was written."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from encoders.errors import InputError
from encoders.formats.native.puzzle_writer import assignments, table_lines, toml_value
from encoders.formats.native.rule_entries import with_kind
from encoders.model.fields import canonical
from encoders.web.toml_spans import (
    OFF,
    STILL_OFF,
    Span,
    comment_spans,
    comments_in,
    line_end,
    split,
    with_comma,
)

Table = dict[str, Any]

_WIDTH = 100
BROKEN_LINE = " # the line goes on below"


class Address(NamedTuple):
    """An entry of the file, counted from 0. With a `key`, it is one item of that entry's list."""

    entry: int
    key: str = ""
    item: int = 0


class Statement(NamedTuple):
    """A header, or a key with its value. Its `path` has the keys that lead to it from the file's top."""

    span: Span
    path: tuple[str, ...]
    value: Span | None


class Off(NamedTuple):
    """The comment of a clue that is switched off."""

    span: Span
    entry: Table
    table: str
    """The entry as a table in braces, if the comment has one."""
    note: str
    """What follows that on its line."""
    block: str
    """The text of a whole entry, if the comment has one."""


class TomlBlocks:
    """A valid TOML text. No change loses a comment."""

    def __init__(self, text: str) -> None:
        self.text = text.removeprefix("\ufeff").replace("\r\n", "\n").removesuffix("\n") + "\n"

    def __str__(self) -> str:
        return self.text

    @property
    def head(self) -> Table:
        """All the puzzle's keys, wherever they stand."""
        return with_plain_keys(tomllib.loads(self.text))

    @property
    def entries(self) -> list[Table]:
        """Its [[rules]]."""
        return [with_plain_keys(with_kind(entry)) for entry in self.head.get("rules", ())]

    def statements(self) -> list[Statement]:
        found = []
        table: tuple[str, ...] = ()
        for span in split(self.text, "\n"):
            if span.of(self.text).startswith("["):
                table = _path_of(span.of(self.text).strip("[]"))
                found.append(Statement(span, table, None))
            else:
                key, value = split(self.text, "=", span)
                found.append(Statement(span, (*table, *_path_of(key.of(self.text))), value))
        return found

    def blocks(self) -> list[list[Statement]]:
        """The statements of each entry, as far as they follow its header without a break."""
        blocks: list[list[Statement]] = []
        block: list[Statement] = []
        for statement in self.statements():
            if statement.path == ("rules",) and not statement.value:
                blocks.append(block := [])
            elif statement.path[0] != "rules":
                block = []
            block.append(statement)
        return blocks

    def _block(self, number: int) -> list[Statement]:
        self._require_whole_blocks()
        return self.blocks()[number]

    def _require_whole_blocks(self) -> None:
        sources = [self._lines_of(block).of(self.text) for block in self.blocks()]
        if [TomlBlocks(source).entries[0] for source in sources] != self.entries:
            raise InputError(
                "to edit this file's rules here, write each in one piece under its own [[rules]]"
            )

    def _lines_of(self, statements: Sequence[Statement]) -> Span:
        return Span(statements[0].span.start, line_end(self.text, statements[-1].span.end))

    def entry_span(self, number: int) -> Span:
        return self._lines_of(self._block(number))

    def change_head(self, changes: Mapping[str, object]) -> None:
        """A value of None removes its key."""
        for key, value in changes.items():
            self._change(self.statements(), (canonical(key),), key, value)

    def change_entry(self, number: int, changes: Mapping[str, object]) -> None:
        for key, value in changes.items():
            self._change(self._block(number), ("rules", canonical(key)), key, value)

    def _change(self, statements: list[Statement], path: tuple[str, ...], key: str, value: object) -> None:
        """A key may take several statements, as in `givens.r1c1 = 1` or under [givens]."""
        own = [each for each in statements if each.path[: len(path)] == path]
        [line] = assignments({key: "" if value is None else value})
        if value is not None and own and own[0].path == path and own[0].value:
            spelt = self.text[own[0].span.start : own[0].value.start]
            self._replace(own[0].span, spelt + line.partition(" = ")[2])
            return
        above = []
        for statement in statements:
            if not statement.value and statement.path != path[:-1]:
                break
            if statement not in own:
                above.append(statement)
        start = self._lines_of(above).end + 1 if above else 0
        for span in reversed([each.span for each in own if each.span.start >= start]):
            self.cut(span)
        if value is not None:
            self.splice(Span(start, start), f"{line}\n")
        for span in reversed([each.span for each in own if each.span.start < start]):
            self.cut(span)

    def add_entry(self, entry: Table) -> None:
        if self.head.get("rules") == []:
            self.change_head({"rules": None})
        self._require_whole_blocks()
        lines = [self.text.rstrip("\n"), "", "[[rules]]", *table_lines(entry, "rules.rules")]
        self.text = "\n".join(lines).lstrip("\n") + "\n"

    def remove_entry(self, number: int) -> None:
        self.cut(self.entry_span(number))

    def list_span(self, number: int, key: str) -> Span | None:
        """What lies between the brackets, if the entry has such a list in one statement."""
        for statement in self.blocks()[number]:
            if statement.path == ("rules", canonical(key)) and statement.value:
                return statement.value.inside if self.text[statement.value.start] == "[" else None
        return None

    def item_spans(self, number: int, key: str) -> list[Span]:
        self._require_whole_blocks()
        inside = self.list_span(number, key)
        return split(self.text, ",", inside) if inside else []

    def change_item(self, address: Address, value: object) -> None:
        self._replace(self.item_spans(address.entry, address.key)[address.item], toml_value(value))

    def remove_item(self, address: Address) -> None:
        spans = self.item_spans(address.entry, address.key)
        span = with_comma(self.text, spans[address.item])
        if address.item and self.text[span.end] == "]":
            gap = Span(spans[address.item - 1].end, span.start)
            span = Span(gap.start, span.end) if gap.of(self.text).strip(" ") == "," else span
        self.cut(span)

    def append_item(self, number: int, key: str, value: object) -> None:
        inside, written = self.list_span(number, key), toml_value(value)
        assert inside
        line = self.text[: inside.end].rpartition("\n")[2]
        end = Span(inside.end - len(line) + len(line.rstrip()), inside.end)
        if line.strip():
            space = "\n  " if len(line + written) > _WIDTH else "" if line.endswith("[") else " "
            self.put_item(inside, end, space + written)
        else:  # The closing bracket has a line of its own.
            indents = ["  ", *re.findall(r"\n([ \t]+)\S", inside.of(self.text))]
            self.put_item(inside, end, f"{indents[-1]}{written},\n{line}")

    def put_item(self, inside: Span, place: Span, written: str) -> None:
        """The item above may have been the last one, and then lacks a comma."""
        above = split(self.text, ",", Span(inside.start, place.start))
        lacks_comma = above and with_comma(self.text, above[-1]) == above[-1]
        self.splice(place, written)
        if lacks_comma:
            self.splice(Span(above[-1].end, above[-1].end), ",")

    def splice(self, span: Span, new: str) -> None:
        """The one change that takes no care of comments."""
        self.text = self.text[: span.start] + new + self.text[span.end :]

    def _replace(self, span: Span, new: str) -> None:
        """The comments within the old text go above the new."""
        self.splice(span, "\n".join([*comments_in(span.of(self.text)), new]))

    def cut(self, span: Span, keeps_comments: bool = True) -> None:
        """A line that is left empty goes too, and so does one of two blank lines that meet."""
        before, after = self.text[: span.start], self.text[span.end :].lstrip(" \t")
        if keeps_comments and (comments := comments_in(span.of(self.text))):
            after = "\n".join([*comments, after.removeprefix("\n")])
        elif after.startswith("\n"):
            before = before.rstrip(" \t")
            if not before or before.endswith("\n"):
                after = after[1:]
                before = before[:-1] if before.endswith("\n\n") and after[:1] in "\n" else before
        self.text = before + after

    def off_comments(self) -> list[Off]:
        found = []
        for span in comment_spans(self.text):
            if not span.of(self.text).startswith(OFF):
                continue
            source = "\n".join(line[len(OFF) :] for line in span.of(self.text).split("\n"))
            with suppress(tomllib.TOMLDecodeError):  # Then it is the setter's own comment.
                if source.startswith("[["):
                    entries = TomlBlocks(source).entries
                    table, note, block = "", "", source
                elif source.lstrip().startswith("{"):
                    table = source[: split(source, "\n")[0].end]
                    note, _, block = source.removeprefix(table).partition("\n")
                    entries = TomlBlocks(f"rules = [{table}]").entries
                else:
                    continue
                if len(entries) == 1 and isinstance(entries[0].get("kind"), str):
                    found.append(Off(span, entries[0], table, note, block))
        return found

    @property
    def switched_off(self) -> list[Table]:
        return [off.entry for off in self.off_comments()]

    def switch_off(self, entry: Table) -> None:
        """For an entry that has no place in the text."""
        self.text += f"{as_comment(toml_value(entry))}\n"

    def take_switched_off(self, number: int) -> Table:
        off = self.off_comments()[number]
        self.forget(off)
        return off.entry

    def forget(self, off: Off) -> None:
        """The setter's comments on it stay."""
        comments = comments_in(off.table + off.note.removesuffix(BROKEN_LINE) if off.table else off.block)
        if comments:
            self.splice(off.span, "\n".join(comments))
        else:
            self.cut(off.span, keeps_comments=False)


def as_comment(source: str) -> str:
    return OFF + source.replace("\n", f"\n{STILL_OFF}")


def _path_of(dotted_key: str) -> tuple[str, ...]:
    path, table = [], tomllib.loads(f"{dotted_key} = {{}}")
    while table:
        [(key, table)] = table.items()
        path.append(canonical(key))
    return tuple(path)


def with_plain_keys(table: Mapping[str, Any]) -> Table:
    """In a file's keys, case is ignored, and '-', '_' and a space are alike."""
    return {canonical(key).replace("-", "_"): value for key, value in table.items()}
