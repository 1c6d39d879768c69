import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import onoma
from benchmarks.ray_cluster import two_nodes

pyarrow = pytest.importorskip("pyarrow")
TAG = ("tag", "-m", "en")


@pytest.fixture(scope="module")
def cluster():
    if sys.platform != "linux":
        pytest.skip("Ray supports several nodes on Linux only")
    with two_nodes() as address_and_environment:
        yield address_and_environment


def writer_of(path):
    """The process that has this file of ours open."""
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if any(os.path.realpath(file) == str(path) for file in (process / "fd").iterdir()):
                return int(process.name)
    return None


def test_a_killed_worker_loses_nothing(cluster, run, start, wait_for, write_records, tmp_path):
    (address, environment), shards, out = cluster, tmp_path / "shards", tmp_path / "out.jsonl"
    shards.mkdir()
    for number, count in enumerate([6000, 300, 0, 300]):
        write_records(shards / f"{number}.jsonl", count, bad={7}, seed=number)
    process = start(*TAG, shards, "-o", out, "--ray", address, env=environment)
    (checkpoint,) = wait_for(lambda: list(tmp_path.glob(".*/work/0/checkpoint.json")))
    os.kill(writer_of(checkpoint.with_name("output.pieces")), signal.SIGKILL)
    assert process.wait() == 3
    run(*TAG, shards, "-o", tmp_path / "local.jsonl", "--workers", 1)
    for ending in ("jsonl", "jsonl.errors.jsonl"):
        on_ray, local = (tmp_path / f"{name}.{ending}" for name in ("out", "local"))
        assert on_ray.read_bytes() == local.read_bytes()


def test_shards_resume_into_a_folder(cluster, run, start, wait_for, write_records, tmp_path):
    (address, environment), shards, out = cluster, tmp_path / "shards", tmp_path / "out"
    (shards / "2020").mkdir(parents=True)
    small = onoma.read(write_records(tmp_path / "small.jsonl", 50))
    onoma.write(small, shards / "2020" / "a.parquet")
    write_records(shards / "b.jsonl", 3000)
    command = (*TAG, "shards", "-o", "out", "--ray", address, "--resume")
    process = start(*command, env=environment, cwd=tmp_path)
    wait_for(lambda: list(tmp_path.glob(".*/work/0/checkpoint.json")))
    process.kill()
    process.wait()
    assert not out.exists()
    assert start(*command, env=environment, cwd=tmp_path).wait() == 0
    for name in ("2020/a.parquet", "b.jsonl"):
        local = tmp_path / f"local-{os.path.basename(name)}"
        run(*TAG, shards / name, "-o", local, "--workers", 1)
        assert (out / name).read_bytes() == local.read_bytes()


def test_batch_tagger_fits_map_batches_on_both_nodes(cluster):
    address, environment = cluster
    script = """
import json, sys, onoma, ray
ray.init(sys.argv[1])
rows = [{"n": n, "text": "It snowed in Oslo." if n % 2 else "It rained."} for n in range(8)]
tagged = ray.data.from_items(rows).map_batches(
    onoma.BatchTagger, fn_constructor_args=["en"], batch_size=1, num_cpus=1,
    compute=ray.data.ActorPoolStrategy(size=2),
)
found = {row["n"]: [e["text"] for e in row["entities"]] for row in tagged.take_all()}
print(json.dumps([len(ray.nodes()), [found[n] for n in range(8)]]))
"""
    output = subprocess.check_output([sys.executable, "-c", script, address], env=environment)
    assert json.loads(output.splitlines()[-1]) == [2, [[], ["Oslo"]] * 4]


@pytest.mark.parametrize("kind", ["numpy", "pandas", "pyarrow"])
def test_batch_tagger_takes_each_kind_of_batch(kind):
    table = pyarrow.table({"n": [1, 2, 3], "body": ["It snowed in Oslo.", None, ""]})
    batch = {
        "numpy": lambda: {name: table[name].to_numpy() for name in table.column_names},
        "pandas": table.to_pandas,
        "pyarrow": lambda: table,
    }[kind]()
    tagger = onoma.BatchTagger("en", text_column="body", places=True)
    tagged = tagger(batch)
    (oslo,), missing, empty = tagged["entities"].to_pylist()
    assert (oslo["start"], oslo["place"]["country"], missing, empty) == (13, "NO", None, [])
    assert tagged["n"].to_pylist() == [1, 2, 3]
    assert tagger(table[1:])["entities"].type == tagged["entities"].type


def test_only_shards_go_to_ray(run, tmp_path):
    (tmp_path / "a.txt").write_text("Oslo")
    result = run(*TAG, tmp_path / "a.txt", "-o", tmp_path / "out.jsonl", "--ray", "local")
    assert result.exit_code == 1 and "only JSON Lines and Parquet" in result.stderr
