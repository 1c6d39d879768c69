"""From a PDF's bytes to a document. This runs in the child process alone."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import pypdfium2
import pypdfium2.raw as pdfium

from onoma.document import Document
from onoma.formats.papers import limits
from onoma.formats.papers.blocks import line_pitches, page_blocks
from onoma.formats.papers.composing import compose
from onoma.formats.papers.flow import flowing
from onoma.formats.papers.furniture import without_furniture
from onoma.formats.papers.limits import PaperError
from onoma.formats.papers.lines import page_lines
from onoma.formats.papers.paragraphs import paragraphs_of
from onoma.formats.papers.printed import Line, main_style

_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]*[^\s\"<>.,;)]")
_USE_OCR = "Add a text layer with an OCR tool such as OCRmyPDF."
# A scan may carry a library's stamp or a page number as real text.
_MAX_WORDS_ON_SCAN = 40


def parse_pdf(data: bytes) -> Document:
    pages, scans, damaged = [], [], []
    with _open(data) as pdf:
        for number, (lines, scanned) in enumerate(_read_pages(pdf), 1):
            pages.append(lines or [])
            if lines is None:
                damaged.append(number)
            elif scanned:
                scans.append(number)
    _check_legible(pages, scans, damaged)
    extra: dict[str, object] = {"doi": _doi(pages), "pages": len(pages)}
    if scans or damaged:
        extra["pages_without_text"] = sorted(scans + damaged)
    bare = without_furniture(pages)
    # Where every line repeats, as in a set of forms, the lines are the text.
    document = _lay_out(bare if any(bare) else pages)
    return replace(document, extra={**document.extra, **extra})


def _doi(pages: list[list[Line]]) -> str | None:
    """The first page's DOI. Of several, the paper's own is the one that is printed most often."""
    found = [[doi for line in page for doi in _DOI.findall(line.text)] for page in pages]
    counts = Counter(doi for page in found for doi in page)
    return max(found[0], key=counts.__getitem__, default=None)


def _lay_out(pages: list[list[Line]]) -> Document:
    lines = [line for page in pages for line in page]
    # References and tables can outweigh the prose, but they come late.
    body = main_style(lines[: len(lines) * 2 // 3 + 1], prose_only=True)
    pitches = line_pitches(pages)
    blocks = [block for page in pages for block in page_blocks(page, pitches, body.size)]
    paragraphs = [paragraph for block in blocks for paragraph in paragraphs_of(block, body)]
    return compose(flowing(paragraphs, body), body)


def _open(data: bytes) -> pypdfium2.PdfDocument:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            detail = "the PDF needs a password or a key. Save a copy without one."
            raise PaperError("encrypted", detail) from None
        fault = "is damaged" if b"%%EOF" in data[-2048:] else "is cut short"
        raise PaperError("broken", f"the PDF {fault}. Download it again.") from None
    return pdf


def _read_pages(pdf: pypdfium2.PdfDocument) -> Iterator[tuple[list[Line] | None, bool]]:
    """Each page's lines, or None if it is damaged, and whether it is a picture of a page."""
    if len(pdf) > limits.MAX_PAGES:
        detail = f"the PDF has {len(pdf):,} pages and the limit is {limits.MAX_PAGES:,}. Split it."
        raise PaperError("too large", detail)
    characters = 0
    for index in range(len(pdf)):
        try:
            page = pdf[index]
            lines = page_lines(page, index + 1)
        except pypdfium2.PdfiumError:
            yield None, False
            continue
        characters += sum(len(line.text) for line in lines)
        if characters > limits.MAX_CHARACTERS:
            detail = f"the PDF has over {limits.MAX_CHARACTERS:,} characters. Split it."
            raise PaperError("too large", detail)
        words = sum(len(line.words) for line in lines)
        yield lines, words <= _MAX_WORDS_ON_SCAN and _is_picture(page, words)
        page.close()


def _is_picture(page: pypdfium2.PdfPage, words: int) -> bool:
    if not words:
        return bool(pdfium.FPDFPage_CountObjects(page.raw) > 0)
    covered = 0.0
    for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE], max_depth=1):
        left, bottom, right, top = image.get_bounds()
        covered += (right - left) * (top - bottom)
    return bool(covered > 0.7 * page.get_width() * page.get_height())


def _check_legible(pages: list[list[Line]], scans: list[int], damaged: list[int]) -> None:
    with_text = sum(map(bool, pages)) - sum(bool(pages[number - 1]) for number in scans)
    # An archive puts a cover sheet of real text in front of a scan.
    if scans and (with_text == 0 or (with_text == 1 and len(scans) >= 3 and 1 not in scans)):
        raise PaperError("scanned", f"the PDF's pages are pictures with no text. {_USE_OCR}")
    if not with_text:
        if damaged:
            raise PaperError("broken", "the PDF's pages are damaged. Download it again.")
        raise PaperError("empty", "the PDF's pages are blank, or their content is damaged.")
    sample = "".join(line.text for lines in pages[:20] for line in lines).replace(" ", "")
    if sum(map(str.isalnum, sample)) < 0.4 * len(sample):
        raise PaperError(
            "broken", f"the PDF's fonts do not say which letters they show. {_USE_OCR}"
        )
