import pytest

import onoma


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def load(save):
    """The documents of a file with this name and content."""
    return lambda name, content, **options: list(onoma.read(save(name, content), **options))


@pytest.fixture
def load_case(load, cases):
    return lambda id_: load(cases[id_]["file_name"], cases[id_]["file_content"])


@pytest.fixture(scope="session")
def names():
    return lambda documents: [(e.text, e.label) for d in documents for e in d.entities]
