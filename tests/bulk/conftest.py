import json
import random
import subprocess
import sys
import time

import pytest

SENTENCES = [
    "The crates left Costa Rica and reached Rotterdam a month later.",
    "Angela Merkel met the board of Siemens in Munich.",
    "The traps were emptied and set again 🦟 every day.",
    "It snowed in Oslo.",
    "Trains run from Rome to Milan.",
]


@pytest.fixture(scope="session")
def write_records():
    """Records of about 1 kB, so that 100 make a chunk. Most of each passes through untagged."""

    def write(path, count, bad=(), seed=0):
        chance = random.Random(seed)
        with path.open("w", encoding="utf-8") as lines:
            for number in range(count):
                text = f"{chance.choice(SENTENCES)} Sample K{chance.getrandbits(20):x} was lost."
                record = {"id": f"{seed}-{number}", "text": text, "note": "." * 900}
                lines.write("{broken\n" if number in bad else json.dumps(record) + "\n")
        return path

    return write


@pytest.fixture
def records(tmp_path, write_records):
    return write_records(tmp_path / "in.jsonl", 600)


@pytest.fixture(scope="session")
def lines_of():
    return lambda path: [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.fixture
def start():
    """Run the command as a process of its own, which does not outlive the test."""
    started = []

    def start(*arguments, **options):
        command = [sys.executable, "-m", "onoma", *map(str, arguments)]
        started.append(subprocess.Popen(command, **options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture(scope="session")
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not (found := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.005)
        return found

    return wait


@pytest.fixture
def interrupt(monkeypatch, run):
    """Run the command until it has written some chunks, then press Ctrl-C."""
    from onoma.bulk import journal, tagging

    def interrupt(*arguments, after=2, input=None):
        tag, calls = tagging.ChunkTagger.__call__, iter(range(after))

        def tag_or_stop(self, chunk):
            if next(calls, None) is None:
                raise KeyboardInterrupt
            return tag(self, chunk)

        with monkeypatch.context() as patch:
            patch.setattr(tagging.ChunkTagger, "__call__", tag_or_stop)
            patch.setattr(journal, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
            assert run(*arguments, "--workers", 1, input=input).exit_code == 1

    return interrupt
