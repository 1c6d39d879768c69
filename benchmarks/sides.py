"""Runs `one_side.py` for Onoma or a peer."""

import json
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.harness import PEER_PYTHON, run


def side(system: str, model: object, texts: Sequence[str], job: str = "all") -> dict[str, Any]:
    """The seconds to tag all the texts, with their entities; or with job="each", the median."""
    python = PEER_PYTHON if system == "spacy" else sys.executable
    # Tagged before the clock starts. It is in the texts' language, so it opens the right model.
    warm_up = " ".join(texts[0].split()[:25])
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        json.dump([*texts, warm_up], file)
        file.flush()
        script = Path(__file__).with_name("one_side.py")
        return run(python, "-P", script, system, model, job, file.name).json()
