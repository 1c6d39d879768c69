import pytest

from onoma.errors import InputError
from onoma.features.lexicon import Lexicon, read_names
from onoma.text.tokens import tokenise


def tags(names, text, kind="LOC", split_hyphens=False):
    features = Lexicon({kind: names}).match(tokenise([text], "en", split_hyphens))
    assert features.sum(axis=1).max() <= 1
    return "".join("BIES"[row.argmax()] if row.any() else "O" for row in features)


@pytest.mark.parametrize(
    ("names", "text", "expected"),
    [
        (["Oslo", "New York City"], "from OSLO to new york city", "OSOBIE"),
        (["New York City"], "New York and York City", "BIOIE"),
        (["New York"], "York is new", "OOO"),
        (["Isle of the Dead Men"], "Isle of and Isle of the", "OOOBII"),
        (["York", "New York City"], "New York", "OS"),
        (["New York", "New York City"], "New York City", "BIE"),
        (["San Jose", "Jose Maria"], "San Jose Maria", "BEO"),
        (["Paris (Texas)", "Yahoo!", "(?)"], "Paris or Yahoo", "SOS"),
        (["St. Louis", "Xi’an"], "St Louis and Xi'an", "BEOS"),
        (["New York"], "New\n\nYork", "OO"),
        ([], "Oslo", "O"),
    ],
)
def test_matching_rules(names, text, expected):
    assert tags(names, text) == expected


def test_one_token_may_match_part_of_a_person():
    assert tags(["Ada Byron"], "Ada met Byron", "PER") == "BOE"


def test_hyphens_match_whether_split_or_not():
    assert tags(["Guinea-Bissau"], "Guinea-Bissau") == "S"
    assert tags(["Guinea-Bissau"], "Guinea-Bissau", split_hyphens=True) == "BIE"


def test_types_have_their_own_columns_in_sorted_order():
    lexicon = Lexicon({"PER": ["Paris Hilton"], "LOC": ["Paris"]})
    features = lexicon.match(tokenise(["", "Paris Hilton"]))
    assert features.tolist() == [[0, 0, 0, 1, 1, 0, 0, 0], [0, 0, 0, 0, 0, 0, 1, 0]]
    assert lexicon.match(tokenise([])).shape == (0, lexicon.width)


def test_a_list_as_editors_save_it(tmp_path):
    (tmp_path / "names.txt").write_bytes("\ufeffGyőr\r\n\r\n New York \rOslo\t\n".encode())
    assert read_names(tmp_path / "names.txt") == ["Győr", "New York", "Oslo"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n", "holds no names"),
        ("Oslo\nKöln".encode("latin-1"), "line 2: is not UTF-8"),
        ("Oslo".encode("utf-16-le"), "line 1: .*UTF-8"),
        (b"Oslo\tLOC", "line 1: .*no other columns"),
        (b"Oslo, " * 100, "line 1: .*300 characters"),
    ],
)
def test_a_bad_list_is_named(tmp_path, content, message):
    (tmp_path / "names.txt").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_names(tmp_path / "names.txt")
