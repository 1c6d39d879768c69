"""Large jobs through the command line: workers, memory, Ray, awkward inputs and kills.

Scale 1 is a million words. The full sizes are --scale 10 (10 million words, a 50 MB document,
a 1 MB token, a million empty records), and --scale 50 for Ray. The sections ray and kills
run only when --only names them.
"""

import json
import random
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.harness import ONOMA, PEER_PYTHON, paragraphs, parser, print_table, run
from benchmarks.ray_cluster import two_nodes

_SHARDS = 16
_KILLS = 20
_SPACY = """
import json, sys, spacy
nlp = spacy.load("en_core_web_sm", enable=["ner"])
with open(sys.argv[1]) as lines, open(sys.argv[2], "w") as out:
    pairs = ((record["text"], record) for record in map(json.loads, lines))
    for doc, record in nlp.pipe(pairs, as_tuples=True, n_process=2, batch_size=128):
        record["entities"] = [
            {"start": e.start_char, "end": e.end_char, "label": e.label_, "text": e.text}
            for e in doc.ents
        ]
        print(json.dumps(record), file=out)
"""

Rows = Iterator[list[object]]


def write_records(path: Path, texts: list[str]) -> Path:
    with path.open("w") as lines:
        lines.writelines(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(texts))
    return path


def corpus(words: float) -> tuple[list[str], int]:
    texts = paragraphs("en-wikipedia", words)
    return texts, sum(len(text.split()) for text in texts)


def tag(source: Path, *options: object) -> list[str]:
    output = source.with_name("out.jsonl")
    return list(map(str, [ONOMA, "tag", source, "-m", "en", "-o", output, *options]))


def race(jobs: Iterable[tuple[str, int, list[object]]]) -> None:
    """Each job is a name, its count of words and a command."""

    def rows() -> Rows:
        first = None
        for name, words, command in jobs:
            seconds, peak_mb, _ = run(*command)
            first = first or words / seconds
            yield [name, words, seconds, words / seconds, words / seconds / first, peak_mb]

    print_table(["JSON Lines", "words", "s", "words/s", "times the first", "peak MB"], rows())


def workers(folder: Path, scale: float) -> None:
    """Flat memory shows as the same peak on a quarter of the input, once the word cache is full."""
    (texts, words), (fewer, fewer_words) = corpus(1e6 * scale), corpus(1e6 * scale / 4)
    source = write_records(folder / "in.jsonl", texts)
    quarter = write_records(folder / "quarter.jsonl", fewer)
    race(
        [
            ("one worker", words, tag(source, "--workers", 1)),
            ("two workers", words, tag(source, "--workers", 2)),
            ("two workers, a quarter", fewer_words, tag(quarter, "--workers", 2)),
        ]
    )


def spacy(folder: Path, scale: float) -> None:
    """spaCy's rate is steady, and it takes minutes, so it reads a fifth of the records."""
    (texts, words), (fewer, few) = corpus(1e6 * scale), corpus(1e6 * scale / 5)
    source = write_records(folder / "in.jsonl", texts)
    fifth = write_records(folder / "fifth.jsonl", fewer)
    peer = [PEER_PYTHON, "-c", _SPACY, fifth, folder / "spacy.jsonl"]
    ours = tag(source, "--workers", 2)
    race([("en_core_web_sm, two processes", few, peer), ("Onoma, two workers", words, ours)])


def ray(folder: Path, scale: float) -> None:
    texts, words = corpus(1e6 * scale)
    shards = folder / "shards"
    shards.mkdir()
    for number in range(_SHARDS):
        write_records(shards / f"{number:02}.jsonl", texts[number::_SHARDS])
    local = run(*tag(shards, "--workers", 2)).seconds
    expected = (folder / "out.jsonl").read_bytes()
    with two_nodes() as (address, environment):
        start = time.perf_counter()
        subprocess.run(tag(shards, "--ray", address), env=environment, check=True)
        on_ray = time.perf_counter() - start
    same = (folder / "out.jsonl").read_bytes() == expected
    print_table(
        ["Two cores", "words", "s", "words/s", "share", "core-hours a billion words", "same bytes"],
        [
            [name, words, s, words / s, f"{local / s:.0%}", 2 * s / words * 1e9 / 3600, str(same)]
            for name, s in (("two local workers", local), ("Ray, two nodes", on_ray))
        ],
    )


def awkward(folder: Path, scale: float) -> None:
    """Each at two sizes: linear time doubles, less the start."""
    prose = "\n\n".join(paragraphs("en-wikipedia", 1e6 * scale))
    inputs = {
        "one document, characters": (5e6, lambda size: [prose[:size]]),
        "one token, characters": (1e5, lambda size: ["a" * size]),
        "empty records": (1e5, lambda size: [""] * size),
    }

    def rows() -> Rows:
        for name, (unit, texts) in inputs.items():
            for size in (int(unit * scale / 2), int(unit * scale)):
                source = write_records(folder / "in.jsonl", texts(size))
                yield [name, size, *run(*tag(source, "--workers", 1))[:2]]

    print_table(["One worker", "size", "s", "peak MB"], rows())


def kills(folder: Path, scale: float) -> None:
    source = write_records(folder / "in.jsonl", corpus(1e6 * scale)[0])
    output, command = folder / "out.jsonl", tag(source, "--workers", 2, "--resume")
    seconds, expected = run(*command).seconds, output.read_bytes()
    output.unlink()
    chance, killed, resumable, outputs = random.Random(0), 0, 0, []
    while killed < _KILLS:
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            try:
                assert process.wait(chance.uniform(0, 0.7 * seconds)) == 0
            except subprocess.TimeoutExpired:
                process.kill()
                killed += 1
                resumable += any(folder.glob(".*/**/checkpoint.json"))
        if output.exists():
            outputs.append(output.read_bytes() == expected)
            output.unlink()
    run(*command)
    outputs.append(output.read_bytes() == expected)
    header = ["random kills", "with work to resume", "outputs", "the same as an unbroken run's"]
    print_table(header, [[killed, resumable, len(outputs), sum(outputs)]])


SECTIONS = {section.__name__: section for section in (workers, spacy, ray, awkward, kills)}


def main() -> None:
    options = parser(__doc__)
    options.add_argument(
        "--only", nargs="+", choices=SECTIONS, default=["workers", "spacy", "awkward"]
    )
    chosen = options.parse_args()
    for name in chosen.only:
        with tempfile.TemporaryDirectory() as folder:
            SECTIONS[name](Path(folder), chosen.scale)


if __name__ == "__main__":
    main()
