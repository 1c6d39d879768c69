"""How much one request may ask for, and how many may wait."""

from dataclasses import dataclass, fields

from onoma.errors import OnomaError


@dataclass(frozen=True, slots=True)
class Limits:
    """queue counts the requests in progress. body_seconds is the time that a body has to arrive."""

    json_bytes: int = 1_000_000
    upload_bytes: int = 50_000_000
    documents: int = 1000
    queue: int = 256
    body_seconds: float = 120

    def __post_init__(self) -> None:
        for limit in fields(self):
            if not (value := getattr(self, limit.name)) > 0:
                raise OnomaError(f"The limit {limit.name} is {value}. Give a number above zero.")
