"""The hidden folder where an output grows, until it moves into place whole."""

import errno
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from onoma.bulk.identity import difference
from onoma.bulk.journal import read_state, write_state
from onoma.errors import OnomaError

_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

_log = logging.getLogger("onoma")


@contextmanager
def workspace(target: Path, job: dict[str, Any], resume: bool, pickled: bool) -> Iterator[Path]:
    """Yield a folder for the job's files. It outlives a failure, if it holds any work."""
    # Hidden, so that nothing that reads the folder around it takes it for data.
    home = target.with_name(f".{target.name}.partial")
    # Unpickling runs code, so nobody else may have had a hand in the pieces.
    if pickled and home.exists() and os.name == "posix" and home.stat().st_uid != os.geteuid():
        raise OnomaError(f"{home} belongs to another user. Choose another output.")
    try:
        home.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise OnomaError(
            f"Cannot write {target}: {error.strerror}. Choose another output."
        ) from None
    folder = home / "work"
    lock = FileLock(home / "lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise OnomaError(f"Another job is writing {target}. Wait for it, or stop it.") from None
    keep = True
    try:
        earlier = read_state(folder / "job.json") if _holds_work(folder) else {}
        if resume and earlier and (reason := difference(earlier, job)):
            raise OnomaError(
                f"Cannot resume {target}: {reason}. To start afresh, leave out --resume."
            )
        if not (resume and earlier):
            if earlier:
                _log.warning("Starting %s afresh, since --resume was not given.", target)
            (folder / "job.json").unlink(missing_ok=True)
            if folder.exists():
                shutil.rmtree(folder)
            folder.mkdir()
            write_state(folder / "job.json", job)
        yield folder
        keep = False
    except KeyboardInterrupt:
        _log.warning("Stopped. To go on, run the same command with --resume.")
        raise
    except OSError as error:
        if error.errno not in _FULL:
            raise
        raise OnomaError(
            f"Cannot write {target}: {error.strerror}. "
            "Make room, then run the same command with --resume."
        ) from None
    finally:
        if not (keep and _holds_work(folder)):
            (folder / "job.json").unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
        lock.release()
        if not folder.exists():
            shutil.rmtree(home, ignore_errors=True)


def _holds_work(folder: Path) -> bool:
    return any(folder.glob("*/checkpoint.json"))
