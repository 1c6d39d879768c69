"""The language whose rules apply to a document."""

from onoma.document import Document
from onoma.text.language import language_of
from onoma.text.patterns import LANGUAGES


def document_language(document: Document) -> str | None:
    """As the tagger chose, else as the record says, else as detected. None if it is not ours."""
    chosen = document.extra.get("onoma")
    language = (chosen if isinstance(chosen, dict) else document.extra).get("language")
    if language not in LANGUAGES:
        language = language_of(document.text)
    return language if language in LANGUAGES else None
