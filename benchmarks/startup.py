"""How long each command takes to print its help, and to do a tiny job, beside spaCy's command."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import ONOMA, PEER_PYTHON, parser, print_table, run
from onoma.cli.main import main as group


def milliseconds(*command: object) -> float:
    return 1000 * sorted(run(*command).seconds for _ in range(3))[1]


def rows(folder: Path) -> Iterator[tuple[str, float, float | str]]:
    tags = folder / "tags.conll"
    tags.write_text("In O O\nOslo B-LOC B-LOC\n")
    tiny_jobs = {
        "tag": ("--text", "She flew to Oslo."),
        "places": ("--text", "She flew to Oslo."),
        "evaluate": (tags,),
        "convert": (tags, "-o", folder / "out.jsonl"),
        "check": (tags,),
        "models": (),
        "recipes": (),
    }
    yield "python -c pass", milliseconds(sys.executable, "-c", "pass"), ""
    yield "spacy", milliseconds(PEER_PYTHON, "-m", "spacy", "--help"), ""
    yield "onoma", milliseconds(ONOMA, "--help"), ""
    for name in group.list_commands(None):
        job = milliseconds(ONOMA, name, *tiny_jobs[name]) if name in tiny_jobs else ""
        yield f"onoma {name}", milliseconds(ONOMA, name, "--help"), job


def main() -> None:
    parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Command", "--help, ms", "A tiny job, ms"], rows(Path(folder)))


if __name__ == "__main__":
    main()
