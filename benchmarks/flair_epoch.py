"""Prints the seconds of one epoch of Flair's word + character BiLSTM-CRF: CONLL_FOLDER."""

import sys
import tempfile
import time

import flair
from flair.datasets import ColumnCorpus
from flair.embeddings import CharacterEmbeddings, OneHotEmbeddings, StackedEmbeddings
from flair.models import SequenceTagger
from flair.trainers import ModelTrainer

corpus = ColumnCorpus(
    sys.argv[1],
    {0: "text", 3: "ner"},
    train_file="eng.train",
    autofind_splits=False,
    sample_missing_splits=False,
)
characters = flair.data.Dictionary()
for letter in sorted({c for sentence in corpus.train for token in sentence for c in token.text}):
    characters.add_item(letter)
words = OneHotEmbeddings.from_corpus(corpus, embedding_length=100)
tagger = SequenceTagger(
    StackedEmbeddings([words, CharacterEmbeddings(characters)]),
    corpus.make_label_dictionary("ner"),
    "ner",
    hidden_size=128,
    use_crf=True,
)
with tempfile.TemporaryDirectory() as folder:
    start = time.perf_counter()
    ModelTrainer(tagger, corpus).train(folder, max_epochs=1, save_final_model=False)
    print(time.perf_counter() - start)
