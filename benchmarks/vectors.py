"""Loading word vectors, beside gensim. Times leave out the imports."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks import harness

WORDS, SIZE = 40_000, 300

_TIMED = """
import sys, time
{imports}
start = time.perf_counter()
{call}
print(time.perf_counter() - start)
"""
_ONOMA = "import onoma.features.vector_formats.reading, onoma.features.vector_files as files"
_GENSIM = "from gensim.models import KeyedVectors, fasttext"


def write_files(folder: Path, words: int) -> Iterator[tuple[str, Path, str]]:
    """Each format's name, its file, and gensim's call for it."""
    from gensim.models.fasttext import FastText, save_facebook_model

    random = np.random.default_rng(0)
    letters = list("abcdefghijklmnopqrstuvwxyzäő")
    keys = {"".join(random.choice(letters, length)): 1 for length in random.integers(4, 13, words)}
    model = FastText(vector_size=SIZE, bucket=words, min_count=1)
    model.build_vocab_from_freq(keys)
    load = "KeyedVectors.load_word2vec_format(sys.argv[1], {})"

    # Five decimals, as in GloVe's files.
    numbers = " %.5f" * SIZE
    lines = "".join(f"{key}{numbers % tuple(random.normal(0, 0.4, SIZE))}\n" for key in keys)
    (folder / "glove.txt").write_text(lines, "utf-8")
    yield "GloVe text", folder / "glove.txt", load.format("no_header=True")
    (folder / "words.vec").write_text(f"{len(keys)} {SIZE}\n{lines}", "utf-8")
    yield "word2vec or fastText text", folder / "words.vec", load.format("")
    model.wv.save_word2vec_format(folder / "word2vec.bin", binary=True)
    yield "word2vec binary", folder / "word2vec.bin", load.format("binary=True")
    save_facebook_model(model, str(folder / "fasttext.bin"))
    yield "fastText model", folder / "fasttext.bin", "fasttext.load_facebook_vectors(sys.argv[1])"


def compare(name: str, path: Path, gensim_call: str) -> tuple[object, ...]:
    ours, theirs = (
        harness.run(sys.executable, "-c", _TIMED.format(imports=imports, call=call), path)
        for imports, call in ((_ONOMA, "files.read_vectors(sys.argv[1])"), (_GENSIM, gensim_call))
    )
    ratio = theirs.json() / ours.json()
    return name, ours.json(), theirs.json(), ratio, ours.peak_mb, theirs.peak_mb


def main(arguments: Sequence[str] | None = None) -> None:
    words = max(10, round(WORDS * harness.parser(__doc__).parse_args(arguments).scale))
    print(f"About {words:,} random words with {SIZE} dimensions.\n")
    with tempfile.TemporaryDirectory() as folder:
        harness.print_table(
            ["Format", "Onoma, s", "gensim, s", "Times as fast", "Onoma, MB", "gensim, MB"],
            (compare(*case) for case in write_files(Path(folder), words)),
        )


if __name__ == "__main__":
    main()
