"""Named entities in English, German and Hungarian, and the places in scientific papers."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from onoma.document import Document, Entity, Place
from onoma.errors import OnomaError

if TYPE_CHECKING:
    from onoma.bulk.job import tag_files as tag_files
    from onoma.bulk.ray_data import BatchTagger as BatchTagger
    from onoma.evaluation import evaluate as evaluate
    from onoma.experiments.compare import compare as compare
    from onoma.experiments.tune import tune as tune
    from onoma.formats.checking import check as check
    from onoma.formats.converting import convert as convert
    from onoma.formats.frames import to_dataframe as to_dataframe
    from onoma.formats.reading import read as read
    from onoma.formats.writing import write as write
    from onoma.loading import load as load
    from onoma.pipeline import Pipeline as Pipeline
    from onoma.places.building import build_gazetteer as build_gazetteer
    from onoma.places.geocoder import Geocoder as Geocoder
    from onoma.runtime.catalogue import models as models
    from onoma.runtime.tagger import Tagger as Tagger
    from onoma.server.serving import serve as serve
    from onoma.training.distilling import distil as distil
    from onoma.training.job import train as train
    from onoma.training.recipe import recipes as recipes
    from onoma.training.vector_coverage import vector_coverage as vector_coverage
    from onoma.training.vectors import train_vectors as train_vectors

# ONNX Runtime reports its use to its maker unless told otherwise before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

# Imported on first use, so that `import onoma` is instant and needs no extra.
_HOMES = {
    "BatchTagger": "bulk.ray_data",
    "Geocoder": "places.geocoder",
    "Pipeline": "pipeline",
    "Tagger": "runtime.tagger",
    "build_gazetteer": "places.building",
    "check": "formats.checking",
    "compare": "experiments.compare",
    "convert": "formats.converting",
    "distil": "training.distilling",
    "evaluate": "evaluation",
    "load": "loading",
    "models": "runtime.catalogue",
    "read": "formats.reading",
    "recipes": "training.recipe",
    "serve": "server.serving",
    "tag_files": "bulk.job",
    "to_dataframe": "formats.frames",
    "train": "training.job",
    "train_vectors": "training.vectors",
    "tune": "experiments.tune",
    "vector_coverage": "training.vector_coverage",
    "write": "formats.writing",
}

__all__ = ["Document", "Entity", "OnomaError", "Place"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'onoma' has no attribute {name!r}")
        return getattr(import_module(f"onoma.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted([*globals(), *_HOMES])
