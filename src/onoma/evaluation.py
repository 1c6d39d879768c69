"""Score a model, or saved predictions, against gold labels."""

import logging
import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onoma.collector import collector_paused
from onoma.document import Document
from onoma.errors import InputError, MissingExtraError, OnomaError
from onoma.files import StrPath
from onoma.formats.conlleval import read_conlleval
from onoma.formats.faults import source_of
from onoma.formats.inputs import refuse_to_overwrite
from onoma.formats.reading import read
from onoma.paths import listed
from onoma.scoring.diagnostics import accuracy_on_oov, accuracy_on_unseen, diagnose
from onoma.scoring.error_page import write_error_page
from onoma.scoring.labels import common_labels, is_on_both_sides, warn_of_one_sided_labels
from onoma.scoring.matching import match_entities
from onoma.scoring.pairing import pair_documents
from onoma.scoring.resolution import is_known, score_resolution
from onoma.scoring.spans import score
from onoma.scoring.tag_columns import documents_from_tags

if TYPE_CHECKING:
    from onoma.runtime.tagger import Tagger

Corpus = StrPath | Sequence[StrPath] | Sequence[Document]

log = logging.getLogger("onoma")


@collector_paused()
def evaluate(
    gold: Corpus,
    model: "StrPath | Tagger | None" = None,
    *,
    predictions: Corpus | None = None,
    keep_spans: bool = False,
    beta: float = 1.0,
    rename: Mapping[str, str] | None = None,
    labels: Collection[str] = (),
    raw_text: bool = False,
    well_formed: bool = False,
    predicted_column: str | int | None = None,
    places: bool = True,
    gazetteer: StrPath | None = None,
    train: Corpus | None = None,
    errors: StrPath | None = None,
    threads: int = 1,
    **reading: Any,
) -> dict[str, Any]:
    """The scores, as fractions. Corpora are paths or documents; `reading` applies to the gold.

    Give a `model`, `predictions`, or `keep_spans` to look up the places of the gold's own spans.
    With none of them, `gold` is conlleval's file of tokens, gold tags and predicted tags.

    rename: maps labels on both sides; then only `labels` are scored, if it names any.
    raw_text: the model finds its own tokens and sentences, though the gold has some.
    well_formed: a chunk whose tags break their scheme is dropped, where conlleval would mend it.
    places: where the gold has places, score them, looking up those that the model finds.
    train: the model's training data, for the accuracy on unseen entities.
    errors: an HTML page to write, of the errors in context.
    """
    sources = (model is not None) + (predictions is not None) + keep_spans
    _require(sources <= 1, "Give only one of -m, --predictions and --keep-spans.")
    _require(0 < beta < inf, f"beta is {beta}, but it must be a number above 0.")
    _require(not raw_text or model is not None, "--raw-text needs a model. Add -m.")
    _require(predicted_column is None or predictions, "--predicted-column needs --predictions.")
    gold_items, saved_items, train_items = map(_items, (gold, predictions, train))
    if errors is not None:
        _require(Path(errors).suffix.lower() == ".html", f"{errors}: name the page NAME.html.")
        refuse_to_overwrite(_paths([*gold_items, *saved_items, *train_items]), errors)
    training = _documents(train_items)

    tagger = None
    facts: dict[str, Any] = {}
    if not sources:
        _require(_paths(gold_items) == gold_items, "Give a model or predictions to score.")
        truth, found, facts = _tag_columns(gold_items, well_formed, reading)
        places = False
    else:
        truth = _documents(gold_items, well_formed=well_formed, **reading)
        _require(any(d.entities for d in truth), "The gold has no entities. See: onoma check GOLD")
        if model is not None:
            tagger = _loaded(model, threads)
            found = tagger.tag([replace(d, sentences=None) for d in truth] if raw_text else truth)
        elif predictions is not None:
            saved = _documents(saved_items, tag_column=predicted_column, well_formed=well_formed)
            found = pair_documents(truth, saved)
        else:
            found, facts = list(map(_without_places, truth)), {"spans_given": True}
    places = places and any(is_known(e.place) for d in truth for e in d.entities)
    _require(places or not keep_spans, "--keep-spans scores places, but there are none to score.")
    if places and predictions is None:
        found = _geocoded(found, gazetteer, keep_spans)
    places = places and any(d.geocoded or any(e.place for e in d.entities) for d in found)

    wanted, guessed = common_labels(truth, found, rename or {}, labels)
    matches = list(map(match_entities, wanted, guessed))
    every_match = list(chain.from_iterable(matches))
    result = score(wanted, guessed).as_dict(beta)
    result |= {} if beta == 1 else {"beta": beta}
    result |= {"documents": len(wanted)} | facts | diagnose(every_match)
    if not sources and not any(map(is_on_both_sides, result["labels"].values())):
        log.warning(
            "The last two columns share no label. To score a gold file, give -m or --predictions."
        )
    warn_of_one_sided_labels(result["labels"], getattr(tagger, "labels", ()))
    if saved_items and result["strict"]["micro"]["f1"] == 1 and not predicted_column:
        log.warning("All is right. If the predictions also hold the gold, see --predicted-column.")
    if tagger is not None and tagger.has_vector("a") is not None:
        result["oov"] = accuracy_on_oov(every_match, tagger.has_vector)
    if train is not None:
        result["unseen"] = accuracy_on_unseen(every_match, training)
    if places:
        result["resolution"] = score_resolution(wanted, guessed)
    if errors is not None:
        write_error_page(Path(errors), result, wanted, matches, source_of)
    return result


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise OnomaError(problem)


def _items(corpus: Corpus | None) -> list[Any]:
    return [] if corpus is None else listed(corpus)


def _paths(items: list[Any]) -> list[StrPath]:
    return [item for item in items if not isinstance(item, Document)]


def _documents(items: list[Any], **reading: Any) -> list[Document]:
    return [item for item in items if isinstance(item, Document)] + list(
        read(_paths(items), **reading)
    )


def _tag_columns(
    paths: list[StrPath], well_formed: bool, reading: Mapping[str, Any]
) -> tuple[list[Document], list[Document], dict[str, Any]]:
    _require(
        reading.keys() <= {"encoding"},
        "conlleval's file has no columns to choose. Add -m or --predictions.",
    )
    sentences = chain.from_iterable(read_conlleval(path, **reading) for path in paths)
    truth, found, facts = documents_from_tags(sentences, well_formed)
    if not truth:
        raise InputError(f"There are no tokens in {', '.join(map(str, paths))}.")
    return truth, found, facts


def _loaded(model: "StrPath | Tagger", threads: int) -> "Tagger":
    from onoma.loading import load

    return load(model, threads=threads) if isinstance(model, str | os.PathLike) else model


def _without_places(document: Document) -> Document:
    entities = tuple(replace(entity, place=None) for entity in document.entities)
    return replace(document, entities=entities, geocoded=False)


def _geocoded(found: list[Document], gazetteer: StrPath | None, keep_spans: bool) -> list[Document]:
    try:
        from onoma.places.geocoder import Geocoder

        geocoder = Geocoder(None if gazetteer is None else Path(gazetteer))
    except MissingExtraError as error:
        if keep_spans:
            raise
        log.warning("The gold's places are not scored. %s", error)
        return found
    return [geocoder(document, keep_spans=keep_spans) for document in found]
