import pytest

from onoma import OnomaError
from onoma.places.sites import read_sites


@pytest.fixture
def sites(tmp_path):
    def read(content, encoding="utf-8"):
        (tmp_path / "sites.csv").write_bytes(content.encode(encoding))
        return read_sites(tmp_path / "sites.csv", encoding)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "name,lat,lon\nTó 1,-1.5,36.25\n",
        "\ufeffSite Name;Latitude (°N);LONGITUDE\r\nTó 1;-1,5;36,25\r\n;;\r\n",
        "name,lat,lon\nTó\u00a01,-1.5E+00,3.625e+01\nTotal,-1.5,36.25\n",
        "Our sites,,\n\nlng, lat, name\n36.25, −1.5, Tó 1",
        "site\tlocality\tdecimalLatitude\tdecimalLongitude\n7\tTó 1\t1.5 S\tE 36.25\n",
        'name,lat,lon\nTó 1,1°30′S,"36° 15\' 0"" E"\n',
    ],
)
def test_tables_as_spreadsheets_save_them(sites, content):
    assert [site[:3] for site in sites(content)] == [(("Tó 1",), -1.5, 36.25)]


def test_aliases_and_an_encoding(sites):
    (site,) = sites("name,lat,lon,aliases\nFő tér,1,2,A | B\n", "cp1250")
    assert site.names == ("Fő tér", "A", "B")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,x,y\nA,1,2\n", "no column is headed 'latitude'"),
        ("name,lat,lon (°W)\nA,1,2\n", "no column is headed 'longitude'"),
        ("name,lat,lat,lon\nA,1,1,2\n", "several columns"),
        ("name,lat,lon\n", "no sites"),
        ("name,lat,lon\nA,120,2\n", "line 2.*swapped"),
        ("name,lat,lon\nA,1 E,2 N\n", "line 2.*swapped"),
        ("name,lat,lon\nA,-1 S,2\n", "line 2.*not a latitude"),
        ("name,lat,lon\nA,1,2\nB,1,\n", "line 3.*not a longitude"),
        ("name,lat,lon\nA,1,5,2,5\n", "line 2.*more cells"),
        ("name,lat,lon\n,1,2\n", "line 2.*no name"),
    ],
)
def test_faults_are_named(sites, content, message):
    with pytest.raises(OnomaError, match=message):
        sites(content)
