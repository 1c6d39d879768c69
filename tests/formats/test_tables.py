import csv
import datetime
import json

import pytest

import onoma
from onoma import Document
from onoma.errors import InputError

CLEAN = 'id,text,year\n1,"Köln, then ""home""",2020\n2,"Two\nlines",2021\n'
EXPECTED = [("1", 'Köln, then "home"', {"year": "2020"}), ("2", "Two\nlines", {"year": "2021"})]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        'sep=;\nID;Text;year\n1;"Köln, then ""home""";2020\r\n2;"Two\nlines";2021',
        'id\ttext\tyear\n1\tKöln, then "home"\t2020\n2\t"Two\nlines"\t2021\n',
        'id, text, year\n1, "Köln, then ""home""", 2020\n2, "Two\nlines", 2021\n',
        "Field notes\n\nExported on Monday,,\n" + CLEAN + ",,\n\n",
        CLEAN.replace("year\n", "year,,\n").replace("2020\n", "2020,,\nid,text,year,,\n"),
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "A.TSV"])
def test_tables_as_people_save_them(load, name, content):
    assert [(d.id, d.text, d.extra) for d in load(name, content)] == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "text\nKöln\n"), ("a.txt", "Köln"), ("a.jsonl", '{"text": "Köln"}\n')],
)
def test_other_encodings_are_asked_for_and_never_guessed(load, encoding, name, content):
    with pytest.raises(InputError, match="--encoding"):
        load(name, content.encode(encoding))
    assert load(name, content.encode(encoding), encoding=encoding)[0].text == "Köln"


@pytest.mark.parametrize(
    "content", ["kind,body\ntext,Oslo\n", "id;body\n1;sound, text, film\n2;b\n"]
)
def test_row_of_data_is_not_taken_for_the_header(load, content):
    with pytest.raises(InputError, match="--text-column"):
        load("a.csv", content)


def test_single_column_keeps_its_commas(load):
    assert [d.text for d in load("a.csv", 'text\nOslo, Lima\n"Hi," she said\n')] == [
        "Oslo, Lima",
        '"Hi," she said',
    ]


def test_unquoted_tsv_keeps_rows_that_start_with_a_quote(load):
    documents = load("a.tsv", 'id\ttext\n1\t"Never closed\n2\tPlain\n3\t"Hi," she said\n')
    assert [d.text for d in documents] == ['"Never closed', "Plain", '"Hi," she said']


def test_bad_rows_spoil_no_others(save):
    errors = []
    path = save("a.csv", 'id,text\n1,"Never closed\n2,Plain\n3,Oslo, Lima\n4,"Last"\n')
    assert [d.id for d in onoma.read(path, on_error=errors.append)] == ["2", "4"]
    assert [error.source.line for error in errors] == [2, 4]


def test_text_column_is_named_or_numbered(load):
    with pytest.raises(InputError, match=r"--text-column.*doi, Abstract"):
        load("a.csv", "doi,Abstract\nx,Oslo\n")
    (named,) = load("a.csv", "doi,Abstract\nx,Oslo\n", text_column="abstract", id_column="DOI")
    assert (named.id, named.text, named.extra) == ("x", "Oslo", {})
    assert [d.text for d in load("a.csv", "x,Oslo\ny,Lima\n", text_column="2")] == ["Oslo", "Lima"]


def test_lists_as_pandas_writes_them(load, names):
    spans = load("a.csv", "text,label\nTo Oslo,\"[(3, 7, 'LOC')]\"\n")
    tags = load("b.csv", "tokens,ner_tags\n\"['To', 'Oslo']\",\"['O', 'B-LOC']\"\n")
    assert names(spans) == names(tags) == [("Oslo", "LOC")]
    with pytest.raises(InputError):
        load("c.csv", "tokens,ner_tags\n['To' 'Oslo'],['O' 'B-LOC']\n")


def test_cells_do_not_become_formulas(tmp_path):
    texts = ["=1+1", "'=1", "@home", " -x", "-12.5"]
    onoma.write(map(Document, texts), tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [row["text"] for row in csv.DictReader(file)]
    assert cells == ["'=1+1", "''=1", "'@home", "' -x", "-12.5"]
    assert [d.text for d in onoma.read(tmp_path / "a.csv")] == texts


def test_parquet_from_other_programs(tmp_path, names):
    import pyarrow.parquet

    day = datetime.date(2020, 1, 2)
    table = pyarrow.table({"body": ["Oslo", None], "day": [day] * 2, "x": [float("nan"), 1.5]})
    pyarrow.parquet.write_table(table, tmp_path / "a.parquet")
    onoma.convert(tmp_path / "a.parquet", tmp_path / "a.jsonl", text_column="body")
    assert list(map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines())) == [
        {"text": "Oslo", "entities": [], "day": "2020-01-02", "x": None},
        {"text": "", "entities": [], "day": "2020-01-02", "x": 1.5},
    ]
    info = {"info": {"features": {"ner_tags": {"feature": {"names": ["O", "B-LOC"]}}}}}
    columns = {"tokens": [["To", "Oslo"]], "ner_tags": [[0, 1]]}
    dataset = pyarrow.table(columns, metadata={"huggingface": json.dumps(info)})
    pyarrow.parquet.write_table(dataset, tmp_path / "b.parquet")
    assert names(onoma.read(tmp_path / "b.parquet")) == [("Oslo", "LOC")]


def test_parquet_holds_fields_that_come_late_or_change_type(tmp_path, monkeypatch):
    monkeypatch.setattr("onoma.formats.parquet._BATCH_ROWS", 1)
    documents = [Document("a", id=1), Document("b", id="two", extra={"meta": {}, "n": 2**80})]
    onoma.write(documents, tmp_path / "a.parquet")
    first, second = onoma.read(tmp_path / "a.parquet")
    assert (first.id, second) == (1, documents[1])


def test_dataframe_has_a_row_for_each_entity():
    place = onoma.Place(3143244, "Oslo", 59.9, 10.7, "NO")
    entities = (onoma.Entity(0, 4, "LOC", "Oslo", 0.9, place), onoma.Entity(5, 8, "PER", "Ada"))
    documents = [Document("none"), Document("Oslo Ada", entities, "a", {"label": "news"})]
    frame = onoma.to_dataframe(documents)
    assert frame[["document", "text", "label", "document_label"]].values.tolist() == [
        [1, "Oslo", "LOC", "news"],
        [1, "Ada", "PER", "news"],
    ]
    assert str(frame["place_geonames_id"][0]) == "3143244"
    assert len(onoma.to_dataframe(documents, rows="documents")) == 2
    assert "label" in onoma.to_dataframe([])
