"""The bodies of requests and answers, as OpenAPI describes them."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Format = Literal["json", "csv", "geojson", "html", "highlight"]

_MODEL = "One of the names at /models. The default is the first."


class _Open(BaseModel):
    model_config = ConfigDict(extra="allow")


class Text(_Open):
    """A text. Any other field passes through to the answer."""

    text: str = Field(examples=["She flew from Oslo to Peru."])


class TextRequest(Text):
    """One text. Any other field passes through to the answer."""

    model: str | None = Field(None, description=_MODEL)


class BatchRequest(BaseModel):
    """Many texts, answered in the same order."""

    model_config = ConfigDict(extra="forbid")

    documents: list[Text | str]
    model: str | None = Field(None, description=_MODEL)


class Place(_Open):
    geonames_id: int | None
    name: str
    lat: float
    lon: float
    country: str | None


class Entity(_Open):
    """Offsets count code points, and the end is exclusive."""

    start: int
    end: int
    label: str
    text: str
    score: float
    place: Place | None = Field(None, description="Only from /places; null where it cannot tell.")


class Record(_Open):
    """The same as a line of `onoma tag`'s JSON Lines."""

    id: Any = None
    text: str
    entities: list[Entity]


class Records(BaseModel):
    documents: list[Record]


class Problem(BaseModel):
    detail: str = Field(description="What is wrong, and how to mend it.")
