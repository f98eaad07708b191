"""Rules of one's own."""

import os
from pathlib import Path

from encoders.formats.reading import read_file
from encoders.rules import registry


def load_plugin(path: str | os.PathLike[str]) -> tuple[str, ...]:
    """Run a Python file, and make the rules that it defines known by their kinds, which are returned."""
    return tuple(registry.install_plugin(str(path), read_file(Path(path))))
