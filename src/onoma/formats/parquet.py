"""Parquet: a document for each row, a batch of rows at a time."""

import json
import pickle
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import IO, Any

from onoma.document import Document
from onoma.errors import InputError, Source, require_extra
from onoma.formats.dialects import TAG_FIELDS
from onoma.formats.json_files import record_or_error
from onoma.formats.records import Record, json_bytes, to_record
from onoma.formats.streams import Input

FORMAT_VERSION = 1
_BATCH_ROWS = 4096


def read_parquet(file: Input) -> Iterator[Document | InputError]:
    """A row's number stands in for its line."""
    require_extra("parquet", "pyarrow")
    import pyarrow
    import pyarrow.parquet

    # The table of contents is at the end, so a pipe or a compressed file is held whole.
    plain = file.path and file.path.suffix.lower() == file.suffix and file.stream.seekable()
    try:
        table = pyarrow.parquet.ParquetFile(
            file.stream if plain else pyarrow.BufferReader(file.stream.read()),
            buffer_size=1 << 20,
            pre_buffer=False,
        )
        metadata = table.schema_arrow.metadata or {}
        ours = json.loads(metadata.get(b"onoma", "{}"))
        if ours.get("format", FORMAT_VERSION) > FORMAT_VERSION:
            raise InputError("a newer Onoma wrote this. Upgrade to read it.", Source(file.name))
        names = file.options.tag_names or _tag_names(metadata, file.options.tag_column)
        options = replace(file.options, tag_names=names) if names else file.options
        batches = table.iter_batches(_BATCH_ROWS, use_threads=False)
        for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            record = _record(row, ours.get("json_columns", ()))
            yield record_or_error(record, Source(file.name, number), options)
    except (pyarrow.ArrowException, ValueError) as error:
        raise InputError(f"this is not a whole Parquet file ({error})", Source(file.name)) from None


def _tag_names(metadata: dict[bytes, bytes], column: str | int | None) -> tuple[str, ...] | None:
    """Hugging Face datasets keep the names of their numbered tags in the schema."""
    features = json.loads(metadata.get(b"huggingface", "{}")).get("info", {}).get("features", {})
    for field in [str(column)] if column else TAG_FIELDS:
        match features.get(field):
            case {"feature": {"names": list(names)}} | [{"names": list(names)}]:
                return tuple(names)
    return None


def _record(row: Record, json_columns: Iterable[str]) -> Record:
    for name, value in row.items():
        if isinstance(value, float) and value != value:  # NaN, which JSON lacks
            row[name] = None
    for name in json_columns:
        if isinstance(row.get(name), str):
            row[name] = json.loads(row[name])
    # A column gives every entity the fields of any.
    for entity in entities if isinstance(entities := row.get("entities"), list) else ():
        for fields in (entity, entity.get("place") or {}) if isinstance(entity, dict) else ():
            for name in [name for name, value in fields.items() if value is None]:
                if name != "place":
                    del fields[name]
    return row


def write_parquet(documents: Iterable[Document], stream: IO[bytes]) -> None:
    """A field whose values have no one type is stored as JSON text, and read back as it was."""
    import pyarrow
    import pyarrow.parquet

    whole, text = pyarrow.int64(), pyarrow.string()
    entity = pyarrow.struct({"start": whole, "end": whole, "label": text, "text": text})
    types = {"text": text, "entities": pyarrow.list_(entity)}
    records = map(to_record, documents)
    # The schema depends on every record, so they wait in a private file of our own.
    with tempfile.TemporaryFile() as spool:
        batches = 0
        while batch := list(islice(records, _BATCH_ROWS)):
            pickle.dump(batch, spool)
            batches += 1
            for name in dict.fromkeys(name for record in batch for name in record):
                values = [record.get(name) for record in batch]
                types[name] = _widened(types.get(name, pyarrow.null()), values)
        spool.seek(0)
        as_json = [name for name, type_ in types.items() if type_ is None]
        schema = pyarrow.schema(
            [
                (name, text if name in as_json else types[name])
                for name in sorted(types, key="id".__ne__)
            ],
            {"onoma": json.dumps({"format": FORMAT_VERSION, "json_columns": as_json})},
        )
        with pyarrow.parquet.ParquetWriter(stream, schema, compression="zstd") as writer:
            for batch in (pickle.load(spool) for _ in range(batches)):
                for record in batch:
                    for name in filter(record.__contains__, as_json):
                        record[name] = json_bytes(record[name]).decode()
                writer.write_batch(pyarrow.RecordBatch.from_pylist(batch, schema))


def _widened(known: Any, values: list[Any]) -> Any:
    """The type that holds both the earlier values and these, or None if Parquet has none."""
    import pyarrow

    if known is None:
        return None
    try:
        found = pyarrow.array(values).type
        schemas = [pyarrow.schema([("field", each)]) for each in (known, found)]
        merged = pyarrow.unify_schemas(schemas, promote_options="permissive").field(0).type
    except (pyarrow.ArrowException, OverflowError, UnicodeError, TypeError):
        return None
    # Parquet has no empty struct, and a float would round a large whole number.
    rounds = "int64" in (str(known), str(found)) and str(merged) != "int64"
    return None if rounds or "struct<>" in str(merged) else merged
