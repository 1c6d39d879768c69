import socket
import threading
from contextlib import ExitStack
from dataclasses import replace

import httpx
import pytest
import uvicorn
from placed import placed

from onoma.server.app import create_app
from onoma.server.limits import Limits
from onoma.server.models import LoadedModels


def find_places(documents):
    return [placed(document) for document in documents]


def find_entities(documents):
    return [
        replace(
            found, geocoded=False, entities=tuple(replace(e, place=None) for e in found.entities)
        )
        for found in find_places(documents)
    ]


@pytest.fixture
def start():
    """Start a server on loopback whose model knows a few names, and return a client of it."""
    with ExitStack() as running:

        def start_server(tag=find_entities, token=None, **limits):
            models = LoadedModels(
                {
                    "names": {"tag": tag, "places": find_places},
                    "blind": {"tag": list, "places": list},
                },
                without_places=["blind"],
            )
            app = create_app(models, Limits(**limits), token)
            server = uvicorn.Server(uvicorn.Config(app, log_level="critical", ws="none"))
            listener = running.enter_context(socket.create_server(("127.0.0.1", 0)))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            running.callback(thread.join)
            running.callback(setattr, server, "should_exit", True)
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            return running.enter_context(httpx.Client(base_url=url, timeout=60, trust_env=False))

        yield start_server


@pytest.fixture(scope="session")
def pdf(tmp_path_factory):
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    path = tmp_path_factory.mktemp("papers") / "ticks.pdf"
    figure = Figure(figsize=(8.3, 11.7))
    figure.text(0.1, 0.6, "Ticks were collected near Kisumu in Kenya during the long dry season.")
    with rc_context({"pdf.use14corefonts": True}):
        figure.savefig(path)
    return path
