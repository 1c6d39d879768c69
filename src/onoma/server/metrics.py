"""What the server counts, for Prometheus."""

from functools import cache
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)
_DOCUMENTS = (1, 2, 4, 8, 16, 32, 64, 256, 1024)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        own: dict[str, Any] = {"namespace": "onoma", "registry": self.registry}
        ProcessCollector(registry=self.registry)
        self.queue = Gauge("requests_in_progress", "Requests being read, queued or tagged.", **own)
        self.batches = Histogram(
            "batch_documents", "Documents in one call of a model.", buckets=_DOCUMENTS, **own
        )
        requests = Counter("requests", "Requests answered.", ["route", "status"], **own)
        seconds = Histogram(
            "request_seconds", "Time to answer.", ["route"], buckets=_SECONDS, **own
        )
        self._requests, self._seconds = cache(requests.labels), cache(seconds.labels)

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests(route, status).inc()
        self._seconds(route).observe(seconds)
