"""The kinds of feature that a recipe can name."""

from onoma.features.vectors import Vectors
from onoma.features.words import GazetteerBit, Pieces, Shape, Units, WordFeature, Words

WORD_FEATURES: dict[str, type[WordFeature]] = {
    "shape": Shape,
    "gazetteer": GazetteerBit,
    "words": Words,
    "characters": Units,
    "bytes": Units,
    "phonemes": Units,
    "pieces": Pieces,
    "vectors": Vectors,
}
