import itertools
import operator
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import onoma
from onoma.bulk import tagging, workers
from onoma.errors import OnomaError

linux = pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")


def children(process):
    listed = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [int(pid) for path in listed for pid in path.read_text().split()]


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


@pytest.fixture
def pools(monkeypatch):
    """The size of each pool that is started."""
    sizes, in_workers = [], workers.in_workers

    def spy(function, tasks, count, urgent):
        sizes.append(count)
        return in_workers(function, tasks, count, urgent)

    monkeypatch.setattr(workers, "in_workers", spy)
    monkeypatch.setattr(tagging, "room_for_workers", lambda threads: 2)
    return sizes


def test_any_number_of_workers_gives_the_same_bytes(records, tmp_path, pools):
    outputs = []
    for count in (1, 2, 3):
        summary = onoma.tag_files(records, tmp_path / "out.jsonl.gz", model="en", workers=count)
        assert summary == (600, 0, None)
        outputs.append((tmp_path / "out.jsonl.gz").read_bytes())
    assert pools == [2, 3] and outputs[0] == outputs[1] == outputs[2]
    assert [d.id for d in onoma.read(tmp_path / "out.jsonl.gz")] == [f"0-{n}" for n in range(600)]


def test_only_a_large_input_gets_workers_by_default(write_records, tmp_path, pools):
    for count, expected in [(150, []), (2000, [2])]:
        source = write_records(tmp_path / "in.jsonl", count)
        assert onoma.tag_files(source, tmp_path / "out.jsonl", model="en").documents == count
        assert pools == expected


def test_an_endless_input_is_read_only_a_little_ahead():
    tasks = itertools.count()
    answers = workers.in_workers(operator.neg, tasks, 2)
    assert list(itertools.islice(answers, 50)) == [-n for n in range(50)]
    answers.close()
    assert next(tasks) < 60


def test_an_error_in_a_worker_reaches_the_parent():
    with pytest.raises(ValueError, match="two"):
        list(workers.in_workers(int, ["1", "two"], 2))


def test_a_task_that_kills_every_worker_stops_the_job():
    with pytest.raises(OnomaError, match=r"3 workers in a row died \(status 7\)"):
        list(workers.in_workers(os._exit, [7], 2))


@linux
def test_a_dead_worker_is_replaced(run, start, wait_for, write_records, tmp_path):
    source, out = write_records(tmp_path / "in.jsonl", 6000), tmp_path / "out.jsonl"
    process = start("tag", source, "-m", "en", "-o", out, "--workers", 2, stderr=subprocess.PIPE)
    wait_for(lambda: list(tmp_path.glob(".*/work/*/checkpoint.json")))
    os.kill(children(process)[0], signal.SIGKILL)
    assert b"A worker died" in process.communicate()[1] and process.returncode == 0
    assert out.read_bytes() == run("tag", source, "-m", "en", "--workers", 1).stdout_bytes


@linux
def test_busy_workers_die_with_their_parent(wait_for):
    script = (
        "import time; from onoma.bulk.workers import in_workers\n"
        "for _ in in_workers(time.sleep, [0, 999, 999], 2): print(flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        wait_for(lambda: len(children(parent)) == 2)
        orphans = children(parent)
        parent.kill()
    wait_for(lambda: all(map(has_ended, orphans)))
