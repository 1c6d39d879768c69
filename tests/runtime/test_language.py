import pytest

import onoma
from onoma.text.language import language_of


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", ""),
        ("en", "Oslo"),
        ("en", "AMSTERDAM 2021-03-04"),
        ("en", "Los Angeles, El Paso, La Paz"),
        ("en", "Jürgen Müller visits Köln"),
        ("en", "Ursula von der Leyen met the press"),
        ("en", "Man killed in Texas shooting"),
        ("en", "Two die in Ohio crash"),
        ("en", "Starbucks opens cafés across Italy"),
        ("en", "THE RIVER ROSE AND THE BRIDGE FELL"),
        ("en", "The word 北京 means northern capital."),
        ("de", "Die Messe zieht nach Hannover um."),
        ("de", "Merkel wohnt in Berlin."),
        ("de", "DER ZUG NACH BONN IST NICHT DA"),
        ("de", "Die Hochschulen in Kiel und Ulm sowie die Akademie bilden Lotsen aus."),
        ("de", "Gewitter legt Flughafen lahm"),
        ("hu", "Debrecenben havazott"),
        ("hu", "A vonat Szegedről nem érkezett meg."),
        ("hu", "Kovács János Budapesten él."),
        ("other", "Le train pour Lyon est parti avec une heure de retard."),
        ("other", "El río que pasa por Sevilla es el más largo del sur."),
        ("other", "De trein naar Utrecht is niet op tijd vertrokken."),
        ("other", "Поезд в Москву опоздал."),
        ("other", "東京は日本の首都です。"),
    ],
)
def test_language(language, text):
    assert language_of(text) == language


def test_a_records_own_language_goes_before_detection():
    stated = ["hu", "DE-at", "fr", None, ["de"]]
    records = [onoma.Document("Budapest", extra={"language": each}) for each in stated]
    models = [document.extra["onoma"]["model"] for document in onoma.load().tag(records)]
    assert models == ["hu", "de", "en", "en", "en"]
