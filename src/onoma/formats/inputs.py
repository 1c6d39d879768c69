"""The files that a user's paths stand for: folders and archives are walked in name order."""

import logging
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from onoma.errors import InputError, Source
from onoma.files import StrPath
from onoma.formats.streams import without_compression
from onoma.paths import listed

Inputs = StrPath | Iterable[StrPath]

_ARCHIVE = re.compile(r"\.(zip|tgz|tar(\.(gz|bz2|xz))?)$", re.IGNORECASE)
is_not_data = re.compile(
    r"[.].*|~\$.*|__MACOSX|_SUCCESS|.*\.conf|.*\.errors\.jsonl|(readme|licen[cs]e|copying)(\.\w+)?",
    re.IGNORECASE,
).fullmatch


class File(NamedTuple):
    """`path` is None for standard input. `named` is false for a file found in a folder."""

    path: Path | None
    name: str
    stem: str | None
    named: bool = True

    @property
    def is_report(self) -> bool:
        """A page or a map that lies in a folder is an earlier result, and never input."""
        return not self.named and self.name.lower().endswith((".html", ".geojson"))


def input_files(inputs: Inputs) -> list[File]:
    """List every file first, so that a wrong path fails before any work is done."""
    files = []
    for given in listed(inputs):
        path = Path(given)
        if os.fspath(given) == "-":
            files.append(File(None, "standard input", None))
        elif path.is_dir():
            files += _walk(path, str(path))
        elif path.exists():
            files.append(File(path, str(path), without_compression(path).stem))
        else:
            raise InputError("there is no such file or folder.", Source(str(path)))
    return files


def is_archive(file: File) -> bool:
    return bool(file.path and _ARCHIVE.search(file.path.name))


@contextmanager
def unpacked(archive: File) -> Iterator[list[File]]:
    import tarfile
    import tempfile
    import zipfile

    assert archive.path
    with tempfile.TemporaryDirectory(prefix="onoma-") as folder:
        try:
            if archive.path.suffix.lower() == ".zip":
                shutil.unpack_archive(archive.path, folder, "zip")
            else:
                shutil.unpack_archive(archive.path, folder, "tar", filter="data")
        except (OSError, EOFError, RuntimeError, tarfile.TarError, zipfile.BadZipFile) as error:
            raise InputError(f"cannot be unpacked: {error}.", Source(archive.name)) from None
        yield _walk(Path(folder), archive.name)


def brat_partner(path: Path) -> Path | None:
    """The .ann beside a .txt, or the .txt beside an .ann, if it is there."""
    other = {".txt": ".ann", ".ann": ".txt", ".TXT": ".ANN", ".ANN": ".TXT"}.get(path.suffix)
    return path.with_suffix(other) if other and path.with_suffix(other).is_file() else None


def refuse_to_overwrite(inputs: Inputs, output: StrPath) -> None:
    """Stop if writing `output` would replace an input, under whatever name or link."""
    target = Path(output)
    if os.fspath(output) == "-" or not target.exists():
        return
    for file in input_files(inputs):
        if file.path is None:
            clash = _is_standard_input(target)
        else:
            read = [] if file.is_report else [file.path, brat_partner(file.path)]
            read += file.path.resolve().parents
            clash = any(path and path.exists() and path.samefile(target) for path in read)
        if clash:
            raise InputError(
                f"writing here would overwrite the input {file.name}. Choose another output.",
                Source(str(target)),
            )


def _is_standard_input(path: Path) -> bool:
    try:
        return path.is_file() and os.path.samestat(os.fstat(0), path.stat())
    except OSError:
        return False


def _walk(folder: Path, name: str) -> list[File]:
    def fail(error: OSError) -> None:
        raise InputError(f"cannot be read: {error.strerror}.", Source(error.filename))

    files = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = sorted(each for each in folders if not is_not_data(each))
        for link in filter(Path.is_symlink, (Path(parent, each) for each in folders)):
            logging.getLogger("onoma").warning("Skipped the link %s. Name it to read it.", link)
        for path in (Path(parent, each) for each in sorted(names)):
            if is_not_data(path.name) or (path.suffix == ".txt" and brat_partner(path)):
                continue
            inner = path.relative_to(folder)
            stem = without_compression(inner).with_suffix("").as_posix()
            files.append(File(path, os.path.join(name, inner), stem, named=False))
    if not files:
        raise InputError("there is no file to read in it.", Source(name))
    return files
