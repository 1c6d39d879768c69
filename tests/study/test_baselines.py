"""The replies here are made up, in TagMe's format. They test the code and measure nothing."""

import json
import re

import pytest

from benchmarks import baselines, look_up, tagme, vectors
from onoma import Document, Entity
from onoma.errors import Source

CATEGORIES = {
    "Peru": ["Countries in South America"],
    "Lima": ["Capitals in South America"],
    "Titicaca": ["Lakes of South America"],
    "Influenza": ["Viral diseases"],
    "Marketplace": ["Retail marketplaces"],
    "Unlinked": None,
}
PLACES = ["Peru", "Lima", "Titicaca"]
TEXT = "𝛼 Influenza\r\nin Lima, Peru: Marketplace by Titicaca. Unlinked"


def article(name, text=TEXT):
    found = re.finditer("|".join(PLACES), text)
    entities = tuple(Entity(*match.span(), "Location", match[0]) for match in found)
    return Document(text, entities, source=Source(f"{name}.ann"))


def save_reply(folder, name, text=TEXT, with_categories=True):
    annotations = []
    for match in re.finditer("|".join(CATEGORIES), text):
        start, end = (len(text[:at].encode("utf-16-le")) // 2 for at in match.span())
        item = {"spot": match[0].lower(), "start": start, "end": end, "rho": 0.3}
        if CATEGORIES[match[0]] and with_categories:
            item |= {"id": 1, "title": match[0], "dbpedia_categories": CATEGORIES[match[0]]}
        annotations.append(item | {"link_probability": 0.5})
    (folder / f"{name}.json").write_text(json.dumps({"annotations": annotations, "lang": "en"}))


def spotted(detect, document):
    return [document.text[start:end] for start, end in detect(document)]


def test_keywords_keep_spots_whose_categories_contain_one(tmp_path):
    save_reply(tmp_path, "a")
    (detect,) = tagme.keyword([], tmp_path).values()
    assert spotted(detect, article("a")) == ["Lima", "Peru", "Marketplace"]


def test_the_svm_learns_categories_that_no_keyword_names(tmp_path):
    save_reply(tmp_path, "a")
    save_reply(tmp_path, "empty", "")
    candidates = tagme.svm([article("a")], tmp_path)
    assert spotted(candidates["C = 1"], article("a")) == ["Lima", "Peru", "Titicaca"]
    row = baselines.report("SVM", candidates, [article("a")], [article("a"), article("empty", "")])
    assert row[2:] == ("1.000",) * 5


def test_replies_that_would_mislead_are_refused(tmp_path):
    save_reply(tmp_path, "bare", with_categories=False)
    save_reply(tmp_path, "shifted", TEXT[4:])
    faults = {
        "bare": "include_categories",
        "shifted": "not at their offsets",
        "lost": "not a reply",
    }
    for name, message in faults.items():
        with pytest.raises(SystemExit, match=message):
            tagme.read_spots(article(name), tmp_path)


def test_look_up_takes_the_longest_capitalised_name():
    names = {"newyork", "york", "riodejaneiro", "turkey", "of", "he"}
    document = Document("He saw New\nYork, a turkey, Rio de Janeiro and New, York. Of course.")
    found = spotted(lambda d: look_up.detect(d, names, {"he", "of"}, 2), document)
    assert found == ["New\nYork", "Rio de Janeiro", "York"]


def test_the_table_marks_tagme_as_not_measured(tmp_path, monkeypatch, capsys):
    class Gazetteer:
        def __init__(self, path):
            self.spellings = lambda min_population: ["Lima", "Peru"]

    monkeypatch.setattr(look_up, "Gazetteer", Gazetteer)
    for split in baselines.SPLITS:
        (tmp_path / split).mkdir()
        (tmp_path / split / "a.txt").write_text("Lima and Peru")
        (tmp_path / split / "a.ann").write_text("T1\tLocation 0 4\tLima\n")
    baselines.main(["--data", str(tmp_path)])
    printed = capsys.readouterr().out
    assert "| 0.667 | 0.500 | 1.000 | 0.667 | 0.667 |" in printed
    assert printed.count("not measured") == 2


def test_the_loading_benchmark_runs(tmp_path):
    cases = list(vectors.write_files(tmp_path, 10))
    assert len(cases) == 4
    assert all(figure > 0 for figure in vectors.compare(*cases[-1])[1:])
