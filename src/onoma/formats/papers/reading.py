"""One paper's file becomes one document."""

from dataclasses import replace
from pathlib import Path, PurePath

from onoma.document import Document
from onoma.errors import InputError, Source, require_extra
from onoma.files import StrPath
from onoma.formats.papers import limits
from onoma.formats.papers.isolation import parse_in_child
from onoma.formats.papers.jats import is_jats, parse_jats
from onoma.formats.papers.limits import PaperError


def read_paper(path: StrPath, *, time_limit: float = limits.TIME_LIMIT_SECONDS) -> Document:
    """Read a PDF or a JATS article. `PaperError` names the cause if it yields no text."""
    path = Path(path)
    source = Source(str(path))
    try:
        _check_size(path.stat().st_size, limits.MAX_PDF_BYTES, source)
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", source) from error
    return read_paper_bytes(data, str(path), time_limit=time_limit)


def read_paper_bytes(
    data: bytes, name: str, *, time_limit: float = limits.TIME_LIMIT_SECONDS
) -> Document:
    """As `read_paper`, for an upload. The content decides the format, whatever the name says."""
    source = Source(name)
    try:
        document = _parse(data, name, time_limit)
    except PaperError as error:
        line = error.source.line if error.source else None
        raise PaperError(error.cause, error.detail, Source(name, line)) from None
    return replace(document, id=PurePath(name).name, source=source)


def _parse(data: bytes, name: str, time_limit: float) -> Document:
    if not data:
        raise PaperError("empty", "the file has no bytes. Download it again.")
    if b"%PDF-" in data[:1028]:
        _check_size(len(data), limits.MAX_PDF_BYTES)
        require_extra("places", "pypdfium2")
        return parse_in_child(data, time_limit)
    if is_jats(data[:4096]) or name.lower().endswith((".xml", ".nxml")):
        _check_size(len(data), limits.MAX_XML_BYTES)
        return parse_jats(data)
    found = "a web page, not a PDF" if b"<html" in data[:4096].lower() else "not a PDF"
    raise PaperError("broken", f"the file is {found}. Download it again.")


def _check_size(size: int, limit: int, source: Source | None = None) -> None:
    if size > limit:
        detail = f"the file has {size / 1e6:,.0f} MB and the limit is {limit / 1e6:,.0f}. Split it."
        raise PaperError("too large", detail, source)
