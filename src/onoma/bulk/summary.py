"""What a job says at its end."""

import logging
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from onoma.errors import InputError
from onoma.text.language import OTHER
from onoma.text.patterns import LANGUAGES

_SHOWN_FAILURES = 10

_log = logging.getLogger("onoma")


class Summary(NamedTuple):
    """`failures` counts bad records and unreadable files. `errors_file` lists them."""

    documents: int
    failures: int
    errors_file: Path | None = None


def summarise(
    counts: Counter[str], failures: Iterable[InputError] = (), errors_file: Path | None = None
) -> Summary:
    for failure in islice(failures, _SHOWN_FAILURES):
        _log.warning("%s", failure)
    languages = {language: counts[language] for language in (*LANGUAGES, OTHER) if counts[language]}
    if len(languages.keys() - {OTHER}) > 1:
        shown = ", ".join(f"{language} {count:,}" for language, count in languages.items())
        unsure = " Text that is too short to tell counts as en." if "en" in languages else ""
        _log.info("Documents by language: %s.%s", shown, unsure)
    if other := counts[OTHER]:
        _log.warning(
            "%s document(s) did not look like English, German or Hungarian, and got no entities. "
            "To tag them anyway, name a model with -m.",
            f"{other:,}",
        )
    if failed := counts["failures"]:
        where = f" Each is listed in {errors_file}." if errors_file else ""
        _log.warning("Left out %s bad record(s) or unreadable file(s).%s", f"{failed:,}", where)
    return Summary(counts["documents"], failed, errors_file if failed else None)
