"""How much one paper may cost, and the error that says why a paper was not read."""

from typing import Literal

from onoma.errors import InputError, Source

MAX_PDF_BYTES = 200_000_000
MAX_XML_BYTES = 50_000_000
MAX_PAGES = 2_000
MAX_CHARACTERS = 5_000_000
MAX_MEMORY_BYTES = 4 * 2**30
TIME_LIMIT_SECONDS = 60.0

Cause = Literal["scanned", "encrypted", "broken", "empty", "too large", "timed out"]


class PaperError(InputError):
    """A paper that yields no text. `cause` serves as the file's status."""

    def __init__(self, cause: Cause, detail: str, source: Source | None = None) -> None:
        super().__init__(f"{cause}: {detail}", source)
        self.cause = cause
        self.detail = detail

    def __reduce__(self) -> tuple[type["PaperError"], tuple[Cause, str, Source | None]]:
        return PaperError, (self.cause, self.detail, self.source)
