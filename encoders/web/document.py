"""The text of a puzzle file, changed one key at a time so that the rest stays as the setter wrote it."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import tomlkit

from encoders.errors import InputError
from encoders.formats.native.puzzle_writer import assignments, table_lines, toml_value
from encoders.model.fields import canonical

Table = dict[str, Any]

_STRING = r'"""(?:\\.|[^\\])*?"{3,5}|' r"'''.*?'{3,5}|" r'"(?:\\.|[^"\\\n])*"|' r"'[^'\n]*'"
_HEADER = r"""^[ \t]*\[\[?[ \t]*["']?[A-Za-z][\w-]*["']?[ \t]*\]\]?(?=[ \t]*(?:\#|$))"""
_TOKEN = re.compile(
    rf"{_STRING}|(?P<comment>#[^\n]*)|(?P<header>{_HEADER})|(?P<open>\[)|(?P<close>\])",
    re.DOTALL | re.MULTILINE,
)
_LAST_COMMENTS = re.compile(r"(?:^[ \t]*(?:#.*)?\n)*\Z", re.MULTILINE)
_OFF = "# off: "


class TomlBlocks:
    """A valid TOML text, in blocks: the keys of the puzzle, and then one for each header.

    A clue that is switched off is kept as a comment, such as `# off: { kind = "anti-king" }`.
    """

    def __init__(self, text: str) -> None:
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").rstrip("\n") + "\n"
        starts = list(_header_starts(text))
        self._blocks = [text[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]

    def __str__(self) -> str:
        return "".join(self._blocks).rstrip("\n") + "\n"

    @property
    def head(self) -> Table:
        """All the puzzle's keys, wherever they stand."""
        return with_plain_keys(tomllib.loads(str(self)))

    @property
    def entries(self) -> list[Table]:
        """Its [[rules]]."""
        return [with_plain_keys(entry) for entry in self.head.get("rules", ())]

    def _entry_blocks(self) -> list[int]:
        """Where the entries stand. It refuses a file in which an entry is not exactly one block."""
        places = [at for at, block in enumerate(self._blocks) if at and block.lstrip().startswith("[[")]
        tables = [with_plain_keys(_own_table(tomllib.loads(self._blocks[at]))) for at in places]
        if tables != self.entries:
            raise InputError(
                "to edit this file's rules here, write each in one piece under its own [[rules]]"
            )
        return places

    def change_head(self, changes: Mapping[str, object]) -> None:
        """A value of None removes its key."""
        changed = set(map(canonical, changes))
        for at in reversed(range(1, len(self._blocks))):
            if changed.intersection(map(canonical, tomllib.loads(self._blocks[at]))):
                self._remove(at)  # The key had a header of its own, such as [givens].
        self._change(0, changes)

    def change_entry(self, number: int, changes: Mapping[str, object]) -> None:
        self._change(self._entry_blocks()[number], changes)

    def add_entry(self, entry: Table) -> None:
        if self.head.get("rules") == []:
            self.change_head({"rules": None})
        self._entry_blocks()  # It may refuse.
        self._blocks[-1] = self._blocks[-1].rstrip("\n") + "\n\n"
        self._blocks.append("\n".join(["[[rules]]", *table_lines(entry, "rules.rules")]) + "\n")

    def remove_entry(self, number: int) -> None:
        self._remove(self._entry_blocks()[number])

    def _remove(self, at: int) -> None:
        if comments := _comments_in(self._blocks.pop(at)):
            self._blocks[at - 1] += "\n".join(comments) + "\n"

    def _change(self, at: int, changes: Mapping[str, object]) -> None:
        """The comments at a block's end belong to the next, so new keys go above them."""
        old = self._blocks[at]
        ending = _LAST_COMMENTS.search(old)
        assert ending
        body, tail = (old[: ending.start()], ending[0]) if ending.start() else (old, "")
        document = tomlkit.parse(body)
        table = _own_table(document) if at else document
        spellings = {canonical(key): key for key in table}
        for key, value in changes.items():
            spelt = spellings.get(canonical(key), key)
            if value is None:
                table.pop(spelt, None)
            else:
                [line] = assignments({"value": value})
                table[spelt] = tomlkit.parse(line).item("value")
        changed = tomlkit.dumps(document)
        lost = Counter(_comments_in(body)) - Counter(_comments_in(changed))
        self._blocks[at] = changed + "".join(f"{comment}\n" for comment in lost.elements()) + tail

    @property
    def switched_off(self) -> list[Table]:
        return [entry for _, _, entry in self._off_lines()]

    def switch_off(self, entry: Table) -> None:
        self._blocks[-1] = self._blocks[-1].rstrip("\n") + f"\n{_OFF}{toml_value([entry])[1:-1]}\n"

    def take_switched_off(self, number: int) -> Table:
        at, comment, entry = list(self._off_lines())[number]
        before, after = self._blocks[at][: comment.start()], self._blocks[at][comment.end() :]
        note = "".join(_comments_in(comment[0].removeprefix(_OFF)))
        if not note and (not before or before.endswith("\n")):
            after = after.removeprefix("\n")
        self._blocks[at] = before + note + after
        return entry

    def _off_lines(self) -> Iterator[tuple[int, re.Match[str], Table]]:
        for at, block in enumerate(self._blocks):
            for token in _TOKEN.finditer(block):
                if not token[0].startswith(_OFF):
                    continue
                with suppress(tomllib.TOMLDecodeError):  # Then it is the setter's own comment.
                    entry = tomllib.loads(f"entry = {token[0].removeprefix(_OFF)}")["entry"]
                    if isinstance(entry, dict) and isinstance(entry.get("kind"), str):
                        yield at, token, entry


def _header_starts(text: str) -> Iterator[int]:
    """Within a list, a line such as `["r1c1"]` only looks like a header."""
    depth = 0
    for token in _TOKEN.finditer(text):
        if token["open"]:
            depth += 1
        elif token["close"]:
            depth -= 1
        elif token["header"] and depth == 0:
            yield token.start()


def _own_table(block: Any) -> Any:
    [[table]] = block.values()
    return table


def with_plain_keys(table: Mapping[str, Any]) -> Table:
    """In a file's keys, case is ignored, and '-', '_' and a space are alike."""
    return {canonical(key).replace("-", "_"): value for key, value in table.items()}


def _comments_in(text: str) -> list[str]:
    return [token["comment"] for token in _TOKEN.finditer(text) if token["comment"]]
