import pickle

import pytest

import onoma

spacy = pytest.importorskip("spacy")

TEXT = "She flew from  Oslo to Peru."


def with_onoma(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("onoma", config=config)
    return nlp


def entities(doc):
    return [(span.text, span.label_) for span in doc.ents]


def test_the_entry_point_gives_the_librarys_entities():
    expected = onoma.load("en")(TEXT).entities
    nlp = with_onoma()
    first, empty = nlp.pipe([TEXT, ""])
    assert entities(first) == entities(nlp(TEXT)) == [(e.text, e.label) for e in expected] != []
    assert [span._.onoma_score for span in first.ents] == pytest.approx([e.score for e in expected])
    assert entities(empty) == []


@pytest.mark.parametrize(("overwrite", "label"), [(False, "CAPITAL"), (True, "LOC")])
def test_earlier_entities_stay_unless_overwritten(overwrite, label):
    nlp = with_onoma(overwrite=overwrite)
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "CAPITAL", "pattern": "Oslo"}])
    doc = nlp(TEXT)
    assert entities(doc) == [("Oslo", label), ("Peru", "LOC")]
    assert [span.label_ for span in doc.spans["onoma"]] == ["LOC", "LOC"]


def test_two_names_in_one_token_give_one_entity():
    nlp = with_onoma()
    doc = nlp(spacy.tokens.Doc(nlp.vocab, ["She", "flew", "from", "Oslo to Peru", "."]))
    assert entities(doc) == [("Oslo to Peru", "LOC")]


def test_places_survive_saving_and_pickling(tmp_path):
    with_onoma(model="en", places=True).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    component = pickle.loads(pickle.dumps(nlp.get_pipe("onoma")))
    doc = component(nlp.make_doc(TEXT))
    assert [span._.onoma_place["country"] for span in doc.ents] == ["NO", "PE"]
