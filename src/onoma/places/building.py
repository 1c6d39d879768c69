"""Makes a fuller gazetteer: the default one, GeoNames' dumps and the user's own sites."""

import hashlib
import logging
from collections.abc import Iterable
from pathlib import Path

from onoma.collector import collector_paused
from onoma.errors import InputError, Source
from onoma.files import StrPath
from onoma.formats.streams import suffix_of
from onoma.paths import listed
from onoma.places.dumps import DumpReader, holds_no_places
from onoma.places.gazetteer import Gazetteer
from onoma.places.sites import add_sites, read_sites
from onoma.places.storing import drafting, is_gazetteer
from onoma.places.supplement import merge_landmarks

_log = logging.getLogger("onoma")


def build_gazetteer(
    dumps: StrPath | Iterable[StrPath] = (),
    *,
    output: StrPath,
    sites: StrPath | Iterable[StrPath] = (),
    encoding: str = "utf-8",
) -> dict[str, int]:
    """Write a gazetteer, and return how many places of each kind it holds.

    dumps: GeoNames' files, packed or not, or folders of them. A .csv among them counts as sites.
    sites: tables with a name, a latitude and a longitude for each site.
    encoding: that of the site tables.
    """
    path, files = Path(output), _files(dumps)
    tables = [*map(Path, listed(sites)), *(file for file in files if suffix_of(file) == ".csv")]
    files = [file for file in files if file not in tables]
    if path.exists() and not is_gazetteer(path):
        raise InputError(
            "this exists and is not a gazetteer, so it is kept. Choose another output.",
            Source(str(path)),
        )
    # A slip in a small table should not wait for twelve million rows.
    own_sites = [site for table in tables for site in read_sites(table, encoding)]
    base = Gazetteer()
    edition = _edition(base, files, repr([site[:4] for site in own_sites]))
    with collector_paused(), drafting(path, edition, base.path) as draft:
        reader = DumpReader(draft)
        for file in files:
            reader.add(file)
        reader.finish()
        add_sites(draft, own_sites, base)
        if files:
            _log.info("Sorting the names")
            draft.file_names()
            merge_landmarks(draft)
        return dict(draft.connection.execute("SELECT kind, count(*) FROM places GROUP BY kind"))


def _files(dumps: StrPath | Iterable[StrPath]) -> list[Path]:
    files: list[Path] = []
    for path in map(Path, listed(dumps)):
        if not path.exists():
            raise InputError("there is no such file or folder.", Source(str(path)))
        inside = sorted(path.iterdir()) if path.is_dir() else []
        found = [file for file in inside if suffix_of(file) in (".txt", ".zip", ".csv")]
        if path.is_dir() and not found:
            raise InputError("this folder holds no .txt, .zip or .csv file.", Source(str(path)))
        files += [file for file in found if not file.name.startswith(".")] or [path]
    if skipped := [file.name for file in files if holds_no_places(file.name)]:
        _log.info("Not needed, so left out: %s", ", ".join(skipped))
    return [file for file in dict.fromkeys(files) if not holds_no_places(file.name)]


def _edition(base: Gazetteer, files: list[Path], sites: str) -> str:
    digest = hashlib.sha256((base.edition + sites).encode())
    for file in files:
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:16]
