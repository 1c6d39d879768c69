"""The rows of the results page, most important first, each beside the study's figure."""

from typing import Any, NamedTuple

GLOVE = {"features.vectors.path": "GLOVE"}
OWN = {"features.vectors.path": "OWN"}
SPACY = {
    lang: {"features.vectors.path": f"{lang}_core_{genre}_lg"}
    for lang, genre in (("en", "web"), ("de", "news"))
}
TOPONYMS = {"split_hyphens": True, "training.metric": "overlap.macro"}
BERT = {
    "features.transformer": {
        "model": "google-bert/bert-base-cased",
        "layers": [10, 11, 12],
        "piece": "first",
    }
}
BERT_FOR_VECTORS = BERT | {
    "features.vectors": False,
    "training.learning_rate": 0.0005,
    "training.token_budget": 2_000_000,
}


class Row(NamedTuple):
    """ "GLOVE" and "OWN" stand for the GloVe file and for our fastText vectors in the language."""

    name: str
    corpus: str
    recipe: str
    settings: dict[str, Any]
    study: float | None
    seeds: int = 1


def _oov_rows(corpus: str, language: str, studied: tuple[float, ...]) -> list[Row]:
    return [
        Row(f"{language}, `{oov}`", corpus, "thesis", OWN | {"features.vectors.oov": oov}, figure)
        for oov, figure in zip(("zero", "random", "average", "nearest"), studied, strict=True)
    ]


# The first table's settings were chosen on dev data.
_FAST_ENGLISH = GLOVE | {
    "features.vectors.dropout": 0.1,
    "features.more_vectors": {
        "kind": "vectors",
        "path": "en_core_web_lg",
        "dropout": 0.2,
        "limit": 200_000,
    },
    "encoder.width": 150,
}
_FAST_HUNGARIAN = {
    "features.characters": {"width": 120, "kernels": [2, 3, 5]},
    "features.pieces.width": 96,
    "features.world_pieces": {"width": 128, "limit": 120_000, "components": 640},
    "lexical.dense": [384, 192],
    "encoder.width": 160,
    "training": {"recase": 0, "token_budget": 5_500_000},
}
_FAST_GERMAN = SPACY["de"] | {
    "features.vectors.dropout": 0.1,
    "features.more_pieces": False,
    "lexical.dropout": 0.1,
    "encoder.convolutions": [128],
    "training": {"recase": 0, "dropout": 0.15},
}
# WikiANN's labels follow Wikipedia's links, and this encoder learnt from Wikipedia alone.
_ON_WIKIPEDIA = {
    "features.transformer.model": "google-bert/bert-base-multilingual-cased",
    "lexical.dense": [128],
    "encoder.width": 160,
    "training": {"dropout": 0.2, "token_budget": 4_000_000},
}
_ACCURATE_GERMAN = _ON_WIKIPEDIA | SPACY["de"] | {"features.vectors.dropout": 0.1}
_ACCURATE_HUNGARIAN = _ON_WIKIPEDIA | {
    "features.pieces": {"model": "FacebookAI/xlm-roberta-base", "tune": False, "dropout": 0.25}
}
_GRADED = TOPONYMS | {
    "features.gazetteer": {"style": "graded", "min_population": 1000, "dropout": 0.2}
}
_FAST_TOPONYMS = {
    **_GRADED,
    **SPACY["en"],
    "features.vectors.dropout": 0.1,
    "features.more_pieces": False,
    "features.world_pieces": False,
    "lexical.dense": [],
    "training": {"dropout": 0.5, "token_budget": 3_000_000, "recase": 0},
}

TABLES = {
    "Onoma's recipes": [
        Row("CoNLL-2003, `fast`, no other option", "conll", "fast", {}, None),
        Row("CoNLL-2003, `fast` with vectors", "conll", "fast", _FAST_ENGLISH, 90.98, 3),
        Row("CoNLL-2003, `accurate`", "conll", "accurate", {}, 90.98, 3),
        Row("WikiANN German, `fast` with vectors", "de", "fast", _FAST_GERMAN, 88.97, 3),
        Row("WikiANN German, `accurate`", "de", "accurate", _ACCURATE_GERMAN, 88.97, 3),
        Row("WikiANN Hungarian, `fast`", "hu", "fast", _FAST_HUNGARIAN, 92.39, 3),
        Row("WikiANN Hungarian, `accurate`", "hu", "accurate", _ACCURATE_HUNGARIAN, 92.39, 3),
        Row("SemEval, `fast` with vectors", "semeval", "fast", _FAST_TOPONYMS, 91.0, 3),
        Row("SemEval, `accurate`", "semeval", "accurate", _GRADED | BERT, 91.0, 3),
    ],
    "The ablation, on CoNLL-2003 with GloVe": [
        Row(f"`{recipe}`", "conll", recipe, GLOVE, figure)
        for recipe, figure in {
            "bilstm": 87.59,
            "bilstm-cnn": 89.31,
            "bilstm-crf": 88.88,
            "bilstm-cnn-crf": 90.58,
            "bilstm-cnn-crf-sparse": 90.76,
            "thesis": 90.98,
        }.items()
    ],
    "Sources of word vectors, in `thesis`": [
        Row("English, GloVe", "conll", "thesis", GLOVE, 90.98),
        Row("English, spaCy's", "conll", "thesis", SPACY["en"], None),
        Row("English, BERT's whole words", "conll", "thesis", {}, None),
        Row(
            "English, own fastText",
            "conll",
            "thesis",
            OWN | {"features.vectors.oov": "zero"},
            90.26,
        ),
        Row("German, spaCy's fastText", "de", "thesis", SPACY["de"], 88.33),
        Row("German, own fastText", "de", "thesis", OWN | {"features.vectors.oov": "zero"}, 88.82),
        Row(
            "Hungarian, own fastText", "hu", "thesis", OWN | {"features.vectors.oov": "zero"}, 92.44
        ),
    ],
    "Words without a vector, in `thesis` with our fastText vectors": [
        *_oov_rows("conll", "English", (90.26, 90.09, 89.49, 90.21)),
        *_oov_rows("de", "German", (88.82, 88.90, 88.97, 89.34)),
        *_oov_rows("hu", "Hungarian", (92.44, 92.36, 92.17, 93.04)),
    ],
    "Window and LSTM models, on SemEval": [
        Row("`window-mlp-baseline`", "semeval", "window-mlp-baseline", SPACY["en"], 82.9),
        Row("`window-cnn`", "semeval", "window-cnn", SPACY["en"], 84.3),
        Row("`window-mlp`", "semeval", "window-mlp", SPACY["en"], 86.1),
        Row("`lstm-w2v`", "semeval", "lstm-w2v", SPACY["en"], 88.2),
        Row("`lstm-bert`", "semeval", "lstm-bert", {}, 90.4),
        Row("`window-mlp`, BERT for ELMo", "semeval", "window-mlp", BERT_FOR_VECTORS, 84.0),
        Row("`window-cnn`, BERT for ELMo", "semeval", "window-cnn", BERT_FOR_VECTORS, 84.4),
    ],
    "Mixes of layers, on SemEval: BERT's top three, where the study had ELMo's": [
        Row(
            f"`{mix}`",
            "semeval",
            "lstm-bert",
            {"features.transformer.mix": mix} if mix != "concat" else {},
            figure,
        )
        for mix, figure in {
            "first": 88.9,
            "mid": 90.5,
            "last": 90.4,
            "avg": 90.1,
            "w-avg": 90.9,
            "concat": 91.0,
        }.items()
    ],
    "The studies' open questions": [
        Row("SemEval, `lstm-w2v`", "semeval", "lstm-w2v", SPACY["en"], 88.2),
        Row(
            "the same with the gazetteer bit",
            "semeval",
            "lstm-w2v",
            SPACY["en"] | {"features.gazetteer": {}},
            None,
        ),
        Row("CoNLL-2003, `thesis` with GloVe", "conll", "thesis", GLOVE, 90.98),
        Row(
            "learnt pieces for characters",
            "conll",
            "thesis",
            GLOVE | {"features.characters": False, "features.pieces.limit": 5000},
            None,
        ),
        Row(
            "BERT's pieces for characters",
            "conll",
            "thesis",
            GLOVE
            | {
                "features.characters": False,
                "features.pieces": {"model": "google-bert/bert-base-cased", "tune": False},
            },
            None,
        ),
    ],
}
