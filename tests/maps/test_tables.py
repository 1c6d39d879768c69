import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from placed import MALARIA, TICKS, paper, placed

import onoma
from onoma import Document, Entity
from onoma.errors import InputError, Source

SCANNED = InputError("scanned: no page has text.", Source("papers/scan.pdf"))


def rows_of(documents, folder, failures=()):
    onoma.write(iter(documents), folder / "out.csv", failures=failures)
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def test_csv_has_a_row_for_each_mention(tmp_path):
    rows = {row["text"]: row for row in rows_of([MALARIA], tmp_path)}
    assert list(rows) == ["Oslo", "Africa", "Peru", "Atlantis", "Kisumu", "Kenya", "Hilden"]
    expected = {
        "id": "malaria.pdf",
        "lat": "-0.1",
        "lon": "34.76",
        "page": "3",
        "rank": "1",
        "study_site": "true",
        "is_area": "false",
        "sentence": "Mosquitoes 🦟 were collected in Kisumu, Kenya.",
        "title": "Malaria by the lake",
    }
    assert rows["Kisumu"].items() >= expected.items()
    assert (rows["Oslo"]["back_matter"], rows["Oslo"]["rank"]) == ("true", "")
    assert rows["Kenya"]["is_area"] == "true"
    assert rows["Atlantis"]["lat"] == ""
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_every_input_has_a_status(tmp_path):
    documents = [
        paper("empty.pdf", methods="Nothing here."),
        paper("half.pdf", {"pages_without_text": [2]}, methods="In Oslo."),
        paper("short.xml", {"abstract_only": True}),
        paper("french.txt", {"onoma": {"model": None, "language": "other"}}),
    ]
    rows = rows_of(documents, tmp_path, [SCANNED])
    assert {row["id"]: row["status"] for row in rows} == {
        "empty.pdf": "no places",
        "half.pdf": "partly read",
        "short.xml": "partly read",
        "french.txt": "not tagged",
        "scan.pdf": "failed",
    }
    assert rows[-1]["problem"] == "scanned: no page has text."


def test_a_paper_in_two_formats_is_ranked_once(tmp_path):
    names = ("a.pdf", "supplement.pdf", "a.xml", "passage 1")
    documents = [paper(name, {"doi": "10.1/a"}, methods="In Oslo.") for name in names]
    rows = [(row["status"], row["rank"]) for row in rows_of(documents, tmp_path)]
    assert rows == [("ok", "1"), ("ok", "1"), ("duplicate", ""), ("ok", "1")]


def test_csv_holds_no_formula(tmp_path):
    document = placed(Document("=SUM(1) in Oslo", id="@id", extra={"+name": "-1+1"}))
    (row,) = rows_of([document], tmp_path)
    assert (row["id"], row["sentence"], row["'+name"]) == ("'@id", "'=SUM(1) in Oslo", "'-1+1")


def test_fields_of_any_record_pass_through(tmp_path):
    first = placed(Document("Oslo", extra={"country": "mine"}))
    second = placed(Document("Peru", extra={"year": 2020}))
    rows = rows_of([first, second], tmp_path)
    columns = [(row["country"], row["input_country"], row["year"]) for row in rows]
    assert columns == [("NO", "mine", ""), ("PE", "", "2020")]


def test_people_are_not_listed_as_unresolved_places(tmp_path):
    document = Document("Anna", (Entity(0, 4, "PER", "Anna"),), geocoded=True)
    assert [row["status"] for row in rows_of([document], tmp_path)] == ["no places"]


def test_geojson_has_each_papers_places_best_first(tmp_path):
    onoma.write([MALARIA, TICKS], tmp_path / "out.geojson", failures=[SCANNED])
    collection = json.loads((tmp_path / "out.geojson").read_text(encoding="utf-8"))
    first = collection["features"][0]
    assert first["geometry"] == {"type": "Point", "coordinates": [34.76, -0.1]}
    assert first["properties"]["study_site"]
    areas = {f["properties"]["name"]: f["properties"]["is_area"] for f in collection["features"]}
    assert areas == dict.fromkeys(["Kisumu", "Hilden"], False) | dict.fromkeys(
        ["Kenya", "Peru", "Africa", "Bavaria"], True
    )
    assert [problem["id"] for problem in collection["problems"]] == ["scan.pdf"]


@given(st.text(st.characters() | st.sampled_from('\ud800\0\r\n",\\')))
def test_any_text_survives(tmp_path_factory, noise):
    folder = tmp_path_factory.getbasetemp()
    document = paper(noise, methods=f"{noise} Oslo")
    onoma.write([document], folder / "out.geojson")
    (feature,) = json.loads((folder / "out.geojson").read_bytes())["features"]
    assert feature["properties"]["sentence"] == f"{noise} Oslo"
    assert [row["name"] for row in rows_of([document], folder)] == ["Oslo"]


@pytest.mark.parametrize("suffix", ["csv", "geojson", "html"])
def test_a_failed_run_leaves_the_old_file(tmp_path, suffix):
    def breaking():
        yield MALARIA
        raise SCANNED

    path = tmp_path / f"out.{suffix}"
    onoma.write([TICKS], path)
    before = path.read_bytes()
    with pytest.raises(InputError):
        onoma.write(breaking(), path)
    assert b"Bavaria" in before
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_an_unknown_extension_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"\.geojson"):
        onoma.write([], tmp_path / "out.kml")


def test_saved_places_become_a_map_though_the_first_paper_has_none(run, tmp_path):
    onoma.write([placed(Document("No name here.")), TICKS], tmp_path / "places.jsonl")
    printed = run("convert", tmp_path / "places.jsonl", "--to", "csv").stdout_bytes
    rows = csv.DictReader(printed.decode("utf-8-sig").splitlines())
    assert [row["status"] for row in rows] == ["no places", "ok", "ok"]


def test_saved_places_still_name_their_paper(tmp_path):
    onoma.write([MALARIA], tmp_path / "saved.jsonl")
    rows = rows_of(onoma.read(tmp_path / "saved.jsonl"), tmp_path)
    assert {row["file"] for row in rows} == {"malaria.pdf"}
