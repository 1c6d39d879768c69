"""Words to subword pieces, each word on its own so that context cannot change its split."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer


def open_tokenizer(description: str) -> Tokenizer:
    tokenizer = Tokenizer.from_str(description)
    tokenizer.no_truncation()
    tokenizer.no_padding()
    # "[SEP]" in a text is text.
    tokenizer.encode_special_tokens = True
    return tokenizer


def piece_ids(tokenizer: Tokenizer, words: Sequence[str], most: int) -> NDArray[np.int32]:
    """One row a word: its pieces' ids plus one, then zeros. A long word loses middle pieces."""
    encoding = tokenizer.encode(words, is_pretokenized=True, add_special_tokens=False)
    owners = np.array(encoding.word_ids, dtype=np.intp)
    counts = np.bincount(owners, minlength=len(words))
    columns = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    rows = np.zeros((len(words), min(most, counts.max(initial=1))), dtype=np.int32)
    # Where pieces share the last column, the word's last piece is written last.
    rows[owners, np.minimum(columns, most - 1)] = np.array(encoding.ids, dtype=np.int32) + 1
    return rows
