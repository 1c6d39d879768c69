"""`tag_files`: any number of files in, one output out."""

import logging
import os
import shutil
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any

from onoma.bulk.chunks import chunks
from onoma.bulk.identity import identity
from onoma.bulk.journal import Journal
from onoma.bulk.outputs import Output
from onoma.bulk.progress import with_progress
from onoma.bulk.publishing import publish
from onoma.bulk.streaming import tag_to_stream
from onoma.bulk.summary import Summary
from onoma.bulk.tagging import ChunkTagger, tag_chunks
from onoma.bulk.workspace import workspace
from onoma.errors import InputError, OnomaError, Source
from onoma.files import StrPath
from onoma.formats.inputs import Inputs, input_files, refuse_to_overwrite
from onoma.formats.options import ReadOptions
from onoma.formats.output_names import check_output, is_stream
from onoma.formats.reading import scan
from onoma.paths import listed
from onoma.runtime.tagger import Tagger

_log = logging.getLogger("onoma")


def tag_files(
    inputs: Inputs,
    output: StrPath | None = None,
    *,
    workers: int | None = None,
    resume: bool = False,
    ray: str | None = None,
    format: str | None = None,
    reading: dict[str, Any] | None = None,
    **options: Any,
) -> Summary:
    """Tag files, folders or "-" into `output`, or onto standard output, in order.

    workers: by default one a core, and none for a small input.
    resume: go on where a run with the same inputs, model and options stopped.
    ray: the address of a Ray cluster, to tag JSON Lines or Parquet shards there.
    format: the output's, where its name does not say.
    reading: the options of `onoma.read`.
    options: those of `Pipeline`, such as `model` and `places`.

    Bad records do not stop the job. The summary counts them and names the file that lists them.
    """
    paths = listed(inputs)
    reading = reading or {}
    if workers is not None and workers < 1:
        raise OnomaError(f"workers is {workers}, but must be at least 1.")
    if isinstance(options.get("model"), Tagger):
        raise OnomaError("Each worker loads the model itself. Give its name or folder as model.")
    if output is None or is_stream(output):
        if resume or ray:
            raise OnomaError(f"--{'ray' if ray else 'resume'} needs a file to write. Add -o OUT.")
        return tag_to_stream(paths, output, format, reading, options, workers)
    return _tag_to_file(paths, output, format, reading, options, workers, resume, ray)


def _tag_to_file(
    paths: list[StrPath],
    output: StrPath,
    format: str | None,
    reading: dict[str, Any],
    options: dict[str, Any],
    workers: int | None,
    resume: bool,
    ray: str | None,
) -> Summary:
    files = input_files(paths)
    if ray is not None:
        from onoma.bulk.cluster import check_shards, tag_shards

        check_shards(ray, files)
    given, target = Path(output), Path(output).resolve()
    errors_file = Path(os.path.abspath(given) + ".errors.jsonl")
    gazetteer = filter(None, [options.get("gazetteer")])
    _refuse_to_lose_data([*paths, *gazetteer], target, errors_file)
    sharded = ray is not None and (given.is_dir() or not given.suffix)
    places = bool(options.get("places"))
    format = "jsonl" if sharded and not format else check_output(output, format, places=places)
    form = Output(given.name, format, places)
    if target.is_dir() and not (sharded or format == "brat"):
        raise InputError("this is a folder. Name a file to write.", Source(str(given)))
    tagger = ChunkTagger(options, form.piece)
    settings = {
        "command": "places" if form.places else "tag",
        "option --ray": ray is not None,
        "option --keep-spans": bool(options.get("keep_spans")),
        "option --min-score": options.get("min_score", 0.0),
        "output format": format,
        "way of reading": asdict(ReadOptions(**reading)),
    }
    # Shards can be terabytes that only the cluster should read.
    job = identity(files, settings | tagger.pipeline.fingerprints(), hash_inputs=ray is None)

    with workspace(target, job, resume, pickled=sharded or not form.in_lines) as folder:
        draft = folder / "output" / given.name
        if not sharded:  # An earlier run may have died while it wrote.
            shutil.rmtree(draft.parent, ignore_errors=True)
        draft.parent.mkdir(exist_ok=True)
        if ray is not None:
            shards_folder = draft if sharded else None
            journals = tag_shards(ray, files, folder, shards_folder, tagger, reading, workers)
        else:
            journals = [journal := Journal(folder / "journal")]
            journal.drop_if_damaged()
            if done := journal.counts["items"]:
                _log.info("Resuming after %s documents.", f"{journal.counts['documents']:,}")
            items = islice(scan(paths, **reading), done, None)
            with closing(tag_chunks(tagger, chunks(items), workers)) as results:
                journal.record(with_progress(results, files, journal.counts.copy()))
        return publish(journals, None if sharded else form, draft, target, errors_file)


def _refuse_to_lose_data(inputs: Sequence[StrPath], target: Path, errors_file: Path) -> None:
    refuse_to_overwrite(inputs, target)
    refuse_to_overwrite(inputs, errors_file)
    if target.is_dir() and any(target.iterdir()):
        problem = "this is a folder with files in it. Name a file, or a new or empty folder."
        raise InputError(problem, Source(str(target)))
