"""What must be the same for a job to go on where another stopped."""

import hashlib
import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

from onoma.formats.inputs import File, brat_partner

_FORMAT_VERSION = 1
_PIPE = "pipe"


def identity(files: list[File], settings: dict[str, Any], hash_inputs: bool) -> dict[str, Any]:
    """Without `hash_inputs`, an input is known by its size and the time that it last changed."""
    mark = _digest if hash_inputs else _size_and_time
    inputs = []
    for file in files:
        if file.path is None or not file.path.is_file():
            inputs.append([file.name, _PIPE if file.named else None])
        else:
            paths = filter(None, (file.path, brat_partner(file.path)))
            inputs.append([file.name, " ".join(map(mark, paths))])
    job = {"format version": _FORMAT_VERSION, "version of Onoma": version("onoma")}
    return dict(json.loads(json.dumps(job | settings | {"inputs": inputs})))


def difference(then: dict[str, Any], now: dict[str, Any]) -> str | None:
    """Why the job `now` cannot finish the job `then`, if it cannot."""
    for key, value in now.items():
        if key != "inputs" and then.get(key) != value:
            return f"the {key} changed"
    before, after = dict(then["inputs"]), dict(now["inputs"])
    for name in before | after:
        if name not in before or name not in after:
            return f"the input changed ({name} is {'new' if name in after else 'gone'})"
        if _PIPE in (before[name], after[name]):
            return f"{name} is a pipe, so there is no telling whether it holds the same input"
        if before[name] != after[name]:
            return f"the input {name} changed"
    return None if then["inputs"] == now["inputs"] else "the order of the inputs changed"


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:  # Its reader reports it.
        return "unreadable"


def _size_and_time(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}"
