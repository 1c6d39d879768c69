"""Building gazetteers: the default one, and one from a generated dump in GeoNames' format.

Scale 1 is a million rows; --scale 13 is the size of allCountries. The baseline is the usual
script: csv.reader, and executemany into a table of places and an indexed table of names.
"""

import csv
import os
import random
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks.harness import ONOMA, parser, print_table, run

_SYLLABLES = [first + second for first in "bdfghklmnprstvz" for second in "aeiou"] + ["é", "şa"]
_FEATURES = [("P", "PPL", "")] * 4 + [("H", "STM", " Creek"), ("H", "LK", " Lake")]
_FEATURES += [("S", "SCH", " School"), ("S", "FRM", ""), ("T", "MT", " Hill"), ("L", "LCTY", "")]


def write_dump(path: Path, rows: int) -> None:
    """Half the places have alternate names, 1.5 a row on average, and a few names are common."""
    chance = random.Random(0)
    stems = ["".join(chance.choices(_SYLLABLES, k=3)).title() for _ in range(200_000)]
    with path.open("w", encoding="utf-8") as dump:
        for row in range(rows):
            group, code, generic = _FEATURES[row % len(_FEATURES)]
            stem = stems[int(chance.random() ** 4 * len(stems))]
            name = stem + (chance.choice(_SYLLABLES) if row % 3 else "") + generic
            others = f"{name},{stem}ye,Нас{row}" if row % 2 else ""
            point = f"{chance.uniform(-60, 70):.5f}\t{chance.uniform(-180, 180):.5f}"
            dump.write(
                f"{20_000_000 + row}\t{name}\t{name}\t{others}\t{point}\t{group}\t{code}\tKE\t\t"
                f"{row % 47:02}\t\t\t\t{0 if row % 20 else 900}\t\t120\tAfrica/Juba\t2020-01-01\n"
            )


def baseline(dump: str, output: str) -> None:
    with sqlite3.connect(output) as base, open(dump, encoding="utf-8", newline="") as lines:
        base.executescript(
            f"""CREATE TABLE places (id INTEGER PRIMARY KEY, {", ".join("abcdefghijklmnopqr")});
            CREATE TABLE names (name TEXT COLLATE NOCASE, place INTEGER);
            CREATE INDEX by_name ON names (name);"""
        )
        reader = csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        while rows := list(islice(reader, 10_000)):
            base.executemany(f"INSERT INTO places VALUES ({'?,' * 18}?)", rows)
            names = [(n, row[0]) for row in rows for n in {row[1], *row[3].split(",")} if n]
            base.executemany("INSERT INTO names VALUES (?, ?)", names)


def builds(folder: Path, rows: int) -> Iterator[list[object]]:
    os.environ["ONOMA_CACHE"] = str(folder)
    done = run(ONOMA, "gazetteer", "build")
    yield ["Default gazetteer", done.seconds, done.peak_mb, _megabytes(Path(done.output.strip()))]
    dump, ours, theirs = folder / "allCountries.txt", folder / "a.sqlite", folder / "b.sqlite"
    write_dump(dump, rows)
    done = run(ONOMA, "gazetteer", "build", dump, "-o", ours)
    yield [f"Onoma, {rows:,} rows", done.seconds, done.peak_mb, _megabytes(ours)]
    done = run(sys.executable, "-m", "benchmarks.gazetteer", "--baseline", dump, theirs)
    yield [f"csv and executemany, {rows:,} rows", done.seconds, done.peak_mb, _megabytes(theirs)]


def _megabytes(path: Path) -> float:
    return path.stat().st_size / 1e6


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--baseline", nargs=2, metavar=("DUMP", "OUT"), help="run only this")
    arguments = options.parse_args()
    if arguments.baseline:
        baseline(*arguments.baseline)
        return
    with tempfile.TemporaryDirectory() as folder:
        rows = round(1_000_000 * arguments.scale)
        print_table(["Build", "Seconds", "Peak MB", "File MB"], builds(Path(folder), rows))


if __name__ == "__main__":
    main()
