"""Two capitals are a place's code in an address. In a paper they are more often a statistic."""

import re

from onoma.places.passages import Mention
from onoma.places.records import Role

_TWO_CAPITALS = re.compile("[A-Z]{2}")
# "Eugene, OR", "lives in LA", and the rest of a list that begins so.
_LEADS_TO_PLACE = re.compile(
    r"\b(?:[A-Z]\w*[^\W\dA-Z]\.?,\s*|(?i:in|from|near|across)\s+)"
    r"(?:[A-Z]{2},?\s+(?:and\s+)?)*\Z"
)
_REACH = 60


def is_bare_code(mention: Mention, text: str) -> bool:
    """Whether this is "OR" or "CI" with nothing to say that it means Oregon or Côte d'Ivoire."""
    if not _TWO_CAPITALS.fullmatch(text, mention.start, mention.end):
        return False
    # "UK" and "EU" are names in their own right.
    if any(c.role == Role.MAIN and c.spelling.isupper() for c in mention.options.candidates):
        return False
    return not _LEADS_TO_PLACE.search(text, max(0, mention.start - _REACH), mention.start)
