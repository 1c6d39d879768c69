"""Whether the eight-bit models give the same entities on older x86 processors, under QEMU.

It needs `qemu-x86_64`, which Debian's qemu-user holds.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import onoma
from benchmarks.harness import parser, print_table, run
from benchmarks.tagging import LANGUAGES, unseen

PROCESSORS = {"Haswell": "AVX2, no VNNI", "Nehalem": "SSE4.2"}
# Words for each model. Emulation is about a hundred times slower.
MODELS = {"en": 10_000, "de": 10_000, "hu": 10_000, "en-accurate": 400}


def rows(folder: Path, scale: float) -> Iterator[list[object]]:
    source, output = folder / "in.jsonl", folder / "out.jsonl"
    for model, words in MODELS.items():
        texts = unseen(LANGUAGES[model[:2]][0], words * scale)
        onoma.write(map(onoma.Document, texts), source)
        here = _scores(onoma.load(model).tag(texts))
        for processor, abilities in PROCESSORS.items():
            emulated = ("qemu-x86_64", "-cpu", processor, sys.executable, "-m", "onoma")
            run(*emulated, "tag", source, "-m", model, "-o", output, "--workers", 1)
            there = _scores(list(onoma.read(output)))
            shared = here.keys() & there.keys()
            gap = max(abs(here[entity] - there[entity]) for entity in shared)
            yield [model, f"{processor}: {abilities}", len(here), len(there), len(shared), gap]


def _scores(documents: list[onoma.Document]) -> dict[tuple, float]:
    return {
        (at, e.start, e.end, e.label): e.score for at, d in enumerate(documents) for e in d.entities
    }


def main() -> None:
    scale = parser(__doc__).parse_args().scale
    header = ["Model", "Processor", "Entities here", "There", "The same", "Largest gap in a score"]
    with tempfile.TemporaryDirectory() as folder:
        print_table(header, rows(Path(folder), scale))


if __name__ == "__main__":
    main()
