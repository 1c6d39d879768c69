"""The language whose rules apply to a document."""

from onoma.document import Document
from onoma.text.language import language_of
from onoma.text.patterns import LANGUAGES


def stated_language(document: Document) -> str | None:
    """What the record's `language` field says, such as "de" or "de-AT", if that is one of ours."""
    code = str(document.extra.get("language")).strip().lower().replace("_", "-").partition("-")[0]
    return code if code in LANGUAGES else None


def document_language(document: Document) -> str | None:
    """As the tagger chose, else as the record says, else as detected. None if it is not ours."""
    chosen = document.extra.get("onoma")
    language = chosen.get("language") if isinstance(chosen, dict) else stated_language(document)
    if language not in LANGUAGES:
        language = language_of(document.text)
    return language if language in LANGUAGES else None
