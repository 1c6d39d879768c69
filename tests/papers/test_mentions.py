import pytest

from onoma import Document, Entity
from onoma.formats.papers import locate_mentions

SENTENCE = "Wir haben am 3. Mai die Fallen bei Passau aufgestellt und sie nicht bewegt."


@pytest.mark.parametrize("extra", [{"onoma": {"language": "de"}}, {"language": "de"}, {}])
def test_a_mentions_sentence_follows_the_rules_of_its_language(extra):
    text = f"Es war warm. {SENTENCE}"
    start = text.index("Passau")
    document = Document(text, (Entity(start, start + 6, "LOC", "Passau"),), extra=extra)
    assert locate_mentions(document).entities[0].extra["sentence"] == SENTENCE
