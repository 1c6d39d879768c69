"""A job on Ray Data. Each worker reads its own shard and keeps its own journal, so no text passes
through this process, and a shard whose worker dies goes on from its last checkpoint.
"""

import logging
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock

from onoma.bulk.chunks import chunks
from onoma.bulk.journal import Journal, move_durably
from onoma.bulk.outputs import Output
from onoma.bulk.progress import progress_bar
from onoma.bulk.tagging import ChunkTagger
from onoma.errors import InputError, OnomaError, Source, require_extra
from onoma.formats.inputs import File
from onoma.formats.reading import scan
from onoma.formats.streams import suffix_of

_SHARD_FORMATS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".parquet": "parquet"}
_CONNECT_SECONDS = 10


def check_shards(address: str, files: list[File]) -> None:
    """Refuse what cannot work before Ray is asked, since Ray would try for minutes."""
    require_extra("ray", "ray", "pyarrow")
    for file in files:
        if not (file.path and file.path.is_file() and suffix_of(file.path) in _SHARD_FORMATS):
            raise InputError("--ray reads only JSON Lines and Parquet files.", Source(file.name))
    if address == "auto":
        return
    try:
        parts = urlsplit(f"//{address}")
        if not parts.port:
            raise ValueError("it has no port")
        socket.create_connection((parts.hostname, parts.port), _CONNECT_SECONDS).close()
    except (OSError, ValueError) as error:
        raise _no_cluster(address, error) from None


def tag_shards(
    address: str,
    files: list[File],
    folder: Path,
    output_folder: Path | None,
    tagger: ChunkTagger,
    reading: dict[str, Any],
    workers: int | None,
) -> list[Journal]:
    """Give each file a finished journal in `folder`, and an output if there is a folder for it."""
    paths = [Path(os.path.abspath(file.path)) for file in files if file.path]
    root = os.path.commonpath([path.parent for path in paths])
    shards = [
        {
            "input": str(path),
            "journal": str(folder / str(number)),
            "output": str(output_folder / path.relative_to(root)) if output_folder else "",
        }
        for number, path in enumerate(paths)
    ]
    # A worker's current folder is not ours.
    options = tagger.options | {
        name: os.path.abspath(path)
        for name in ("model", "gazetteer")
        if (path := tagger.options.get(name)) and os.path.exists(path)
    }
    threads = options.get("threads", 1)
    expected = tagger.pipeline.fingerprints()
    with _connected(address) as ray:
        room = max(1, int(ray.cluster_resources().get("CPU", 0)) // threads)
        if len(shards) < (workers or room):
            message = "Only %s worker(s) can run, one a shard. Cut the input into more files."
            logging.getLogger("onoma").warning(message, len(shards))
        most = min(len(shards), workers or len(shards))
        largest_first = sorted(shards, key=lambda shard: -os.path.getsize(shard["input"]))
        work = ray.data.from_items(largest_first, override_num_blocks=len(shards)).map(
            _ShardTagger,
            fn_constructor_args=(replace(tagger, options=options), reading, expected),
            compute=ray.data.ActorPoolStrategy(
                min_size=1,
                max_size=most,
                initial_size=min(most, room),
                max_tasks_in_flight_per_actor=1,
            ),
            num_cpus=threads,
        )
        with progress_bar(total=len(shards), unit=" shards") as bar:
            for row in work.iter_rows():
                if row["problem"]:
                    raise OnomaError(f"On a Ray worker: {row['problem']}")
                bar.update()
    return [Journal(Path(shard["journal"])) for shard in shards]


class _ShardTagger:
    def __init__(
        self, tagger: ChunkTagger, reading: dict[str, Any], expected: dict[str, str | None]
    ) -> None:
        self._tagger, self._reading, self._expected = tagger, reading, expected

    def __call__(self, row: dict[str, Any]) -> dict[str, str]:
        """Faults go back as values, because Ray would bury their messages in tracebacks."""
        output = Path(row["output"]) if row["output"] else None
        try:
            self._tag(Path(row["input"]), Path(row["journal"]), output)
        except OnomaError as error:
            return {"problem": str(error)}
        except OSError as error:
            return {"problem": f"{error}. Mend that, then run the same command with --resume."}
        return {"problem": ""}

    def _tag(self, shard: Path, folder: Path, output: Path | None) -> None:
        if not (shard.exists() and folder.parent.exists()):
            raise OnomaError(
                f"{socket.gethostname()} cannot see {shard} or {folder.parent}. "
                "Put the input and the output on a file system that all nodes share."
            )
        if self._tagger.pipeline.fingerprints() != self._expected:
            raise OnomaError(
                f"{socket.gethostname()} has another model or gazetteer. "
                "Install the same ones on every node."
            )
        folder.mkdir(exist_ok=True)
        # A worker that Ray has given up on may still be writing.
        with FileLock(folder / "lock"):
            if output is not None:
                if output.exists():
                    return
                places = bool(self._tagger.options.get("places"))
                form = Output(output.name, _SHARD_FORMATS[suffix_of(output)], places)
                self._tagger.encode = form.piece
            journal = Journal(folder)
            journal.drop_if_damaged()
            items = islice(scan(shard, **self._reading), journal.counts["items"], None)
            journal.record(map(self._tagger, chunks(items)))
            if output is not None:
                draft = folder / f"draft-{output.name}"
                form.join([journal.spool], draft, ())
                output.parent.mkdir(parents=True, exist_ok=True)
                move_durably(draft, output)
                journal.spool.unlink(missing_ok=True)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    """Use the caller's connection if there is one. Send no usage statistics of our own accord."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    # Ray Data's own actor pool sets off an error message that does not apply to it.
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")
    import ray
    import ray.data

    if ray.is_initialized():
        yield ray
        return
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except ConnectionError as error:
        raise _no_cluster(address, error) from None
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    ray.data.DataContext.get_current().enable_progress_bars = False
    try:
        yield ray
    except ray.exceptions.RayError as error:
        raise OnomaError(
            f"Ray gave up: {error}\nMend that, then run the same command with --resume."
        ) from None
    finally:
        ray.shutdown()


def _no_cluster(address: str, error: Exception) -> OnomaError:
    return OnomaError(
        f"There is no Ray cluster at {address} ({error}). Give its head's HOST:PORT, or auto. "
        "On one machine, leave out --ray: all cores are used anyway."
    )
