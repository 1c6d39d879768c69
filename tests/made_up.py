"""A little labelled text, and a tiny random encoder, so that tests need no download."""

import random
import string

from onoma import Document, Entity

PEOPLE = ["Anna Berg", "Tom Lind", "Mara", "Jon Ekdal", "Ida Holm", "Pavel"]
PLACES = ["Oslo", "Lima", "New Town", "Cairo", "Port Arno", "Szeged"]
FRAMES = [
    "Yesterday {PER} flew to {LOC} .",
    "The train from {LOC} was late , said {PER} .",
    "Nobody came that day .",
    "It rained in {LOC} .",
]


def labelled(count, seed=0, names=(("PER", PEOPLE), ("LOC", PLACES))):
    chance, documents = random.Random(seed), []
    for number in range(count):
        text, entities = "", []
        for literal, slot, _, _ in string.Formatter().parse(chance.choice(FRAMES)):
            text += literal
            if slot:
                label, choices = names[slot == "LOC"]
                name = chance.choice(choices)
                entities.append(Entity(len(text), len(text) + len(name), label, name))
                text += name
        documents.append(Document(f"{text} {number}", tuple(entities)))
    return documents


def spans(document):
    return [(entity.text, entity.label) for entity in document.entities]


def save_encoder(folder, tags=None):
    """A three-layer BERT whose pieces are single letters and a few words."""
    import torch
    import transformers

    letters = string.ascii_letters + string.digits + ".,"
    words = {word for frame in FRAMES + PEOPLE + PLACES for word in frame.split() if word.isalpha()}
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *sorted(words)]
    pieces += [f"##{letter}" for letter in letters]
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=64,
        num_hidden_layers=3,
        num_attention_heads=2,
        intermediate_size=96,
        max_position_embeddings=64,
        id2label=dict(enumerate(tags or ["O", "X"])),
    )
    torch.manual_seed(0)
    kind = transformers.BertForTokenClassification if tags else transformers.BertModel
    kind(config).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(pieces))
    (folder / "tokenizer_config.json").write_text('{"do_lower_case": false}')
    return folder
