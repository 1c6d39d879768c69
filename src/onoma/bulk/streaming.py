"""A job whose output is a terminal or a pipe: each piece goes out as soon as it is made."""

import logging
import os
import pickle
import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

from onoma.bulk.chunks import chunks, lull_in_standard_input
from onoma.bulk.outputs import Output
from onoma.bulk.progress import with_progress
from onoma.bulk.summary import Summary, summarise
from onoma.bulk.tagging import ChunkTagger, Tagged, tag_chunks
from onoma.document import Document
from onoma.errors import InputError
from onoma.files import StrPath
from onoma.formats.inputs import input_files, refuse_to_overwrite
from onoma.formats.output_names import STANDARD_OUTPUT, check_output
from onoma.formats.reading import scan
from onoma.formats.streams import suffix_of


def tag_to_stream(
    inputs: list[StrPath],
    output: StrPath | None,
    format: str | None,
    reading: dict[str, Any],
    options: dict[str, Any],
    workers: int | None,
) -> Summary:
    """Bad records are reported on standard error, as there is no place for a file of them."""
    files = input_files(inputs)
    name = "-" if output is None or os.fspath(output) in STANDARD_OUTPUT else os.fspath(output)
    if name == "-" and Path("/dev/stdout").is_file():
        refuse_to_overwrite(inputs, "/dev/stdout")
    on_screen = name == "-" and sys.stdout.isatty()
    highlight = on_screen and output is None and format is None
    places = bool(options.get("places"))
    form = Output(
        name, check_output(name if suffix_of(name) else "-", format, places=places), places
    )
    tagger = ChunkTagger(options, _highlighted if highlight else form.piece)
    _ = tagger.pipeline  # A wrong model should fail before any input is waited for.
    lull = lull_in_standard_input() if files and files[-1].path is None else None
    counts: Counter[str] = Counter()
    # A map lists these at its end. Other outputs need not keep them.
    failures: deque[InputError] = deque(maxlen=None if places and not form.in_lines else 0)
    work = chunks(scan(inputs, **reading), lull)
    with closing(tag_chunks(tagger, work, workers)) as results:
        shown = results if on_screen else with_progress(results, files, Counter())
        pieces = _pieces(shown, counts, failures)
        if highlight:
            from click import echo

            for piece in pieces:
                echo(piece.decode(), nl=False)
        elif form.in_lines:
            with nullcontext(sys.stdout.buffer) if name == "-" else open(name, "wb") as stream:
                for piece in pieces:
                    stream.write(piece)
                    stream.flush()
        else:
            form.write(chain.from_iterable(map(pickle.loads, pieces)), Path(name), failures)
    return summarise(counts)


def _pieces(
    results: Iterable[Tagged], counts: Counter[str], failures: deque[InputError]
) -> Iterator[bytes]:
    for tagged in results:
        for failure in tagged.failures:
            logging.getLogger("onoma").warning("%s", failure)
        failures += tagged.failures
        counts.update(tagged.counts)
        yield tagged.data


def _highlighted(documents: list[Document]) -> bytes:
    from onoma.formats.highlight import terminal_text

    return "".join(f"{terminal_text(d)}\n" for d in documents).encode(errors="replace")
