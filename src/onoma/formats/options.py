"""What a user can say about input files, where they do not speak for themselves."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass

from onoma.errors import InputError

INPUT_FORMATS = (
    "text",
    "jsonl",
    "json",
    "conll",
    "brat",
    "csv",
    "tsv",
    "parquet",
    "spacy",
    "paper",
)
SPLITS = ("file", "paragraph", "line")


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The keyword arguments of `read`.

    format: overrides what a file's name and first lines suggest.
    text_column, id_column: the column, or JSON field, with the text and with the id.
    tag_column: the column with the tags, by name or counted from 1.
    tag_names: the tags that the numbers 0, 1, 2... stand for.
    split: what makes one document of plain text.
    well_formed: drop the entities whose tags break their scheme, which conlleval would mend.
    """

    format: str | None = None
    encoding: str = "utf-8"
    text_column: str | None = None
    id_column: str | None = None
    tag_column: str | int | None = None
    tag_names: Sequence[str] | None = None
    split: str = "file"
    well_formed: bool = False

    def __post_init__(self) -> None:
        for name, value, known in (
            ("format", self.format or "text", INPUT_FORMATS),
            ("split", self.split, SPLITS),
        ):
            if value not in known:
                raise InputError(f"Unknown {name} {value!r}. Choose from: {', '.join(known)}.")
        try:
            "".encode(self.encoding)
        except LookupError:
            raise InputError(
                f"Unknown encoding {self.encoding!r}. Try utf-8, utf-16, cp1252 or cp1250."
            ) from None
        object.__setattr__(self, "encoding", codecs.lookup(self.encoding).name)


DEFAULTS = ReadOptions()
