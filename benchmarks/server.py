"""Short and long requests from 32 clients on loopback: Onoma, and spaCy on the same web stack."""

import asyncio
import json
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles

from benchmarks import harness

CLIENTS = 32
COMPARED_REQUESTS = 2_000
ALL_REQUESTS = 25_000
ROUNDS = 5
SENTENCES_A_LONG_TEXT = 50
_HEAD = b"POST /tag HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"


def serve_spacy(shared_batches: bool) -> None:
    """The peer: NER alone, with the same settings of uvicorn, and Onoma's batching if asked."""
    import spacy
    import uvicorn
    from fastapi import FastAPI, Response
    from pydantic import BaseModel

    from onoma.document import Document
    from onoma.server.batching import Batcher

    nlp = spacy.load("en_core_web_sm", enable=["ner"])
    app, batcher = FastAPI(), Batcher(lambda size: None)

    class Request(BaseModel):
        text: str

    def tag(documents):
        return list(nlp.pipe(document.text for document in documents))

    @app.post("/tag")
    async def answer(request: Request) -> Response:
        text = request.text
        doc = (await batcher.run(tag, [Document(text)]))[0] if shared_batches else nlp(text)
        found = [{"start": e.start_char, "end": e.end_char, "label": e.label_} for e in doc.ents]
        return Response(
            json.dumps({"text": text, "entities": found}), media_type="application/json"
        )

    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"Serving at http://127.0.0.1:{listener.getsockname()[1]}", file=sys.stderr, flush=True)
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, proxy_headers=False, server_header=False
    )
    uvicorn.Server(config).run([listener])


@contextmanager
def started(command: Sequence[str]) -> Iterator[tuple[int, int]]:
    """A server's port and process id."""
    environment = os.environ | harness.ONE_THREAD | {"PYTHONPATH": str(harness.ROOT / "src")}
    environment.pop("ONOMA_TOKEN", None)
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=environment, cwd=harness.ROOT
    ) as server:
        try:
            for line in server.stderr:
                if line.startswith("Serving"):
                    yield int(line.rpartition(":")[2]), server.pid
                    return
                print(line, end="", file=sys.stderr)
            raise SystemExit(f"{command} did not start.")
        finally:
            server.terminate()


async def send(port: int, sentences: Sequence[str]) -> list[float]:
    """Each request's seconds. The clients are bare sockets, to leave the cores to the server."""
    bodies = [json.dumps({"text": sentence}).encode() for sentence in sentences]
    waiting, seconds = iter(bodies), []

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for body in waiting:
            began = time.perf_counter()
            writer.write(b"%bContent-Length: %d\r\n\r\n%b" % (_HEAD, len(body), body))
            head = await reader.readuntil(b"\r\n\r\n")
            answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            if not head.startswith(b"HTTP/1.1 200") or b'"entities"' not in answer:
                raise SystemExit(f"A request failed: {head + answer!r}")
            seconds.append(time.perf_counter() - began)
        writer.close()

    await asyncio.gather(*(client() for _ in range(CLIENTS)))
    return seconds


def measure(port: int, pid: int, sentences: Sequence[str]) -> list[float]:
    def usage() -> tuple[float, float, float]:
        stat = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        cpu = (int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK")
        return time.perf_counter(), cpu, int(stat[21]) * os.sysconf("SC_PAGESIZE") / 2**20

    began, cpu_before, _ = usage()
    percentiles = quantiles(asyncio.run(send(port, sentences)), n=100)
    ended, cpu_after, memory = usage()
    cpu_ms = 1000 * (cpu_after - cpu_before) / len(sentences)
    rate = len(sentences) / (ended - began)
    return [rate, 1000 * percentiles[49], 1000 * percentiles[98], cpu_ms, memory]


def comparison(
    servers: dict[str, list[str]], warm_up: list[str], texts: list[str]
) -> Iterator[list[object]]:
    for name, command in servers.items():
        with started(command) as (port, pid):
            asyncio.run(send(port, warm_up))
            yield [name, len(texts), *measure(port, pid, texts)]


def endurance(command: list[str], sentences: list[str]) -> Iterator[list[object]]:
    """The same sentences each round, so that a leak is not taken for the word cache filling."""
    memory = []
    with started(command) as (port, pid):
        for round_ in range(1, ROUNDS + 1):
            *figures, megabytes = measure(port, pid, sentences)
            memory.append(megabytes)
            yield [round_, len(sentences), *figures, megabytes]
    if memory[-1] > 1.05 * memory[0]:
        raise SystemExit(f"Memory grew from {memory[0]:.0f} to {memory[-1]:.0f} MB.")


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--peer", choices=["alone", "batched"], help="only run spaCy's server")
    parser.add_argument("--model", default="en")
    options = parser.parse_args()
    if options.peer:
        serve_spacy(options.peer == "batched")
        return
    compared = CLIENTS + max(CLIENTS, int(COMPARED_REQUESTS * options.scale))
    a_round = max(compared, int(ALL_REQUESTS * options.scale / ROUNDS))
    text = " ".join(harness.paragraphs("en-wikipedia", 40 * a_round))
    sentences = re.split(r"(?<=[a-z]{2}\.) (?=[A-Z])", text)
    peer = [harness.PEER_PYTHON, "-m", "benchmarks.server", "--peer"]
    onoma = [harness.ONOMA, "serve", "--port", "0", "-m", options.model]
    servers = {
        "spaCy small, a call a request": [*peer, "alone"],
        "spaCy small, with Onoma's shared batches": [*peer, "batched"],
        "Onoma": onoma,
    }
    columns = ["Requests", "Requests/s", "Median ms", "99th percentile ms", "CPU ms each", "MB"]
    warm_up, short = sentences[:CLIENTS], sentences[CLIENTS:compared]
    harness.print_table(["One sentence", *columns], comparison(servers, warm_up, short))
    firsts = range(CLIENTS, 2 * compared, SENTENCES_A_LONG_TEXT)
    long = [" ".join(sentences[first : first + SENTENCES_A_LONG_TEXT]) for first in firsts]
    header = [f"{SENTENCES_A_LONG_TEXT} sentences", *columns]
    harness.print_table(header, comparison(servers, warm_up, long))
    harness.print_table(["Onoma, round", *columns], endurance(onoma, sentences[:a_round]))


if __name__ == "__main__":
    main()
