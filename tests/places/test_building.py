import zipfile

import pytest

from benchmarks.gazetteer import write_dump
from onoma import OnomaError, build_gazetteer
from onoma.places.gazetteer import MOST_NAMESAKES, Gazetteer
from onoma.places.geocoder import Geocoder


def row(place, name, lat, lon, code="P.PPL", area="KE.54.", others=""):
    cells = [place, name, name, others, lat, lon, *code.split("."), area[:2], ""]
    cells += [*area.split(".")[1:], "", "", 0, "", 9, "Africa/Nairobi", "2020-01-01"]
    return "\t".join(map(str, cells)) + "\n"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dumps")
    rows = [
        row(90_000_001, "Zumbuzi", -0.5, 34.5, area="KE.54.77", others="Old Zumbuzi,Зумбузи"),
        row(90_000_002, "Zamboko", -0.7, 34.7, area="KE.54.77"),
        row(90_000_003, "Lake Turkana", 3.5, 36.0, "H.LK"),
        row(192950, "Republic of Kenya", 1.25, 38.25, "A.PCLI", "KE.00."),
        *(row(91_000_000 + n, "Quillbrook", 45, -70, area="US.ME.") for n in range(MOST_NAMESAKES)),
        row(92_000_000, "Quillbrook", 44, -120, area="US.OR."),
    ]
    with zipfile.ZipFile(folder / "KE.zip", "w") as archive:
        archive.writestr("readme.txt", "Readme")
        archive.writestr("KE.txt", "".join(rows))
    (folder / "readme.txt").write_text("Readme")
    (folder / "admin2Codes.txt").write_bytes(b"KE.54.77\tWazuri District\tWazuri\t90000004\r\n")
    (folder / "alternateNamesV2.txt").write_text("1\t90000002\tde\tSambokko\t\t\t\t\t\t\n")
    (folder / "sites.csv").write_text("name,lat,lon,country\nParis,-1,35,Kenya\nParis,-1,35,KE\n")
    write_dump(folder / "generated.txt", 5000)
    output = folder / "places.sqlite"
    assert build_gazetteer(folder, output=output)["site"] == 1
    return output


def test_dumps_add_places_and_names(built, resolve):
    places = resolve("[Old Zumbuzi] and [Sambokko], [Kenya], and [Oslo]", gazetteer=built)
    assert [place.geonames_id for place in places] == [90_000_001, 90_000_002, 192950, 3143244]
    assert (places[2].name, places[2].lat) == ("Kenya", 1.25)


def test_an_area_gets_the_centre_of_its_towns(built, resolve):
    (area,) = resolve("[Wazuri District]", gazetteer=built)
    assert (area.geonames_id, area.extra["kind"]) == (90_000_004, "admin2")
    assert (area.lat, area.lon) == pytest.approx((-0.6, 34.6), abs=0.001)


def test_geonames_record_replaces_a_landmark(built):
    assert [each.record.id for each in Gazetteer(built).find("laketurkana")] == [90_000_003]


def test_the_least_of_many_namesakes_is_found_in_its_province(built, resolve):
    assert resolve("[Quillbrook], [Oregon]", gazetteer=built)[0].geonames_id == 92_000_000


def test_a_site_goes_before_its_namesakes(built, resolve):
    (site,) = resolve("Traps stood in [Paris].", gazetteer=built)
    assert (site.geonames_id, site.lat, site.lon, site.country) == (None, -1, 35, "KE")
    assert site.extra["kind"] == "site"


def test_the_fingerprint_follows_the_content(built, geocoder):
    assert Geocoder(built).fingerprint != geocoder.fingerprint == Geocoder().fingerprint


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("KE.txt", (row(1, "A", 0, 0) * 2)[:-30].encode(), "line 2.* of 19 columns"),
        ("KE.txt", (row(1, "A", 0, 0) + row(2, "B", 95, 0)).encode(), "line 2.*coordinate"),
        ("KE.txt", row(1, "É", 0, 0).encode("latin-1"), "line 1.*not UTF-8"),
        ("KE.txt", b"<html>Not found</html>", "none of GeoNames'"),
        ("KE.txt", b"", "no rows"),
        ("KE.zip", b"PK\x03\x04", "damaged or cut short"),
    ],
)
def test_a_bad_dump_leaves_the_old_gazetteer(tmp_path, built, name, content, message):
    (tmp_path / name).write_bytes(content)
    before = built.stat().st_mtime_ns, sorted(built.parent.iterdir())
    with pytest.raises(OnomaError, match=message):
        build_gazetteer(tmp_path / name, output=built)
    assert (built.stat().st_mtime_ns, sorted(built.parent.iterdir())) == before


def test_the_command(run, tmp_path):
    sites = tmp_path / "sites.csv"
    sites.write_text("name,lat,lon\nPlot 7,1,2\n")
    assert "-o places.sqlite" in run("gazetteer", "build", "--sites", sites).stderr
    assert "is kept" in run("gazetteer", "build", "--sites", sites, "-o", sites).stderr
    assert "site 1," in run("gazetteer", "build", "--sites", sites, "-o", tmp_path / "g").stderr


def test_geonames_own_dumps(shared, tmp_path, resolve):
    folder, output = shared / "data/geonames", tmp_path / "places.sqlite"
    build_gazetteer([folder / "KE.zip", folder / "admin1CodesASCII.txt"], output=output)
    lake, _ = resolve("[Lake Naivasha] in [Kenya]", gazetteer=output)
    assert (lake.name, lake.extra["kind"]) == ("Lake Naivasha", "feature")
