"""Reading, writing and checking files, beside spaCy's commands and beside the bare JSON parser."""

import gc
import json
import re
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import onoma
from benchmarks import harness

_OUTPUTS = """.jsonl .jsonl.gz .json .doccano.jsonl .prodigy.jsonl .label-studio.json
    .huggingface.jsonl .csv .parquet .conll .conllu .spacy /""".split()  # noqa: SIM905
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")


def _documents(words: float) -> list[onoma.Document]:
    """Paragraphs whose capitalised phrases stand in for a tagger's entities."""
    return [
        onoma.Document(
            text,
            tuple(
                onoma.Entity(*name.span(), "MISC", name[0], 0.99) for name in _NAME.finditer(text)
            ),
            number,
        )
        for number, text in enumerate(harness.paragraphs("en-wikipedia", words))
    ]


def _formats(documents: list[onoma.Document], words: int, folder: Path) -> Iterator[list[object]]:
    for name in _OUTPUTS:
        path = f"{folder}/a{name}"
        # Imports are paid before the clock starts.
        onoma.write(documents[:1], first := f"{folder}/first{name}")
        list(onoma.read(first))
        writing = harness.seconds_of(lambda path=path: onoma.write(documents, path), 1)
        reading = harness.seconds_of(lambda path=path: sum(1 for _ in onoma.read(path)), 1)
        yield [name.replace("/", "brat"), words / reading, words / writing]
    yield _spacys_docbin(documents, words, folder / "peer.spacy")
    lines = (folder / "a.jsonl").read_bytes().splitlines()
    records = list(map(json.loads, lines))
    reading = harness.seconds_of(lambda: sum(1 for _ in map(json.loads, lines)))
    writing = harness.seconds_of(lambda: sum(1 for _ in map(json.dumps, records)))
    yield ["json.loads and json.dumps alone", words / reading, words / writing]


def _spacys_docbin(documents: list[onoma.Document], words: int, path: Path) -> list[object]:
    import spacy
    from spacy.tokens import DocBin

    def write() -> None:
        nlp, docs = spacy.blank("en"), DocBin()
        for document in documents:
            doc = nlp(document.text)
            spans = (doc.char_span(e.start, e.end, e.label) for e in document.entities)
            doc.ents = list(filter(None, spans))
            docs.add(doc)
        docs.to_disk(path)

    def read() -> None:
        for doc in DocBin().from_disk(path).get_docs(spacy.blank("en").vocab):
            _ = doc.text, [(e.start_char, e.end_char, e.label_) for e in doc.ents]

    writing = harness.seconds_of(write, 1)
    return ["DocBin, by spaCy alone", words / harness.seconds_of(read, 1), words / writing]


def _commands(folder: Path) -> Iterator[list[object]]:
    source = folder / "a.conll"
    ours = harness.run(harness.ONOMA, "convert", source, "-o", folder / "out.jsonl")
    yield ["onoma convert, to JSON Lines and read back", ours.seconds, ours.peak_mb]
    peer = harness.run(harness.PEER_PYTHON, "-m", "spacy", "convert", source, folder, "-c", "ner")
    yield ["spacy convert, to DocBin", peer.seconds, peer.peak_mb]
    ours = harness.run(harness.ONOMA, "check", source)
    yield ["onoma check", ours.seconds, ours.peak_mb]
    spacy, config = (harness.PEER_PYTHON, "-m", "spacy"), folder / "ner.cfg"
    harness.run(*spacy, "init", "config", config, "--pipeline", "ner")
    paths = ("--paths.train", folder / "a.spacy", "--paths.dev", folder / "one.spacy")
    onoma.write(islice(onoma.read(source), 1), paths[-1])
    peer = harness.run(*spacy, "debug", "data", config, *paths)
    yield ["spacy debug data, on the DocBin", peer.seconds, peer.peak_mb]


def main() -> None:
    options = harness.parser(__doc__)
    options.add_argument("--no-peer", action="store_true", help="leave spaCy out")
    arguments = options.parse_args()
    documents = _documents(500_000 * arguments.scale)
    # Or the collector's rounds over the benchmark's own documents would grow with the scale.
    gc.freeze()
    words = sum(len(document.text.split()) for document in documents)
    with tempfile.TemporaryDirectory() as name:
        header = [f"Labelled text, {words:,} words", "Read, words/s", "Write, words/s"]
        harness.print_table(header, _formats(documents, words, Path(name)))
        if not arguments.no_peer:
            harness.print_table(["From CoNLL", "Seconds", "Peak MB"], _commands(Path(name)))


if __name__ == "__main__":
    main()
