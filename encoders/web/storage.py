"""The one file that the page may save, and the drafts that outlast a stopped server."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_state_path

from encoders.errors import InputError, quoted
from encoders.formats.loading import read_file
from encoders.formats.saving import names_compression, save_file


class ChangedElsewhereError(InputError):
    """The file is no longer the version from which the page's text came."""


class Storage:
    """A *version* is a hash of the file's text. Without a `path`, there is only the `first_text`."""

    def __init__(self, path: Path | None, first_text: str) -> None:
        self._path = path
        self._first_text = first_text
        self.key = _hash(str(path.resolve()) if path else first_text)
        """It tells this puzzle's drafts from others'."""
        self._folder = user_state_path("gridproof") / "drafts"

    def usual_ports(self) -> range:
        """The same at every start, since only a page on the same port can read what the browser has kept."""
        first = 20_000 + int(_hash(str(self._folder / self.key)), 16) % 10_000
        return range(first, first + 20)

    def saved(self) -> dict[str, Any]:
        exists = bool(self._path and self._path.exists())
        text = read_file(self._path) if exists else self._first_text
        name = self._path.name if self._path else None
        return {"name": name, "text": text, "version": _hash(text), "exists": exists}

    def save(self, text: str, version: str) -> dict[str, Any]:
        if self._path is None:
            raise InputError("the page was not started with a puzzle file, so it can only download one")
        if names_compression(self._path):
            raise InputError(f"{self._path.name} would be saved compressed, which the page cannot read")
        with self._lock():
            if self.saved()["version"] != version:
                raise ChangedElsewhereError(f"{self._path.name} was changed by another program")
            save_file(self._path, [text])
            return self.saved()

    def drafts(self) -> list[dict[str, Any]]:
        """Each is a text that a tab did not save, with the version from which it came."""
        with self._lock():
            return [
                json.loads(path.read_bytes())
                | {"name": path.stem.removeprefix(self.key), "time": path.stat().st_mtime}
                for path in self._folder.glob(f"{self.key}*.json")
            ]

    def keep_draft(self, name: str, text: str, version: str) -> None:
        with self._lock():
            save_file(self._draft(name), [json.dumps({"text": text, "version": version})])

    def drop_draft(self, name: str) -> None:
        with self._lock():
            self._draft(name).unlink(missing_ok=True)

    def _draft(self, name: str) -> Path:
        if not re.fullmatch("[0-9a-f-]{0,50}", name):
            raise InputError(f"{quoted(name)} is not the name of a draft")
        return self._folder / f"{self.key}{name}.json"

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """Shut out other threads and other servers. SQLite's lock does so on every system."""
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._folder / "lock")) as database:
                database.execute("BEGIN EXCLUSIVE")
                yield
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"cannot write in {self._folder}: {error}") from None


def _hash(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]
