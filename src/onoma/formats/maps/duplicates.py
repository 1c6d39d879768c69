"""An archive hands out a paper as both PDF and JATS, and it should count once."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath

from onoma.formats.maps.mentions import Paper

DUPLICATE = "duplicate"
_IS_PDF = {".pdf": True, ".xml": False, ".nxml": False}


def marking_duplicates(papers: Iterable[Paper]) -> Iterator[Paper]:
    """Two PDFs with one DOI may be a paper and its supplement, so only the other format counts."""
    seen: dict[tuple[str, bool], str] = {}
    for paper in papers:
        doi, is_pdf = paper.fields.get("doi"), _IS_PDF.get(PurePath(paper.name).suffix.lower())
        if isinstance(doi, str) and doi and is_pdf is not None:
            if first := seen.get((doi.lower(), not is_pdf)):
                problem = f"It has the DOI of {first}, which is mapped instead."
                paper = replace(paper, status=DUPLICATE, problem=problem, ranking={})
            elif paper.status == "ok":
                seen.setdefault((doi.lower(), is_pdf), paper.name)
        yield paper
