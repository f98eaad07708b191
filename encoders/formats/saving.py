"""Writing files whole or not at all."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from encoders.errors import InputError

CERTIFICATE_FILES = ("manifest.json", "puzzle.toml", "solution.json", "formula.cnf", "proof.drat")


def save_file(path: Path, content: bytes | Iterable[str], source: str = "") -> None:
    """Replace a file in one step, unless it is the `source` of the content, or part of a certificate."""
    from tempfile import TemporaryFile

    _require_expendable(path, source)
    is_device = path.exists() and not path.is_file()
    # Content that comes slowly gathers in a file without a name, of which not even a kill leaves a trace.
    with _draft_of(path) as draft, TemporaryFile(dir=None if is_device else draft.parent) as gathered:
        gathered.writelines([content] if isinstance(content, bytes) else (text.encode() for text in content))
        gathered.seek(0)
        with (path if is_device else draft).open("wb") as file:
            shutil.copyfileobj(gathered, file)
        if not is_device:
            with suppress(FileNotFoundError):
                shutil.copymode(path, draft)
            draft.replace(path.resolve())


def _require_expendable(path: Path, source: str) -> None:
    if not path.is_file():
        return
    for read in (source, "/dev/stdin"):
        if os.path.exists(read) and path.samefile(read):  # noqa: PTH110 (Path fails on long text)
            raise InputError(f"{path} is the input; choose another name for the output")
    real = path.resolve()
    if real.name in CERTIFICATE_FILES and all(real.with_name(name).exists() for name in CERTIFICATE_FILES):
        raise InputError(f"{path} belongs to a certificate; choose another name for the output")


def require_unused(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists already; name a new or empty folder")


def save_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Make a new folder appear with all its files at once."""
    require_unused(folder)
    with _draft_of(folder) as draft:
        draft.mkdir(parents=True)
        for name, text in files.items():
            (draft / name).write_bytes(text.encode())
        if folder.exists():
            folder.resolve().rmdir()
        draft.rename(folder.resolve())


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    draft = path.resolve().parent / f".{path.name[:100]}.{os.getpid()}.part"
    try:
        yield draft
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        elif draft.exists():
            draft.unlink()
