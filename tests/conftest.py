import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings
from made_up import labelled, save_encoder

import onoma
from onoma.cli.main import main

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep the tests out of the user's cache."""
    os.environ["ONOMA_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the public corpora in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def cases(shared):
    with (shared / "cases.jsonl").open(encoding="utf-8") as lines:
        return {case["id"]: case for case in map(json.loads, lines)}


@pytest.fixture(scope="session")
def run():
    """Run the command in this process. A traceback fails the test."""

    def invoke(*arguments, input=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)

    return invoke


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    """The folder of a model that knows the people and places of `made_up`."""
    folder = tmp_path_factory.mktemp("models") / "small"
    settings = {"training.epochs": 5}
    onoma.train(
        "scratch", labelled(150), labelled(20, 1), output=folder, settings=settings, threads=1
    )
    return folder


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return save_encoder(tmp_path_factory.mktemp("encoder"))
