"""Writing files whole or not at all."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from encoders.errors import InputError

_IN_EVERY_CERTIFICATE = ("manifest.json", "puzzle.toml", "solution.json", "formula.cnf")
_CERTIFICATE_FILES = (*_IN_EVERY_CERTIFICATE, "proof.lrat", "proof.drat", "lemmas.json")

# A page, an SVG or an SMT formula may be someone's work, so only our own are known, by how they begin.
_GENERATED_OPENING = re.compile(
    rb'[c;] Gridproof: |\{"cells": \{"|\x89PNG'
    rb'|<svg [^>]* role="img" font-family="&#x27;'
    rb'|<!doctype html>\n(.*\n){4}<meta http-equiv="Content-Security-Policy" content="default-src .none.; '
)


_COMPRESSIONS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}
"""The standard library's module for each suffix."""


def names_compression(path: Path) -> bool:
    return path.suffix.lower() in _COMPRESSIONS


def format_suffix(path: Path) -> str:
    """The suffix that names a file's format: ".cnf" for both x.cnf and x.cnf.xz."""
    return Path(path.stem).suffix if names_compression(path) else path.suffix


def save_file(path: Path, content: bytes | Iterable[str]) -> None:
    """Replace a file in one step, unless it is part of a certificate. Compress it if its name says so."""
    require_replaceable(path, "", force=True)
    with _draft_of(path) as draft:
        if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
            _write_when_complete(path, content, path.suffix, scratch_folder=None)
            return
        _write_when_complete(draft, content, path.suffix, scratch_folder=draft.parent)
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path.resolve())


def _write_when_complete(
    path: Path, content: bytes | Iterable[str], suffix: str, scratch_folder: Path | None
) -> None:
    """Content that comes slowly gathers in a file without a name, of which not even a kill leaves a trace."""
    from tempfile import TemporaryFile

    with TemporaryFile(dir=scratch_folder) as gathered:
        if isinstance(content, bytes):
            gathered.write(content)
        else:
            gathered.writelines(text.encode() for text in content)
        gathered.seek(0)
        with path.open("wb") as file, _compressed(file, suffix, "wb") as stream:
            shutil.copyfileobj(gathered, stream)


def _compressed(file: IO[bytes], suffix: str, mode: str) -> Any:
    """The file as seen through the compression that the suffix names, if it names one."""
    module = _COMPRESSIONS.get(suffix.lower())
    if module == "gzip":  # Without a name and a time in its header, the bytes are the same on every run.
        return import_module(module).GzipFile("", mode, fileobj=file, mtime=0)
    return import_module(module).open(file, mode) if module else file


def require_replaceable(path: Path, source: str, *, force: bool) -> None:
    """Without `force`, only a file that can be made again may be lost."""
    if not path.is_file():
        return
    for read in (source, "/dev/stdin"):
        if os.path.exists(read) and path.samefile(read):  # noqa: PTH110 (Path fails on long text)
            raise InputError(f"{path} is the input; choose another name for the output")
    real = path.resolve()
    if real.name in _CERTIFICATE_FILES and all(
        real.with_name(name).exists() for name in _IN_EVERY_CERTIFICATE
    ):
        raise InputError(f"{path} belongs to a certificate; choose another name for the output")
    if not force and not _is_generated(real):
        raise InputError(f"{path} exists already; choose another name, or add --force to replace it")


def _is_generated(path: Path) -> bool:
    import lzma
    import zlib

    if format_suffix(path).lower() == ".cnf" or path.stat().st_size == 0:
        return True
    with path.open("rb") as file, _compressed(file, path.suffix, "rb") as stream:
        try:
            return bool(_GENERATED_OPENING.match(stream.read(300)))
        except (OSError, EOFError, lzma.LZMAError, zlib.error):  # It is not compressed as its name says.
            return False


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
    """A hidden name beside the path to write under. Whatever is left there at the end is removed."""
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
