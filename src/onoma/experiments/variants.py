"""What a comparison's names stand for, as in fast@from=en@training.epochs=10."""

import logging
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from onoma.files import StrPath
from onoma.paths import listed
from onoma.training.recipe import parse_settings

_FROM = "from="


class Variant(NamedTuple):
    recipe: str
    settings: dict[str, Any]
    from_model: StrPath | None


def parse_variants(
    names: StrPath | Iterable[StrPath], settings: Mapping[str, Any], from_model: StrPath | None
) -> dict[str, Variant]:
    """`settings` and `from_model` apply where a name does not give its own."""
    variants = {}
    for name in map(str, listed(names)):
        recipe, *parts = re.split(r"@(?=[\w.]+=)", name)
        own = parse_settings([part for part in parts if not part.startswith(_FROM)])
        bases = [part.removeprefix(_FROM) for part in parts if part.startswith(_FROM)]
        variants[name] = Variant(recipe, {**settings, **own}, bases[-1] if bases else from_model)
    if from_model and len({variant.recipe for variant in variants.values()}) > 1:
        logging.getLogger("onoma").warning(
            "With --from, every recipe gets the network of %s, and gives only its training keys. "
            "To adapt in just one, leave out --from and write RECIPE@from=%s.",
            from_model,
            from_model,
        )
    return variants
