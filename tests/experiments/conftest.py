from itertools import product

import pytest

import onoma
from onoma import Document, Entity


@pytest.fixture(scope="package")
def corpus(tmp_path_factory):
    """Paths of made-up train, dev and test files."""
    documents = []
    people, towns = ["Ann", "Bob", "Cy", "Dora", "Eve"], ["Oslo", "Lima", "Rome", "Bonn", "Kiev"]
    for person, town in product(people, towns):
        text = f"{person} flew to {town} today"
        start = text.index(town)
        entities = Entity(0, len(person), "PER", person), Entity(start, start + 4, "LOC", town)
        documents.append(Document(text, entities))
    folder = tmp_path_factory.mktemp("corpus")
    paths = {name: folder / f"{name}.jsonl" for name in ("train", "dev", "test")}
    for first, path in enumerate(paths.values()):
        onoma.write(documents[first::3], path)
    return paths
