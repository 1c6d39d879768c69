"""A tagger for Ray Data's `map_batches`, inside a user's own dataflow."""

from collections.abc import Mapping
from typing import Any

from onoma.document import Entity
from onoma.errors import InputError, require_extra
from onoma.files import StrPath
from onoma.formats.records import entity_record
from onoma.pipeline import Pipeline


class BatchTagger:
    """Adds a column of entities to each batch: `dataset.map_batches(BatchTagger, ...)`.

    A batch is a dict of arrays, a pandas DataFrame or an Arrow table, and the answer is an Arrow
    table. The column has one type in every batch, even one without entities; it is null where the
    text is. `options` are those of `Pipeline`.
    """

    def __init__(
        self,
        model: StrPath | None = None,
        *,
        text_column: str = "text",
        entities_column: str = "entities",
        **options: Any,
    ) -> None:
        require_extra("parquet", "pyarrow")
        if options.get("keep_spans"):
            raise InputError("BatchTagger reads only the text, so it has no spans to keep.")
        self._pipeline = Pipeline(model, **options)
        self._text_column, self._entities_column = text_column, entities_column
        self._type = _column_type(places=self._pipeline.geocoder is not None)

    def __call__(self, batch: Any) -> Any:
        import pyarrow

        table = _table(batch)
        if self._text_column not in table.column_names:
            raise InputError(
                f"There is no column {self._text_column!r}, only {', '.join(table.column_names)}. "
                "Name the right one with text_column."
            )
        texts = table[self._text_column].to_pylist()
        documents = iter(self._pipeline.tag([text for text in texts if text is not None]))
        found = [None if text is None else _records(next(documents).entities) for text in texts]
        if self._entities_column in table.column_names:
            table = table.drop_columns(self._entities_column)
        return table.append_column(self._entities_column, pyarrow.array(found, self._type))


def _records(entities: tuple[Entity, ...]) -> list[dict[str, Any]]:
    return [entity_record(entity) for entity in entities]


def _table(batch: Any) -> Any:
    import pyarrow

    if isinstance(batch, pyarrow.Table):
        return batch
    if not isinstance(batch, Mapping):
        return pyarrow.Table.from_pandas(batch, preserve_index=False)
    # Arrow takes no array of several dimensions, such as a column of embeddings.
    return pyarrow.table(
        {
            name: values.tolist() if getattr(values, "ndim", 1) > 1 else values
            for name, values in batch.items()
        }
    )


def _column_type(places: bool) -> Any:
    import pyarrow

    whole, real, text = pyarrow.int64(), pyarrow.float64(), pyarrow.string()
    entity = {"start": whole, "end": whole, "label": text, "text": text, "score": real}
    if places:
        place = {"geonames_id": whole, "name": text, "lat": real, "lon": real, "country": text}
        entity["place"] = pyarrow.struct(place | {"kind": text, "score": real})
    return pyarrow.list_(pyarrow.struct(entity))
