"""What every benchmark shares: its options, its text, child processes and the table it prints."""

import argparse
import json
import lzma
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("ONOMA_DATA", ROOT.parent / "shared" / "data"))
ONOMA = str(Path(sys.executable).with_name("onoma"))
# The Python that has spaCy and its models.
PEER_PYTHON = os.environ.get("PEER_PYTHON", sys.executable)
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1"
)

# Linux counts a parent's memory in its child's peak, so a small process does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[2:])
seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(seconds, peak / 1024, file=open(sys.argv[1], "w"))
sys.exit(status)
"""


class Run(NamedTuple):
    seconds: float
    peak_mb: float
    output: str

    def json(self) -> Any:
        return json.loads(self.output.splitlines()[-1])


def parser(description: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--scale", type=float, default=1.0, help="multiplies the inputs' size")
    return options


def paragraphs(name: str, words: float) -> list[str]:
    """The first lines of DATA/text/NAME.txt.xz, repeated if the file has too few words."""
    texts: list[str] = []
    while True:
        with lzma.open(DATA / "text" / f"{name}.txt.xz", "rt", encoding="utf-8") as lines:
            for line in filter(None, map(str.strip, lines)):
                texts.append(line)
                words -= len(line.split())
                if words <= 0:
                    return texts


def run(*command: object, one_thread: bool = True) -> Run:
    """Run a whole process. The peak is that of its largest single process."""
    with tempfile.NamedTemporaryFile("r") as figures:
        done = subprocess.run(
            [sys.executable, "-S", "-c", _MEASURE, figures.name, *map(str, command)],
            env=os.environ | (ONE_THREAD if one_thread else {}),
            cwd=ROOT,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise SystemExit(f"{command} failed:\n{done.stderr}")
        seconds, peak_mb = map(float, figures.read().split())
    return Run(seconds, peak_mb, done.stdout)


def seconds_of(job: Callable[[], object], repeats: int = 3) -> float:
    """The median time of a call."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return sorted(times)[len(times) // 2]


def medians(measure: Callable[..., float], sides: Sequence[tuple], rounds: int = 3) -> list[float]:
    """Each side's median. The sides take turns, so a slow spell of the machine hits them all."""
    runs = [[measure(*one) for one in sides] for _ in range(rounds)]
    return [statistics.median(figures) for figures in zip(*runs, strict=True)]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, each row as soon as it is measured."""
    print("| " + " | ".join(header) + " |\n|" + "---|" * len(header), flush=True)
    for row in rows:
        print("| " + " | ".join(map(_cell, row)) + " |", flush=True)
    print()


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{value:,}" if isinstance(value, int) else str(value)
