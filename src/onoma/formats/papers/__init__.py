"""Scientific papers, as PDF or JATS XML, and where in them each mention stands."""

from onoma.formats.papers.jats import is_jats
from onoma.formats.papers.layout import BACK_MATTER
from onoma.formats.papers.limits import PaperError
from onoma.formats.papers.mentions import locate_mentions
from onoma.formats.papers.reading import read_paper, read_paper_bytes

__all__ = [
    "BACK_MATTER",
    "PaperError",
    "is_jats",
    "locate_mentions",
    "read_paper",
    "read_paper_bytes",
]
