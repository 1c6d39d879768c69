"""One tagger's side of a comparison, in a process of its own: SYSTEM MODEL JOB TEXTS.json.

It prints one line of JSON. It imports only the system's own library, so a peer's Python can run it.
"""

import json
import re
import statistics
import sys
import time


def open_onoma(model):
    import onoma

    tagger = onoma.load(None if model == "auto" else model)
    return tagger, lambda texts: (
        [(e.start, e.end, e.label) for e in document.entities] for document in tagger.pipe(texts)
    )


def open_spacy(model):
    import spacy

    nlp = spacy.load(model, enable=["ner"])
    return nlp, lambda texts: (
        [(e.start_char, e.end_char, e.label_) for e in document.ents]
        for document in nlp.pipe(texts)
    )


def open_transformers(model):
    import transformers

    # Of the pipeline's ways to join pieces, "first" scores best; the stride covers long texts.
    tag = transformers.pipeline("ner", model, aggregation_strategy="first", stride=64, device="cpu")
    return tag, lambda texts: (
        [(e["start"], e["end"], e["entity_group"]) for e in tag(text)] for text in texts
    )


def as_tokens(system, tagger, text):
    """The system's own form of a text that has a sentence a line and spaces between its tokens."""
    if system == "spacy":
        from spacy.tokens import Doc

        return Doc(tagger.vocab, text.split())
    from onoma import Document

    word = re.compile(r"\S+")
    lines = (word.finditer(text, *line.span()) for line in re.finditer(".+", text))
    return Document(text, sentences=tuple(tuple(w.span() for w in line) for line in lines))


def main():
    system, model, job, path = sys.argv[1:]
    with open(path, encoding="utf-8") as file:
        texts = json.load(file)
    openers = {"onoma": open_onoma, "spacy": open_spacy, "transformers": open_transformers}
    tag_one, tag_many = openers[system](model)
    if job == "tokens":
        texts = [as_tokens(system, tag_one, text) for text in texts]
    tag_one(texts.pop())
    if job == "each":
        times = []
        for text in texts:
            start = time.perf_counter()
            tag_one(text)
            times.append(time.perf_counter() - start)
        print(json.dumps({"seconds": statistics.median(times)}))
    else:
        start = time.perf_counter()
        entities = list(tag_many(texts))
        print(json.dumps({"seconds": time.perf_counter() - start, "entities": entities}))


if __name__ == "__main__":
    main()
