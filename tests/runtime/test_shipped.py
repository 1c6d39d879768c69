import json
import subprocess
import sys

import pytest
from made_up import spans

import onoma


@pytest.mark.parametrize("case", ["u01", "u02", "u04", "u06", "u07", "u08"])
def test_offsets_in_awkward_text(cases, case):
    found = onoma.load(cases[case]["lang"])(cases[case]["text"])
    assert spans(found) == list(map(tuple, cases[case]["expect"]))


def test_each_document_gets_its_languages_model():
    texts = {
        "en": "The mayor of Chicago met Maria Lopez.",
        "de": "Die Ministerin ist gestern nach Hamburg gefahren.",
        "hu": "A miniszter tegnap Debrecenben volt, és ma már nem jön.",
        None: "Le train pour Lyon est parti avec une heure de retard.",
    }
    found = onoma.load().tag(
        onoma.Document(text, extra={"language": "?"}) for text in texts.values()
    )
    assert [d.extra["onoma"]["model"] for d in found] == list(texts)
    assert [d.extra["language"] for d in found] == ["?"] * 4
    assert list(map(spans, found)) == [
        [("Chicago", "LOC"), ("Maria Lopez", "PER")],
        [("Hamburg", "LOC")],
        [("Debrecenben", "LOC")],
        [],
    ]


@pytest.mark.parametrize("recase", [str.lower, str.upper, str.title])
def test_letter_case_and_a_missing_stop(recase):
    found = onoma.load("en")(recase("Yesterday Angela Merkel flew from Berlin to Mexico"))
    assert [entity.label for entity in found.entities] == ["PER", "LOC", "LOC"]


@pytest.mark.parametrize("arguments", [["--help"], ["tag", "--text", "It snowed in Oslo."]])
def test_commands_import_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "onoma", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in imports.splitlines()}
    heavy = {"torch", "transformers", "pydantic", "huggingface_hub"}
    assert not loaded & (heavy | ({"numpy"} if arguments == ["--help"] else set()))


def test_every_model_has_a_card(run):
    listed = json.loads(run("models", "--json").stdout)
    assert set(listed) == {
        f"{n}{t}" for n in ("en", "de", "hu", "places") for t in ("", "-accurate")
    }
    for name in listed:
        card = run("models", name).stdout
        assert all(
            part in card for part in ("labelled by", "Licence", "Test scores", f"shipped {name}")
        )


@pytest.mark.parametrize(
    ("case", "expected"),
    [("u20", [("Uruguay", "UY")]), ("u21", [("Ghana", "GH"), ("Poland", "PL"), ("Turkey", "TR")])],
)
def test_breeds_viruses_and_adjectives_are_no_places(cases, case, expected):
    text = cases[case]["text"]
    found = onoma.Pipeline(places=True)(text).entities
    assert [(entity.text, entity.place.country) for entity in found] == expected
    assert found[-1].start == text.rindex(expected[-1][0])
