"""Documents as a pandas DataFrame."""

from collections.abc import Iterable
from typing import Any, Literal

from onoma.document import Document
from onoma.errors import InputError, require_extra
from onoma.formats.records import Record, entity_record, to_record

_ENTITY_COLUMNS = ("document", "id", "start", "end", "label", "text", "score")


def to_dataframe(
    documents: Document | Iterable[Document], rows: Literal["entities", "documents"] = "entities"
) -> Any:
    """A row for each entity, or for each document.

    An entity's row has its document's position as `document`, that document's id and other
    fields, and its place as `place_name`, `place_lat` and so on.
    """
    require_extra("pandas", "pandas")
    import pandas

    if rows not in ("entities", "documents"):
        raise InputError(f"rows is 'entities' or 'documents', not {rows!r}.")
    documents = [documents] if isinstance(documents, Document) else documents
    if rows == "documents":
        records = list(map(to_record, documents))
        return pandas.DataFrame(records, columns=None if records else ["text", "entities"])
    table = [row for number, each in enumerate(documents) for row in _entity_rows(each, number)]
    columns = dict.fromkeys([*_ENTITY_COLUMNS, *(name for row in table for name in row)])
    frame = pandas.DataFrame(table, columns=list(columns))
    whole = {"place_geonames_id": "Int64"} if "place_geonames_id" in columns else {}
    return frame.astype({"score": float, **whole})


def _entity_rows(document: Document, number: int) -> Iterable[Record]:
    for entity in document.entities:
        fields = entity_record(entity)
        place = fields.pop("place", {})
        row = {"document": number, "id": document.id, "score": None}
        row |= {f"entity_{n}" if n in ("id", "document") else n: v for n, v in fields.items()}
        row |= {f"place_{name}": value for name, value in place.items()}
        yield row | {f"document_{n}" if n in row else n: v for n, v in document.extra.items()}
