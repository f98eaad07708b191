"""The line of a puzzle file that an error is about. Only a file with an error is ever scanned.

A message names its place from the outside in, as in "rule 2: killer: clue 3: unknown key 'totl'". Those
places lead to a part of the file, and what the message then quotes leads to a line of that part.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from encoders.formats.grids.lines import is_ruler
from encoders.model.fields import canonical

Path = tuple[str | int, ...]
"""The keys that lead to a value. The items of a list count from 1."""

_STRING = r'"""(?:\\.|[^\\])*?"{3,5}|' r"'''.*?'{3,5}|" r'"(?:\\.|[^"\\\n])*"|' r"'[^'\n]*'"
_WORD = rf"(?>{_STRING}|[\w+-]+)"
_KEY = rf"{_WORD}(?:[ \t]*\.[ \t]*{_WORD})*"
_TOKEN = re.compile(rf"#[^\n]*|(?P<key>{_KEY})(?=\s*[=:])|(?P<value>{_WORD}|[\[{{])|[\]}},]", re.DOTALL)
_HEADER_OR_TOKEN = re.compile(
    rf"^[ \t]*\[+[ \t]*(?P<header>{_KEY})[ \t]*\]+|{_TOKEN.pattern}", re.DOTALL | re.MULTILINE
)
_GRIDS = ("givens", "solution", "regions", "boxes")


class _Token(NamedTuple):
    """A key, a value or an opening bracket."""

    path: Path
    line: int
    text: str


def line_of(message: str, text: str) -> int:
    """The text is valid TOML or JSON."""
    tokens = list(_tokens(text))
    words, _, excerpt = message.partition("\n")
    path: Path = ()
    for place in words.split(": ")[:-1]:
        for outer in _with_its_rule(path):
            if (deeper := _follow(place, outer, tokens)) != outer and _under(deeper, tokens):
                path, words = deeper, words.partition(f"{place}: ")[2]
                break
    part = _under(path, tokens)
    if len(path) == 1 and path[0] in _GRIDS and (line := _line_of_row(words, part)):
        return line
    for outer in _with_its_rule(path):
        for mention in _mentions(words, excerpt):
            if line := _line_with(mention, _under(outer, tokens)):
                return line
    long_texts = [token for token in part if "\n" in token.text]
    line = _line_of_row(words, long_texts) if len(long_texts) == 1 else None
    return line or _line_of_a_word(words, part) or (part[0].line if part else 1)


def _with_its_rule(path: Path) -> list[Path]:
    """A clue also has the keys that its rule gives to all its clues."""
    return [path, path[:-2]] if path[-2:-1] == ("clues",) else [path]


def _under(path: Path, tokens: list[_Token]) -> list[_Token]:
    return [token for token in tokens if token.path[: len(path)] == path]


def _follow(place: str, path: Path, tokens: list[_Token]) -> Path:
    """Where a place would be. A rule with an id, or a definition, may be anywhere in the file."""
    if item := re.fullmatch(r"(rule|clue) (\d+)", place):
        return (*path, f"{item[1]}s", int(item[2]))
    if named := re.fullmatch(r"the rule with the id '(.*)'", place):
        ids = (token for token in tokens if token.path[-1:] == ("id",) and _bare(token.text) == named[1])
        return next((token.path[:-1] for token in ids), path)
    if named := re.search(r"the definition of '?(\w+)", place):
        headings = (token for token in tokens if token.path[:-1] == ("definitions",))
        return next((each.path for each in headings if re.match(rf"\W*{named[1]}\b", each.text)), path)
    return (*path, canonical(_bare(place)))


def _mentions(words: str, excerpt: str) -> list[str]:
    """What a message shows of the file: a line of an expression, then quotations and cells."""
    complaint = words.rpartition(": ")[2]
    pieces = [excerpt.partition("\n")[0]]
    for text in (complaint, words):
        pieces += re.findall(r"(?<!\w)'(.+?)(?:'(?!\w)|\.\.\.$)", text) + re.findall(r"\br\d+c\d+", text)
    return [bare for piece in pieces if (bare := piece.strip(" ."))]


def _line_with(mention: str, tokens: list[_Token]) -> int | None:
    """A whole key or value goes before a part of one, and an outer key before an inner one."""
    if whole := [token for token in tokens if _bare(token.text) == mention]:
        return min(whole, key=lambda token: len(token.path)).line
    pattern = re.compile(rf"(?<!\w){re.escape(mention)}(?!\w)", re.IGNORECASE)
    for token in tokens:
        if found := pattern.search(token.text):
            return token.line + token.text.count("\n", 0, found.start())
    return None


def _line_of_a_word(words: str, tokens: list[_Token]) -> int | None:
    """The first word of a complaint that is a key or a whole value, such as `digits` or `r9`."""
    lines = {canonical(_bare(token.text)): token.line for token in reversed(tokens)}
    named = map(canonical, re.findall(r"\b[a-z][\w-]*", words.rpartition(": ")[2]))
    return next((lines[word] for word in named if word in lines), None)


def _line_of_row(words: str, grid: list[_Token]) -> int | None:
    """In a grid that is written row by row, the line of the row or the cell that the message names."""
    named = re.search(r"\b(?:row |r(?=\d+c\d))(\d+)", words)
    if not named:
        return None
    listed = [token.line for token in grid if token.path[1:] == (int(named[1]),)]
    if listed or "\n" not in grid[-1].text:
        return min(listed, default=None)
    lines = enumerate(_bare(grid[-1].text).split("\n"), grid[-1].line)
    rows = [number for number, line in lines if line.strip() and not is_ruler(line)]
    return dict(enumerate(rows, 1)).get(int(named[1]))


def _tokens(text: str) -> Iterator[_Token]:
    table: Path = ()
    path: Path = ()
    brackets: list[Path] = []
    tables: Counter[Path] = Counter()
    line, position = 1, 0
    # Within a list, a line such as ["r1c1"] only looks like a header.
    while token := (_TOKEN if brackets else _HEADER_OR_TOKEN).search(text, position):
        line += text.count("\n", position, token.start())
        if token.lastgroup == "header":
            path = table = _table(_keys(token["header"]), "[[" in token[0], tables)
        elif token.lastgroup == "key":
            path = (*(brackets[-1] if brackets else table), *_keys(token["key"]))
        if token.lastgroup:
            yield _Token(path, line, token[token.lastgroup])
        if token[0] in ("[", "{"):
            brackets.append(path)
            path += (1,) if token[0] == "[" else ()
        elif token[0] in ("]", "}"):
            path = brackets.pop()
        elif token[0] == "," and isinstance(path[-1], int):
            path = (*path[:-1], path[-1] + 1)
        line, position = line + token[0].count("\n"), token.end()


def _table(keys: Path, is_new_item: bool, tables: Counter[Path]) -> Path:
    """The path of a header. `tables` counts the items so far of each list of tables."""
    path: Path = ()
    for depth, key in enumerate(keys, 1):
        path += (key,)
        if is_new_item and depth == len(keys):
            tables[path] += 1
        if tables[path]:
            path += (tables[path],)
    return path


def _keys(dotted: str) -> Path:
    return tuple(canonical(_bare(key)) for key in re.findall(_WORD, dotted))


def _bare(text: str) -> str:
    return text.strip("\"'")
