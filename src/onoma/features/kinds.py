"""The kinds of feature that a recipe can name."""

from onoma.features.vectors import Vectors
from onoma.features.words import GazetteerBits, Pieces, Shape, Units, WordFeature, Words

WORD_FEATURES: dict[str, type[WordFeature]] = {
    "shape": Shape,
    "gazetteer": GazetteerBits,
    "words": Words,
    "characters": Units,
    "bytes": Units,
    "phonemes": Units,
    "pieces": Pieces,
    "vectors": Vectors,
}
