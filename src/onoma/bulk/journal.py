"""What a job has done so far, kept so that it can go on after any crash.

Output and errors are appended to a file each. A checkpoint, replaced in one step after those are on
disk, says how much of each counts. Whatever lies beyond is cut off when the job resumes.
"""

import json
import logging
import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from onoma.bulk.tagging import Tagged
from onoma.errors import InputError, Source

_SECONDS_BETWEEN_CHECKPOINTS = 0.5


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.spool = folder / "output.pieces"
        self.errors = folder / "errors.pieces"
        self._checkpoint = folder / "checkpoint.json"
        self.counts: Counter[str] = Counter(read_state(self._checkpoint))

    def drop_if_damaged(self) -> None:
        """Start over if the files hold less than the checkpoint counts on."""
        for path in (self.spool, self.errors):
            if self.counts[path.name] > (path.stat().st_size if path.exists() else 0):
                logging.getLogger("onoma").warning("%s is cut short. Starting it afresh.", path)
                self._checkpoint.unlink()
                self.counts.clear()

    def record(self, results: Iterable[Tagged]) -> None:
        """Append the results that follow the first `counts["items"]` items of input."""
        self.folder.mkdir(exist_ok=True)
        with self.spool.open("ab") as spool, self.errors.open("ab") as errors:
            spool.truncate(self.counts[self.spool.name])
            errors.truncate(self.counts[self.errors.name])
            due = 0.0
            for data, failures, counts in results:
                self.counts[self.spool.name] += spool.write(data)
                self.counts[self.errors.name] += errors.write(b"".join(map(_line, failures)))
                self.counts.update(counts)
                if time.monotonic() >= due:
                    self._save(spool, errors)
                    due = time.monotonic() + _SECONDS_BETWEEN_CHECKPOINTS
            self._save(spool, errors)

    def failures(self) -> Iterator[InputError]:
        with self.errors.open("rb") as lines:
            for record in map(json.loads, lines):
                source = Source(record["file"], record["line"]) if record["file"] else None
                yield InputError(record["problem"], source)

    def _save(self, *files: IO[bytes]) -> None:
        for file in files:
            file.flush()
            os.fsync(file.fileno())
        write_state(self._checkpoint, self.counts)


def read_state(path: Path) -> dict[str, Any]:
    """Empty if there is no such file, or it is damaged."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def write_state(path: Path, state: dict[str, Any]) -> None:
    draft = path.with_suffix(".draft")
    draft.write_text(json.dumps(state))
    move_durably(draft, path)


def move_durably(draft: Path, path: Path) -> None:
    """Even a power cut leaves `path` as it was, or whole."""
    if draft.is_file():
        with draft.open("ab") as file:
            os.fsync(file.fileno())
    draft.replace(path)


def _line(error: InputError) -> bytes:
    source = error.source
    record = {"file": source and source.file, "line": source and source.line}
    if cause := getattr(error, "cause", None):
        record["cause"] = cause
    return json.dumps(record | {"problem": error.problem}).encode() + b"\n"
