import sqlite3
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma import OnomaError
from onoma.places.centres import centre_of
from onoma.places.gazetteer import Gazetteer
from onoma.places.keys import name_key, name_keys
from onoma.places.storing import drafting
from onoma.places.supplement import _rows

# A slow, tiny stand-in for the real build, which notes each time that it runs.
_RACER = """
import sys, time
from onoma.places import default, storing

def build(path):
    print("built")
    with storing.drafting(path, "test"):
        time.sleep(1)

default._build = build
from onoma.places.gazetteer import Gazetteer
print(Gazetteer().edition)
"""


def test_two_processes_build_it_once(tmp_path, monkeypatch):
    monkeypatch.setenv("ONOMA_CACHE", str(tmp_path))
    command = [sys.executable, "-c", _RACER]
    racers = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert sorted(racer.communicate()[0] for racer in racers) == ["built\ntest\n", "test\n"]


def test_the_command_prints_its_path(run, geocoder):
    assert run("gazetteer", "build").stdout.strip() == str(geocoder.gazetteer.path)


@pytest.mark.parametrize(
    ("name", "kind", "geonames_id"),
    [
        ("Africa", "continent", 6255146),
        ("NSW", "admin1", 2155400),
        ("Rapides Parish", "admin2", 4338356),
        ("Bombay", "town", 1275339),
    ],
)
def test_each_kind_has_its_geonames_id(geocoder, name, kind, geonames_id):
    record = geocoder.gazetteer.find(name_key(name))[0].record
    assert (record.kind, record.id) == (kind, geonames_id)


def test_every_alias_found_its_place(geocoder):
    for kind, country, names in _rows("aliases.txt"):
        listings = geocoder.gazetteer.find(name_key(names.split("|")[-1]))
        assert (kind, country) in [(each.record.kind, each.record.country) for each in listings]


def test_landmark_ids_agree_with_geonames(shared):
    lines = (shared / "data/geonames/no-country.txt").read_text("utf-8").splitlines()
    names = {row[0]: [row[1], *row[3].split(",")] for row in (line.split("\t") for line in lines)}
    with_ids = [row[4:] for row in _rows("landmarks.txt") if row[5:]]
    assert with_ids
    for ours, geonames_id in with_ids:
        assert set(name_keys(ours.split("|"))) & set(name_keys(names[geonames_id]))


def test_a_centre_may_lie_on_the_date_line():
    lat, lon = centre_of([(-17, 178), (-17, -178)])
    assert (lat, abs(lon)) == pytest.approx((-17, 180), abs=0.1)


@given(st.lists(st.text()))
def test_keys_are_the_same_alone_and_together(names):
    assert name_keys(names) == [name_key(name) for name in names]


def test_files_that_are_no_usable_gazetteer(tmp_path):
    path = tmp_path / "places.sqlite"
    with pytest.raises(OnomaError, match="no such file"):
        Gazetteer(path)
    path.write_text("name,lat,lon\n")
    with pytest.raises(OnomaError, match="not a gazetteer"):
        Gazetteer(path)
    with drafting(path, "test"):
        pass
    whole = path.read_bytes()
    connection = sqlite3.connect(path)
    connection.execute("PRAGMA user_version = 99")
    connection.close()
    with pytest.raises(OnomaError, match="format 99"):
        Gazetteer(path)
    path.write_bytes(whole[:200])
    with pytest.raises(OnomaError, match="damaged"):
        Gazetteer(path)
