"""From a link or a bare payload to the data that is packed in it."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import unquote

from encoders.errors import InputError, quoted
from encoders.formats.links import grid_addresses, lz_string, slashes
from encoders.formats.links.sudokupad import shortened
from encoders.formats.native.puzzle_file import parse_json

SUDOKUPAD_HOSTS = (
    "sudokupad.app",
    "alpha.sudokupad.app",
    "beta.sudokupad.app",
    "sudokupad.svencodes.com",
    "app.crackingthecryptic.com",
    "test.crackingthecryptic.com",
)
"""Only these hosts' short links are fetched."""

_ADDRESS = re.compile(
    r"(?:https?://?(?:www\.)?([^/?#]+)|(?:www\.)?([\w.-]+\.[a-z]{2,})(?=/|$))/?(.*)",
    re.IGNORECASE | re.DOTALL,
)
_PREFIX = re.compile("fpuzzles|fpuz|scl|ctc")
_PAYLOAD = re.compile(rf"(?:^|[/?#=]|%2[Ff]|%3[Dd])(?:{_PREFIX.pattern})?(N4[^?&#]{{30,}})")
"""A packed text that begins with { begins with N4."""
_UNPACKED_AFTER_HOST = re.compile(
    r"(?:sudoku/|webapp/)?(?:\?puzzleid=)?(?:scl|ctc|fpuz|fpuzzles)?(\{.*\}|%7B.*(?:%7D|\}))(?:[?&#].*)?",
    re.IGNORECASE | re.DOTALL,
)
_PENPA = re.compile(r"(?:^|[?#])(?=(?:[^?#]*&)?m=(?:solve|edit)\b)(?=(?:[^?#]*&)?p=)([^?#]*)")


class PenpaLink(NamedTuple):
    """Penpa+ has many hosts, so its links are known by their parameters."""

    parameters: str


def content_of(text: str, fetch: bool) -> Any:
    """The editor's JSON, a `PenpaLink`, or a `Sketch` if the address itself is the grid."""
    text = text.strip()
    if text.startswith("{"):
        return _written_out(text)
    link = "".join(line.strip(" \t\r") for line in text.split("\n")).strip("<>\"'")
    if markdown := re.fullmatch(r"\[[^]]*\]\((.*)\)", link):
        link = markdown[1]
    if penpa := _PENPA.search(link.replace("&amp;", "&")):
        return PenpaLink(penpa[1])
    address = _ADDRESS.fullmatch(link)
    if not address:
        return _unpacked(link.replace("&amp;", "&"))
    host, rest = (address[1] or address[2]).lower(), address[3]
    if host in grid_addresses.READERS:
        return grid_addresses.READERS[host](rest)
    if payload := _payload_in(host, rest):
        return _unpacked(payload)
    return grid_addresses.on_any_site(host, rest) or _unpacked(_payload_by_id(host, rest, fetch))


def _payload_in(host: str, rest: str) -> str | None:
    """A payload is known by its look, since the editors have many hosts and mirrors."""
    if unpacked := _UNPACKED_AFTER_HOST.fullmatch(rest):
        return unpacked[1] if unpacked[1].startswith("{") else unquote(unpacked[1])
    if "penpa" in f"{host}/{rest[:40]}".partition("N4")[0].lower():
        raise InputError("this Penpa+ link holds no puzzle; give the long one, which has &p= in it")
    packed = _PAYLOAD.search(rest)
    return unquote(packed[1]) if packed else None


def _payload_by_id(host: str, rest: str, fetch: bool) -> str:
    if query := re.search(r"[?&#](?:load|puzzle|puzzleid)=([^&#]*)", rest):
        if host not in SUDOKUPAD_HOSTS:
            return query[1]
        rest = query[1]
    if host == "f-puzzles.com" or host == "tinyurl.com":
        raise InputError("this is a short link; open it, and export the long one, which has ?load= in it")
    if host not in SUDOKUPAD_HOSTS:
        raise InputError(
            f"this link to {quoted(host)} holds no grid, and no puzzle of f-puzzles, SudokuPad, "
            "SudokuMaker, Penpa+ or ISS"
        )
    puzzle_id = unquote(re.split("[?&#]", re.sub("^(sudoku|webapp)/", "", rest))[0])
    if _PREFIX.match(puzzle_id) and len(puzzle_id) > 40:
        return puzzle_id
    if puzzle_id.startswith("scf") and len(puzzle_id) > 20:
        raise InputError("a SudokuPad link of the scf kind cannot be read; give its givens as a text grid")
    if not re.fullmatch(r"[\w-]+(/[\w-][\w .-]*)*/?", puzzle_id):
        raise InputError("the link names no puzzle")
    if not fetch:
        raise InputError(f"this short link's puzzle is kept on {host}; add --fetch to download it")
    from encoders.formats.links.fetching import fetch_puzzle

    return fetch_puzzle(host, puzzle_id.rstrip("/")).strip()


def _unpacked(payload: str) -> Any:
    if payload.startswith("{"):
        return _written_out(payload)
    packed = _PREFIX.sub("", payload, 1) if _PREFIX.match(payload) else payload
    try:
        return _json_or_shortened(lz_string.decompress(packed))
    except InputError:
        texts = slashes.repaired_texts(lz_string.letters_of(packed), _is_whole)
        if not texts:
            raise
        if len(texts) > 1:
            raise InputError("the link is mangled: it lost a slash, which fits in several places") from None
        return _json_or_shortened(texts.pop())


def _is_whole(text: str) -> bool:
    try:
        return isinstance(_json_or_shortened(text), dict)
    except InputError:
        return False


def _written_out(text: str) -> Any:
    """A puzzle that is not packed: JSON, or SudokuPad's shortened form, whose keys have no quotes."""
    if re.match(r'\{\s*"', text):
        return parse_json(text)
    try:
        return shortened.parse(text)
    except (ValueError, RecursionError):
        raise InputError("this begins with {, but is neither JSON nor a whole SudokuPad puzzle") from None


def _json_or_shortened(text: str) -> Any:
    for parse in (json.loads, shortened.parse):
        with suppress(ValueError, RecursionError):
            return parse(text)
    raise InputError("the link is mangled: its payload does not unpack to a puzzle")
