import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

ASK = {"text": "Oslo"}
HEAD = b"POST /tag HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"


def status_of_head_alone(client, length):
    with socket.create_connection((client.base_url.host, client.base_url.port), 60) as connection:
        connection.sendall(HEAD % length)
        return int(connection.recv(100).split()[1])


def test_a_token_guards_all_but_the_page_and_health(start):
    client = start(token="sésame")
    for given in (b"", b"Bearer", b"Bearer other", "Basic sésame".encode()):
        assert client.post("/tag", json=ASK, headers={"Authorization": given}).status_code == 401
    right = {"Authorization": "bearer sésame".encode(), "Host": "onoma.example"}
    assert client.post("/tag", json=ASK, headers=right).status_code == 200
    statuses = {
        path: client.get(path).status_code for path in ("/", "/health", "/models", "/metrics")
    }
    assert statuses == {"/": 200, "/health": 200, "/models": 401, "/metrics": 401}


def test_without_a_token_only_loopback_names_are_answered(start):
    client = start()
    statuses = {"localhost:80": 200, "[::1]:8000": 200, "localhost.example": 403}
    for host, status in statuses.items():
        assert client.post("/tag", json=ASK, headers={"Host": host}).status_code == status


def test_sizes(start):
    client = start(json_bytes=100, upload_bytes=1000, documents=2)
    assert status_of_head_alone(client, 101) == 413
    assert client.post("/tag", content=iter([b" " * 60] * 2)).status_code == 413
    assert client.post("/tag/batch", json={"documents": ["a"] * 3}).status_code == 413
    assert client.post("/tag/pdf", files={"file": b"x" * 500}).status_code == 422
    refusal = client.post("/tag/pdf", files={"file": b"x" * 1000})
    assert (refusal.status_code, "1,000 bytes" in refusal.text) == (413, True)


def test_a_stalled_body_gives_up_its_place(start):
    client = start(body_seconds=0.05, queue=1)
    assert status_of_head_alone(client, 10) == 408
    assert "onoma_requests_in_progress 0.0" in client.get("/metrics").text


def test_a_full_queue_refuses_while_health_still_answers(start):
    busy, release = threading.Event(), threading.Event()

    def slow(documents):
        busy.set()
        release.wait(60)
        return documents

    client = start(slow, queue=1)
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(client.post, "/tag", json=ASK)
        busy.wait(60)
        refusal, health = client.post("/tag", json=ASK), client.get("/health")
        release.set()
    assert (refusal.status_code, refusal.headers["Retry-After"]) == (429, "1")
    assert health.json() == {"status": "ok"}
    assert first.result().status_code == client.post("/tag", json=ASK).status_code == 200


@pytest.fixture
def no_listening(monkeypatch):
    monkeypatch.delenv("ONOMA_TOKEN", raising=False)
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("began to listen"))


@pytest.mark.parametrize("token", [[], ["--token", ""]])
def test_any_other_address_needs_a_token(run, no_listening, token):
    result = run("serve", "--host", "0.0.0.0", *token)
    assert (result.exit_code, "ONOMA_TOKEN" in result.stderr) == (1, True)


def test_a_limit_of_zero_is_refused(run, no_listening):
    assert "queue is 0" in run("serve", "--max-queue", 0).stderr


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in run("serve", "--port", port).stderr
