"""The child process: PDFs arrive on standard input, and documents leave on standard output."""

import faulthandler
import os
import pickle
import sys
from contextlib import suppress

from onoma.document import Document
from onoma.formats.papers.limits import MAX_MEMORY_BYTES, PaperError
from onoma.formats.papers.pdf import parse_pdf


def serve() -> None:
    # Whatever a library prints must not mix with the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    with suppress(EOFError):
        while True:
            request = pickle.load(sys.stdin.buffer)
            pickle.dump(_answer(*request) if request else "ready", answers)
            answers.flush()


def _answer(data: bytes, time_limit: float) -> Document | PaperError:
    # The parent enforces the limit. This ends a hung child whose parent was killed.
    faulthandler.dump_traceback_later(time_limit + 5, exit=True)
    try:
        return parse_pdf(data)
    except PaperError as error:
        return error
    except Exception as error:
        return PaperError("broken", f"the PDF could not be laid out ({error!r}). Save it anew.")
    finally:
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    serve()
