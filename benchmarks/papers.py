"""Reading PDFs: how much of each paper's prose comes out unbroken, and how fast.

The reference is the publisher's JATS; the baseline is PDFium's own text with its line-end hyphens
removed. The peers also lay pages out: pdfminer.six, and Poppler's `pdftotext` if it is installed.
`--quality` leaves the timings out.
"""

import re
import shutil
import subprocess
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean
from xml.etree import ElementTree

import pypdfium2
from pdfminer.high_level import extract_text

from benchmarks import harness
from benchmarks.place_corpora import semeval
from onoma.formats.papers import BACK_MATTER, locate_mentions, read_paper

PAPERS = harness.DATA / "papers"
# Held out of development until the reader was complete.
HELD_OUT = ("PMC12061466", "PMC4212918", "PMC4738708", "PMC5143358", "f1000research.4767.2")
_FLOATS = ("fig", "table-wrap", "supplementary-material", "boxed-text", "tex-math")
_WORD = re.compile(r"\w+(?:-\w+)*")


def raw_text(path: Path) -> str:
    with pypdfium2.PdfDocument(path) as pdf:
        pages = [page.get_textpage().get_text_range() for page in pdf]
    return "\n".join(pages).replace("\ufffe", "")


def reference_paragraphs(element: ElementTree.Element) -> Iterator[str]:
    """Read apart from Onoma's own JATS reader, so that the two share no fault."""
    for child in element:
        if child.tag == "p":
            yield _running_text(child)
        elif child.tag not in _FLOATS:
            yield from reference_paragraphs(child)


def _running_text(element: ElementTree.Element) -> str:
    inner = (
        (" " if child.tag in _FLOATS else _running_text(child)) + (child.tail or "")
        for child in element
    )
    return (element.text or "") + "".join(inner)


def _runs(text: str) -> list[tuple[str, ...]]:
    words = _WORD.findall(unicodedata.normalize("NFKC", text).lower().replace("\u2010", "-"))
    return list(zip(*(words[shift:] for shift in range(5)), strict=False))


def unbroken_share(text: str, jats: Path) -> float:
    """The percentage of the five-word runs in the body's paragraphs that the text has."""
    found = set(_runs(text))
    paragraphs = (
        p for body in ElementTree.parse(jats).findall("body") for p in reference_paragraphs(body)
    )
    return 100 * mean(run in found for paragraph in paragraphs for run in _runs(paragraph))


def quality_rows(references: list[Path]) -> Iterator[list[str]]:
    groups: dict[str, list[tuple[float, float]]] = {"development": [], "held out": [], "all": []}
    for jats in references:
        pdf = jats.with_suffix(".pdf")
        shares = unbroken_share(read_paper(pdf).text, jats), unbroken_share(raw_text(pdf), jats)
        group = "held out" if jats.stem in HELD_OUT else "development"
        groups[group].append(shares)
        groups["all"].append(shares)
        yield [jats.stem, group, *(f"{share:.2f}" for share in shares)]
    for group, rows in groups.items():
        for name, summary in (("mean", mean), ("worst", min)) if rows else ():
            yield [name, group, *(f"{summary(column):.2f}" for column in zip(*rows, strict=True))]


def back_matter_rows(splits: list[str]) -> Iterator[list[object]]:
    """SemEval's annotators skipped back matter, so a toponym put there is lost to the map."""
    for split in splits:
        documents = map(locate_mentions, semeval(split))
        sections = [e.extra.get("section") for document in documents for e in document.entities]
        yield [split, len(sections), sum(section in BACK_MATTER for section in sections)]


def poppler_words(path: Path) -> bytes:
    """In reading order and with their boxes, which is the nearest to Onoma's job."""
    return subprocess.check_output(["pdftotext", "-q", "-bbox-layout", path, "-"])


def speed_rows(pdfs: list[Path]) -> Iterator[list[object]]:
    pages = {pdf: read_paper(pdf).extra["pages"] for pdf in dict.fromkeys(pdfs)}

    def pages_a_second(reader: Callable[[Path], object], files: list[Path]) -> float:
        return sum(map(pages.get, files)) / harness.seconds_of(lambda: list(map(reader, files)), 1)

    sides = {"Onoma": (read_paper, pdfs), "PDFium's text alone": (raw_text, pdfs)}
    # It takes minutes, so it reads each paper once at any scale.
    sides["pdfminer.six"] = (extract_text, list(pages))
    if shutil.which("pdftotext"):
        sides["pdftotext -bbox-layout"] = (poppler_words, pdfs)
    rates = harness.medians(pages_a_second, list(sides.values()))
    for (name, (_, files)), rate in zip(sides.items(), rates, strict=True):
        yield [name, sum(map(pages.get, files)), rate, 1000 / rate]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--quality", action="store_true", help="skip the timings")
    options = parser.parse_args()
    references = sorted(PAPERS.glob("*.xml"))
    count = max(1, round(len(references) * options.scale))
    header = ["Paper", "Set", "Unbroken, %", "PDFium's text, %"]
    harness.print_table(header, quality_rows(references[:count]))
    header = ["SemEval 2019 text", "Toponyms", "Taken for back matter"]
    harness.print_table(header, back_matter_rows(["validation", "test"][:count]))
    if not options.quality:
        pdfs = [references[at % len(references)].with_suffix(".pdf") for at in range(count)]
        harness.print_table(["Reader", "Pages", "Pages/s", "ms a page"], speed_rows(pdfs))


if __name__ == "__main__":
    main()
