import pytest

import onoma
from onoma import Document, Place
from onoma.errors import InputError

TEXT = "\ufeffBy Ada Lund\r\nSan\r\nDiego and Atlantis"
LABELS = (
    "#9\tAnnotatorNotes T3\t<latlng> 32.7, -117.2 </latlng><geoID>5391811 </geoID>\r\n"
    "T1\tProtein 1 3\tBy\r\n#1\tAnnotatorNotes T1\tBEGIN\r\n"
    "T2\tProtein 8 12\tLund\r\n#2\tAnnotatorNotes T2\tEND\r\n"
    "T3\tLocation 14 17;19 24\tSan\r\n Diego\r\n"
    "T4\tLocation 29 37\tAtlantis\r\n"
    "#4\tAnnotatorNotes T4\t<latlng>NA</latlng><geoID>NA</geoID>\r\n"
)


def test_semeval_zones_places_and_offsets(save, load, tmp_path):
    save("a.ann", LABELS)
    (document,) = load("a.txt", TEXT)
    assert [(e.text, e.place, e.extra) for e in document.entities] == [
        ("San\r\nDiego", Place(5391811, None, 32.7, -117.2), {}),
        ("Atlantis", None, {}),
    ]
    assert (document.id, document.text, document.unannotated) == ("a", TEXT, ((1, 12),))
    assert list(onoma.read(tmp_path)) == [document]


def test_protein_is_an_ordinary_label_without_its_note(save, load, names):
    save("a.txt", "p53")
    assert names(load("a.ann", "T1\tProtein 0 3\tp53\n")) == [("p53", "Protein")]


def test_text_saved_again_on_windows_is_noticed(save):
    save("a.txt", "One\r\nTwo\r\nOslo froze")
    (fault,) = onoma.check(save("a.ann", "\nT1\tLOC 8 12\tOslo\n")).faults
    assert fault.source.line == 2
    assert "CRLF" in fault.repair and "'Oslo' at 10-14" in fault.repair


def test_malformed_or_lone_ann_file(save, load):
    with pytest.raises(InputError, match="of the same name"):
        load("a.ann", "")
    save("a.txt", "Oslo")
    with pytest.raises(InputError, match=r"line 2: .* not a brat annotation"):
        load("a.ann", "T1\tLOC 0 4\tOslo\nT2\tLOC zero 4\tOslo\n")


def test_ids_cannot_leave_the_folder_or_collide(tmp_path):
    ids = ["../../up", "/etc/x", "Same", "same", None, "README", "train/a", "x" * 300, "."]
    onoma.write([Document(str(n), id=id_) for n, id_ in enumerate(ids)], f"{tmp_path}/in/out/")
    assert sorted(d.text for d in onoma.read(tmp_path / "in" / "out")) == list("012345678")
    assert len(list(tmp_path.rglob("*.txt"))) == len(ids)


def test_folder_with_work_in_it_is_not_replaced(save, tmp_path):
    kept = save("out/a.ann", "work")
    with pytest.raises(InputError, match="new or empty folder"):
        onoma.write([Document("a", id="a")], tmp_path / "out")
    assert kept.read_text() == "work"


def test_relations_and_events_survive(shared, tmp_path):
    folder = shared / "data" / "formats" / "brat"
    assert onoma.convert(folder, f"{tmp_path}/out/").losses == []
    assert "R1\tOrigin Arg1:T3 Arg2:T4\n" in (tmp_path / "out/dkpro/document1.ann").read_text()


@pytest.mark.parametrize(
    ("split", "articles", "toponyms"),
    [("train", 73, 3059), ("validation", 32, 1638), ("test", 45, 3663)],
)
def test_semeval_counts_and_no_toponym_in_a_zone(shared, split, articles, toponyms):
    documents = list(onoma.read(shared / "data" / "places" / "semeval2019" / split))
    pairs = [(d, e) for d in documents for e in d.entities]
    assert (len(documents), len(pairs)) == (articles, toponyms)
    assert not any(a <= e.start and e.end <= b for d, e in pairs for a, b in d.unannotated)
    assert sum("stated_text" in e.extra for _, e in pairs) <= 1
