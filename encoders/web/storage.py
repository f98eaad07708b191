"""The one file that the page may save, and the draft that outlasts a stopped server."""

import json
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any

from platformdirs import user_state_path

from encoders.errors import InputError
from encoders.formats.loading import read_file
from encoders.formats.saving import names_compression, save_file


class ChangedElsewhereError(InputError):
    """The file is no longer the version from which the page's text came."""


class Storage:
    """A *version* is a hash of the file's text. Without a `path`, there is only the `first_text`."""

    def __init__(self, path: Path | None, first_text: str) -> None:
        self._path = path
        self._first_text = first_text
        self._lock = Lock()
        self.key = _hash(str(path.resolve()) if path else first_text)
        """It tells this puzzle's draft from others'."""
        self._draft = user_state_path("gridproof") / "drafts" / f"{self.key}.json"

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
        with self._lock:
            if self.saved()["version"] != version:
                raise ChangedElsewhereError(f"{self._path.name} was changed by another program")
            save_file(self._path, [text])
            draft = self.draft()
            if draft and draft["text"] == text:  # Any other holds a later edit, or another tab's.
                self._draft.unlink()
            return self.saved()

    def draft(self) -> Any:
        """The last text that was not saved, with the version from which it came; or None."""
        return json.loads(read_file(self._draft)) if self._draft.exists() else None

    def keep_draft(self, text: str, version: str) -> None:
        with self._lock:
            if _hash(text) == version:
                self._draft.unlink(missing_ok=True)
            else:
                self._draft.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                save_file(self._draft, [json.dumps({"text": text, "version": version})])


def _hash(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]
