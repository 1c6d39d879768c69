"""The end of a job: its journals become the output and the list of errors."""

import logging
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from onoma.bulk.journal import Journal, move_durably
from onoma.bulk.outputs import Output, concatenate
from onoma.bulk.summary import Summary, summarise
from onoma.errors import InputError


def publish(
    journals: list[Journal], form: Output | None, draft: Path, target: Path, errors_file: Path
) -> Summary:
    """`form` is None if the draft is made already. The output is the last thing to appear."""
    counts = sum((journal.counts for journal in journals), Counter[str]())
    # What needs room on the disk comes before what uses the journals up.
    errors_draft = journals[0].folder / "errors"
    concatenate([journal.errors for journal in journals], errors_draft)
    # If nothing could be read, an earlier output is worth more than an empty one.
    is_report = form is not None and form.places and form.format == "html"
    wanted = counts["documents"] or not counts["failures"] or is_report
    if form is not None and wanted:
        if target.suffix.lower() == ".ann":  # Its writer puts a .txt beside it, with care.
            draft = target
        form.join([journal.spool for journal in journals], draft, _failures(journals))
    if counts["failures"]:
        move_durably(errors_draft, errors_file)
    else:
        errors_file.unlink(missing_ok=True)
    if wanted:
        move_durably(draft, target)
        message = "Wrote %s document(s) to %s."
        logging.getLogger("onoma").info(message, f"{counts['documents']:,}", target)
    return summarise(counts, _failures(journals), errors_file)


def _failures(journals: list[Journal]) -> Iterator[InputError]:
    return chain.from_iterable(journal.failures() for journal in journals)
