"""A vocabulary of subword pieces: taken with its table from an encoder, or learnt from text."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, trainers

from onoma.features.pieces import open_tokenizer
from onoma.features.words import State, text_as_array
from onoma.training.backbones import pretrained_folder
from onoma.training.reduction import main_directions
from onoma.training.settings import Pieces

Table = NDArray[np.float32]

# Larger values would drown the other features once the projection has learnt.
_TYPICAL_VALUE = 0.2
_UNKNOWN = "[UNK]"
_WORD_START, _WORD_GOES_ON = "▁", "##"
_LATIN = re.compile(r"(?:▁|##)?[ -\u024f]*").fullmatch


def fit_pieces(settings: Pieces, counts: Counter[str]) -> tuple[State, Table | None]:
    """The feature's state, and a pretrained row for each id, of which 0 is padding."""
    table = None
    if settings.model:
        description, table = input_table(pretrained_folder(settings.model))
        if len(table) > settings.limit and description["model"]["type"] in ("WordPiece", "Unigram"):
            table = table[_prune(description, counts, settings.limit)]
        if settings.learn == "wordpiece" and description["model"]["type"] == "Unigram":
            description = as_wordpiece(description)
        table = table - table.mean(axis=0)
        table = table @ main_directions(table, settings.components)
        table = np.vstack([np.zeros_like(table[:1]), table * (_TYPICAL_VALUE / table.std())])
    else:
        description = _learn(settings, counts)
    count = len(description["model"]["vocab"]) if table is None else len(table) - 1
    packed = json.dumps(description, ensure_ascii=False, separators=(",", ":"))
    return {"tokenizer": text_as_array(packed), "count": np.array([count])}, table


def input_table(folder: Path) -> tuple[dict[str, Any], Table]:
    """An encoder's tokeniser, and its vector for each piece."""
    from onoma.training.pretrained import open_encoder, tokenizer_description

    description = tokenizer_description(folder)
    description.update(added_tokens=[], post_processor=None)
    table = open_encoder(folder).get_input_embeddings().weight.detach().numpy()
    return description, table[: len(pieces_by_id(description))]


def pieces_by_id(description: dict[str, Any]) -> list[str]:
    vocabulary = description["model"]["vocab"]
    if isinstance(vocabulary, list):
        return [piece for piece, _ in vocabulary]
    return sorted(vocabulary, key=vocabulary.get)


def _prune(description: dict[str, Any], counts: Counter[str], limit: int) -> list[int]:
    """Cut a multilingual vocabulary down in place, and return the ids that stay.

    The training text's pieces stay, and then those likeliest to spell a name that it lacks.
    """
    model, pieces = description["model"], pieces_by_id(description)
    tokenizer = open_tokenizer(json.dumps(description))
    used = set(tokenizer.encode(list(counts), is_pretokenized=True, add_special_tokens=False).ids)
    unigram = model["type"] == "Unigram"
    unknown = model["unk_id"] if unigram else model["vocab"][model["unk_token"]]

    def rank(number: int) -> int:
        piece = pieces[number]
        bare = piece.removeprefix(_WORD_START).removeprefix(_WORD_GOES_ON)
        if number == unknown or (len(bare) <= 1 and _LATIN(piece)):
            return 0
        if number in used:
            return 1
        return 4 if not _LATIN(piece) else 2 if bare[0].isupper() else 3

    kept = sorted(sorted(range(len(pieces)), key=rank)[:limit])
    if unigram:
        model["vocab"] = [[pieces[old], round(model["vocab"][old][1], 3)] for old in kept]
        model["unk_id"] = kept.index(unknown)
    else:
        model["vocab"] = {pieces[old]: new for new, old in enumerate(kept)}
    return kept


def as_wordpiece(description: dict[str, Any]) -> dict[str, Any]:
    """The same pieces, split by longest match, which is three times as fast as the likeliest."""
    names = [
        piece[1:] or piece if piece.startswith(_WORD_START) else _WORD_GOES_ON + piece
        for piece in pieces_by_id(description)
    ]
    names[description["model"]["unk_id"]] = _UNKNOWN
    # Where no piece opens with a word's first letter, that letter's inner piece stands in.
    openers = {n[-1]: at for at, n in enumerate(names) if n[:-1] == _WORD_GOES_ON}
    vocabulary = openers | {name: at for at, name in enumerate(names)}
    tokenizer = Tokenizer(models.WordPiece(unk_token=_UNKNOWN))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=False)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    converted: dict[str, Any] = json.loads(tokenizer.to_str())
    converted["model"]["vocab"] = vocabulary
    return converted


def _learn(settings: Pieces, counts: Counter[str]) -> dict[str, Any]:
    """Merge the commonest pairs. WordPiece then splits by longest match, and BPE by merge order."""
    tokenizer = Tokenizer(models.BPE(unk_token=_UNKNOWN, continuing_subword_prefix=_WORD_GOES_ON))
    # The trainer would number these in hash order, and break its ties differently on each run.
    continuations = sorted({_WORD_GOES_ON + letter for word in counts for letter in word[1:]})
    trainer = trainers.BpeTrainer(
        vocab_size=settings.limit,
        min_frequency=2,
        special_tokens=[_UNKNOWN, *continuations],
        continuing_subword_prefix=_WORD_GOES_ON,
        show_progress=False,
    )
    tokenizer.train_from_iterator(counts.elements(), trainer)
    if settings.learn == "wordpiece":
        tokenizer = Tokenizer(models.WordPiece(tokenizer.get_vocab(), unk_token=_UNKNOWN))
    description: dict[str, Any] = json.loads(tokenizer.to_str())
    return description | {"added_tokens": []}
