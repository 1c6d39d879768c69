"""Agreement with the tokens and sentences of public corpora."""

import tarfile
from itertools import accumulate

import pytest

from onoma.text.tokens import tokenise


def spans_of(words, text):
    end = 0
    for word in words:
        start = text.index(word, end)
        end = start + len(word)
        yield start, end


def agreement(reference, found):
    return len(reference & found) / max(len(reference), len(found))


@pytest.fixture(scope="module")
def treebank(shared):
    """Each sentence's text and its tokens as written, so "zum" and not "zu dem"."""
    path = shared / "data/formats/conllu/de_gsd-ud-dev.conllu"
    sentences = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        words, last = [], 0
        for line in block.split("\n"):
            if line.startswith("# text = "):
                text = line.removeprefix("# text = ")
            elif not line.startswith("#"):
                number, word = line.split("\t")[:2]
                if int(number.split("-")[0]) > last:
                    words.append(word)
                    last = int(number.split("-")[-1])
        sentences.append((text, words))
    return sentences


def test_german_tokens_agree_with_universal_dependencies(treebank):
    text = " ".join(text for text, _ in treebank)
    reference = set(spans_of([word for _, words in treebank for word in words], text))
    tokens = tokenise([text], "de", split_hyphens=True)
    assert agreement(reference, set(zip(tokens.starts, tokens.ends, strict=True))) > 0.99


def test_german_sentences_agree_with_universal_dependencies(treebank):
    texts = [text for text, _ in treebank]
    reference = set(accumulate((len(text) + 1 for text in texts[:-1]), initial=0))
    tokens = tokenise([" ".join(texts)], "de")
    found = set(tokens.starts[tokens.sentence_bounds[:-1]])
    assert agreement(reference, found) > 0.97
    assert len(found - reference) / len(found) < 0.005


def share_of_tokens_kept(lines, lang):
    words = [line.split()[0] for line in lines if line.strip()]
    text = " ".join(words)
    tokens = tokenise([text], lang)
    found = set(zip(tokens.starts, tokens.ends, strict=True))
    return agreement(set(spans_of(words, text)), found)


@pytest.mark.parametrize(
    ("lang", "name"), [("en", "conll2003-en/eng.testa"), ("de", "germeval2014/dev.txt")]
)
def test_tokenised_text_keeps_its_tokens(shared, lang, name):
    lines = (shared / "data/ner" / name).read_text(encoding="utf-8").splitlines()
    assert share_of_tokens_kept([line for line in lines if "-DOCSTART-" not in line], lang) > 0.98


def test_tokenised_hungarian_keeps_its_tokens(shared):
    lines = []
    with tarfile.open(shared / "data/ner/nerkor.tar.xz", "r|xz") as archive:
        for member in archive:
            if member.isfile() and "/devel/" in member.name:
                lines += archive.extractfile(member).read().decode().splitlines()
    assert share_of_tokens_kept([line for line in lines if "\t" in line], "hu") > 0.98
