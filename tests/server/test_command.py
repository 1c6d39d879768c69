"""The real command, with the shipped models."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import onoma
from onoma.errors import ModelError
from onoma.runtime.catalogue import SHIPPED
from onoma.server.models import load_models

TEXTS = ["She flew from Oslo to Peru.", "Angela Merkel met the United Nations in Geneva."] * 8


def test_serve_answers_as_the_library_does_and_stops_on_interrupt(monkeypatch):
    monkeypatch.delenv("ONOMA_TOKEN", raising=False)
    command = [sys.executable, "-m", "onoma", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(line for line in server.stderr if line.startswith("Serving")).split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                with ThreadPoolExecutor(8) as pool:
                    answers = list(pool.map(lambda t: client.post("/tag", json={"text": t}), TEXTS))
                placed = client.post("/places?model=en", json={"text": TEXTS[0]}).json()
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stderr.read(), server.wait()) == ("", 0)
    found = [[(e["text"], e["label"]) for e in answer.json()["entities"]] for answer in answers]
    assert found == [[(e.text, e.label) for e in d.entities] for d in onoma.load("en").pipe(TEXTS)]
    assert [entity["place"]["country"] for entity in placed["entities"]] == ["NO", "PE"]


def test_a_folder_is_served_under_its_own_name():
    assert load_models([SHIPPED / "en"], None, 1, 0.0).names == ["en"]
    with pytest.raises(ModelError, match="Two models"):
        load_models(["en", SHIPPED / "en"], None, 1, 0.0)


def test_a_model_can_be_given_a_name():
    loaded = load_models([f"news={SHIPPED / 'en'}", "en"], None, 1, 0.0)
    assert (loaded.names, loaded.without_places) == (["news", "en"], [])
