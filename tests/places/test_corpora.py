import gzip
from collections import Counter

import numpy as np
import pytest

from benchmarks import geocoding
from onoma import OnomaError, Place, read
from onoma.places.resolver import Resolver
from scripts.made_up_passages import made_up_passages
from scripts.train_resolver import Settings, answers, examples_of, train

LGL = """<articles><article docid="7"><text>In Oslo and Nod.</text><toponyms>
<toponym><start>12</start><end>15</end></toponym>
<toponym><start>3</start><end>7</end>
<gaztag geonameid="1"><name>Oslo</name><lat>60</lat><lon>11</lon></gaztag></toponym>
</toponyms></article></articles>"""
GEOWEBNEWS = """<articles><article file="0"><text>Oslo, the city</text><toponyms>
<toponym><type>Literal</type><start>0</start><end>4</end><geonamesID/>
<latitude>60</latitude><longitude>11</longitude></toponym>
<toponym><type>Literal_Expression</type><start>10</start><end>14</end></toponym>
<toponym><type>Literal</type><start>-9</start><end>-5</end></toponym>
</toponyms></article></articles>"""


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        (LGL, [("Oslo", Place(1, "Oslo", 60, 11)), ("Nod", None)]),
        (GEOWEBNEWS, [("Oslo", Place(None, None, 60, 11))]),
    ],
)
def test_reading(tmp_path, xml, expected):
    (tmp_path / "gold.xml").write_text(xml)
    (article,) = read(tmp_path / "gold.xml")
    assert [(entity.text, entity.place) for entity in article.entities] == expected


@pytest.mark.parametrize(
    ("xml", "message"), [(LGL[:-20], "not well-formed"), (LGL.replace(">3<", ">x<"), "article 7")]
)
def test_faulty_xml(tmp_path, xml, message):
    (tmp_path / "gold.xml").write_text(xml)
    with pytest.raises(OnomaError, match=message):
        list(read(tmp_path / "gold.xml"))


def test_a_corpus_may_be_compressed(tmp_path):
    (tmp_path / "gold.xml.gz").write_bytes(gzip.compress(LGL.encode()))
    assert [article.id for article in read(tmp_path / "gold.xml.gz")] == ["7"]


def test_lgl_has_its_published_counts(shared):
    articles = list(read(shared / "data/places/lgl/lgl.xml"))
    placed = Counter(bool(entity.place) for article in articles for entity in article.entities)
    assert (len(articles), placed.total(), placed[True]) == (588, 5088, 4462)


def test_training_learns_and_survives_saving(geocoder, tmp_path):
    passages = made_up_passages(geocoder.gazetteer.path, 150)
    examples = [each for passage in passages for each in examples_of("", passage, geocoder)]
    train(examples[:100], Settings(steps=40)).save(tmp_path / "weights.json", "a test")
    resolver = Resolver.load(tmp_path / "weights.json")
    _, right, _, known = np.sum([row for e in examples[100:] for row in answers(resolver, e)], 0)
    assert right / known > 0.8


def test_the_benchmark_runs(shared, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["geocoding", "--scale", "0.02"])
    geocoding.main()
    assert "| SemEval validation |" in capsys.readouterr().out
