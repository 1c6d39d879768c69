"""Where Onoma keeps what it can rebuild, and how results appear whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

StrPath = str | os.PathLike[str]


def cache_folder(name: str) -> Path:
    base = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "onoma"
    folder = Path(os.environ.get("ONOMA_CACHE") or base) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def atomically(path: Path) -> Iterator[Path]:
    """Yield a free name for a file or folder, which moves to `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name:.50}.{os.urandom(4).hex()}.partial")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        if str(error.filename) != str(draft):
            raise
        # The user knows only the name that they gave.
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        with suppress(OSError):
            draft.unlink()
