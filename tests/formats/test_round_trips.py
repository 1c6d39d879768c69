import json
import tempfile
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from placed import TICKS

import onoma
from onoma import Document, Entity, Place
from onoma.formats.highlight import html_fragment, terminal_text

WORDS = st.sampled_from(
    [
        "Oslo",
        "Győr",
        "#",
        "#tag",
        "O",
        "B-LOC",
        '"',
        "'",
        ",",
        ";",
        "=1",
        "1",
        "🦟",
        "<b>",
        "text",
        "\\",
    ]
)
GAPS = st.sampled_from([" ", " ", "  ", "\n", "\r\n", "\r", "\t", "\xa0", "\u2028", "\n\n"])
VALUES = st.recursive(
    st.integers() | st.text(max_size=5) | st.booleans(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("k"), inner, min_size=1),
    max_leaves=3,
)


@st.composite
def documents(draw, gaps=GAPS):
    """Entities of one or two whole words, with every word as a token."""
    text, entities, tokens = "", [], []
    for _ in range(draw(st.integers(1, 5))):
        first = len(tokens)
        for word in draw(st.lists(WORDS, min_size=1, max_size=2)):
            text += draw(gaps) if text else ""
            tokens.append((len(text), len(text) + len(word)))
            text += word
        if label := draw(st.sampled_from([None, "LOC", "creative-work"])):
            start = tokens[first][0]
            entities.append(Entity(start, len(text), label, text[start:]))
    return Document(text, tuple(entities), sentences=(tuple(tokens),))


def again(documents, name, **options):
    with tempfile.TemporaryDirectory() as folder:
        onoma.write(documents, f"{folder}/{name}", **options)
        return list(onoma.read(Path(folder, name)))


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.parquet"])
@given(st.lists(st.tuples(documents(), VALUES, VALUES), min_size=1, max_size=3))
def test_full_formats_keep_everything(name, drawn):
    place = Place(3143244, "Oslo", 59.91, 10.75, "NO", {"kind": "town"})
    full = [
        replace(
            document,
            entities=tuple(replace(e, score=0.25, place=place) for e in document.entities),
            id=id_,
            extra={"meta": meta},
            unannotated=((0, 1),),
            unannotated_labels=("MISC",),
            geocoded=bool(document.entities),
        )
        for document, id_, meta in drawn
    ]
    assert again(full, name) == full


@pytest.mark.parametrize(
    "name",
    [
        "a.csv",
        "a.tsv",
        "brat/",
        "a.doccano.jsonl",
        "a.prodigy.jsonl",
        "a.label-studio.json",
        "a.huggingface.jsonl",
    ],
)
@given(st.lists(documents(), min_size=1, max_size=3))
def test_text_and_spans_survive(name, drawn):
    assert [(d.text, d.entities) for d in again(drawn, name)] == [
        (d.text, d.entities) for d in drawn
    ]


@pytest.mark.parametrize("name", ["a.conll", "a.conllu", "a.conllup"])
@given(
    st.lists(documents(st.just(" ")), min_size=1, max_size=3),
    st.sampled_from(["IOB1", "BIO", "BIOES", "BILOU"]),
)
def test_tokens_and_tags_survive_in_every_scheme(name, drawn, scheme):
    assert again(drawn, name, scheme=scheme) == drawn


def test_docbin_agrees_with_spacy(tmp_path):
    import spacy
    from spacy.tokens import DocBin

    text = " Ada  left\r\nOslo-based work. Skip this."
    entities = (Entity(1, 4, "PER", "Ada"), Entity(12, 16, "LOC", "Oslo"))
    document = Document(text, entities, 7, {"year": 2020}, unannotated=((29, 39),))
    onoma.write([document, Document("")], tmp_path / "a.spacy")
    doc, _ = DocBin().from_disk(tmp_path / "a.spacy").get_docs(spacy.blank("en").vocab)
    assert (doc.text, [span.text for span in doc.ents]) == (text, ["Ada", "Oslo"])
    assert replace(next(onoma.read(tmp_path / "a.spacy")), sentences=None) == document
    DocBin(docs=[doc]).to_disk(tmp_path / "theirs.spacy")
    assert next(onoma.read(tmp_path / "theirs.spacy")).entities == entities


NESTED = {"text": "Bank of  Peru", "label": [[0, 13, "ORG"], [9, 13, "LOC"]], "year": 2020}


def test_convert_lists_what_is_lost(run, save, tmp_path):
    path = save("a.jsonl", json.dumps(NESTED))
    result = run("convert", path, "-o", tmp_path / "a.conll")
    assert all(part in result.stderr for part in ("entities: 1 of 2", "'year': 1 of 1", "spacing"))
    assert (tmp_path / "a.conll").read_text() == "Bank\tB-ORG\nof\tI-ORG\nPeru\tI-ORG\n\n"
    assert "nothing lost" in run("convert", path, "-o", tmp_path / "a.parquet").stderr


def test_convert_names_each_field_that_becomes_text(save, tmp_path):
    record = {"id": 7, "text": "Oslo", "onoma": {"model": "en"}, "source": "wire"}
    path = save("a.jsonl", json.dumps(record))
    assert list(map(str, onoma.convert(path, tmp_path / "a.csv").losses)) == [
        "the type of ids (written as text): 1 of 1",
        "the type of the field 'onoma' (written as text): 1 of 1",
    ]
    lost = [loss.what for loss in onoma.convert(path, tmp_path / "a.conllu").losses]
    assert "the field 'onoma'" in lost
    assert [what for what in lost if "type" in what] == ["the type of ids (written as text)"]


@pytest.mark.parametrize(
    ("document", "name", "view"),
    [
        (TICKS, "out.csv", "a row for each mention"),
        (TICKS, "out.geojson", "a point for each resolved place"),
        (TICKS, "out.html", "with a map"),
        (Document("Oslo"), "out.html", "highlighted text"),
    ],
)
def test_convert_says_what_a_table_map_or_page_is(run, tmp_path, document, name, view):
    path, output = tmp_path / "a.jsonl", tmp_path / name
    onoma.write([document], path)
    refused = run("convert", path, "-o", output, "--lossless")
    assert refused.exit_code == 1 and view in refused.stderr and not output.exists()
    said = run("convert", path, "-o", output).stderr
    assert view in said and "keep the input" in said
    assert "lost" not in said.lower()
    assert output.exists()


def test_convert_makes_no_map_of_names_that_were_never_looked_up(run, tmp_path):
    path, output = tmp_path / "a.jsonl", tmp_path / "a.geojson"
    onoma.write([Document("Oslo", (Entity(0, 4, "LOC", "Oslo"),))], path)
    refused = run("convert", path, "-o", output)
    assert refused.exit_code == 1 and "onoma places" in refused.stderr and not output.exists()


def test_convert_loses_nothing_of_no_documents(save, tmp_path):
    assert onoma.convert(save("a.jsonl", ""), tmp_path / "a.html", lossless=True) == (0, [])


def test_convert_owns_up_to_columns_that_it_did_not_read(save, tmp_path):
    path = save("a.conll", "Oslo NNP B-NP B-LOC\nfroze VBD B-VP O\n")
    (loss,) = onoma.convert(path, tmp_path / "b.conll").losses
    assert "other columns" in loss.what


def test_convert_refuses_loss_on_request_and_never_overwrites_its_input(run, save, tmp_path):
    path = save("a.jsonl", json.dumps(NESTED))
    assert run("convert", path, "-o", tmp_path / "a.conll", "--lossless").exit_code == 1
    assert "overwrite the input" in run("convert", path, "-o", path).stderr
    assert "cannot write" in run("convert", path, "-o", tmp_path / "a.docx").stderr
    assert list(tmp_path.iterdir()) == [path]
    assert json.loads(path.read_text()) == NESTED


def test_predictions_go_to_label_studio_as_predictions(tmp_path):
    onoma.write(
        [Document("Oslo", (Entity(0, 4, "LOC", "Oslo", 0.5),))], tmp_path / "a.label-studio.json"
    )
    (task,) = json.loads((tmp_path / "a.label-studio.json").read_text())
    assert "annotations" not in task
    value = task["predictions"][0]["result"][0]["value"]
    assert value == {"start": 0, "end": 4, "text": "Oslo", "labels": ["LOC"]}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.in_label = [], "", False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.in_label = tag == "small"

    def handle_endtag(self, tag):
        self.in_label = False

    def handle_data(self, data):
        self.text += "" if self.in_label else data


@given(documents(st.just(" ")))
def test_highlighted_text_stays_text(document):
    entities = [replace(e, label='"><script>') for e in document.entities]
    page = Page(html_fragment(replace(document, entities=(*entities, *entities[:1]))))
    assert page.text == document.text
    assert page.tags == ["div", *["mark", "small"] * len(entities)]


def test_terminal_text_cannot_drive_the_terminal():
    shown = terminal_text(Document("\x1b]0;x\x07 Oslo", (Entity(7, 11, "LOC", "Oslo"),)))
    assert shown == "\ufffd]0;x\ufffd \x1b[32m[\x1b[1mOslo\x1b[22m LOC]\x1b[0m"
