"""`onoma places` on a folder of PDFs, as a whole process with its default workers."""

import shutil
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.harness import DATA, ONOMA, parser, print_table, run
from onoma.formats.papers import read_paper


def main() -> None:
    count = max(1, round(120 * parser(__doc__).parse_args().scale))
    pages = {
        path: read_paper(path).extra["pages"]
        for path in sorted((DATA / "papers").glob("*.pdf"))
        if "scanned" not in path.name
    }
    run(ONOMA, "gazetteer", "build")
    with tempfile.TemporaryDirectory() as name:
        papers = Path(name) / "papers"
        papers.mkdir()
        chosen = list(islice(cycle(pages), count))
        for number, path in enumerate(chosen):
            shutil.copy(path, papers / f"{number}.pdf")
        total = sum(map(pages.get, chosen))
        runs = {
            kind: run(ONOMA, "places", papers, "-o", f"{name}/out.{kind}")
            for kind in ("jsonl", "html")
        }
    rows = [(kind, count, total, total / r.seconds, r.peak_mb) for kind, r in runs.items()]
    print_table(["Output", "Papers", "Pages", "Pages/s", "Largest process, MB"], rows)


if __name__ == "__main__":
    main()
