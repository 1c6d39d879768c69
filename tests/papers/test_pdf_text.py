import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from papers.typesetting import column, mention, read, text

from onoma.formats.papers import read_paper_bytes

LEFT = [
    "Our traps stood along the rivers",
    "and the roads of the whole area,",
    "and most of them were in Burkina",
]
RIGHT = [
    "Faso, close to the main highway,",
    "where they stayed for two months",
    "until the rains came at last.",
]
PROSE = " ".join(LEFT + RIGHT)


def read_case(case):
    return read_paper_bytes(case["file_content"].encode(), case["file_name"])


def test_case_of_hyphens(cases):
    document = read_case(cases["u23"])
    assert document.text == "Traps were set in Madagascar and in Guinea-Bissau last year."
    for name in "Madagascar", "Guinea-Bissau":
        found = mention(document, name)
        assert (found["page"], len(found["boxes"]), found["section"]) == (1, 2, "body")


def test_case_of_running_head(cases):
    document = read_case(cases["u24"])
    assert "Geneva" not in document.text
    assert not any(map(str.isdigit, document.text))
    found = mention(document, "Burkina Faso")
    assert found["pages"] == [1, 2]
    assert found["sentence"] == "Most of the wells were in Burkina Faso, close to the main road."


@pytest.mark.parametrize(
    ("before", "after", "elsewhere", "expected"),
    [
        ("Mada-", "gascar", "", "Madagascar"),
        ("Guinea-", "Bissau", "", "Guinea-Bissau"),
        ("Queens-", "land", "Queens land", "Queensland"),
        ("Aix-", "en-Provence", "", "Aix-en-Provence"),
        ("Port-au-", "Prince", "", "Port-au-Prince"),
        ("Côte-", "d'Or", "", "Côte-d'Or"),
        ("Mc-", "Murdo", "", "McMurdo"),
        ("north-", "east", "north-east", "north-east"),
        ("north-", "east", "northeast north east", "northeast"),
        ("COVID-", "19", "", "COVID-19"),
        ("Nord-", "und Ostsee", "", "Nord- und Ostsee"),
        ("TANZA-", "NIA", "", "TANZANIA"),
    ],
)
def test_hyphens(before, after, elsewhere, expected):
    lines = [f"We set the traps in the {before}", f"{after} zone.", f"See {elsewhere} too."]
    assert f" {expected} zone" in read(column(50, 200, lines)).text


@pytest.mark.parametrize("drawing", ["in order", "right first", "row by row"])
def test_columns_are_read_in_order_however_they_were_drawn(drawing):
    left, right = column(50, 200, LEFT), column(260, 200, RIGHT)
    rows = [line for row in zip(left, right, strict=True) for line in row]
    page = {"in order": left + right, "right first": right + left, "row by row": rows}[drawing]
    assert read(page).text == PROSE


@pytest.mark.parametrize("size", [8, 10])
def test_a_caption_and_a_table_wait_for_the_paragraph_to_end(size):
    rows = [("Site", "Traps", "Days"), ("Lima", "12", "30"), ("Quito", "7", "28")]
    table = [
        text(50 + 90 * c, 230 + 12 * r, cell, size)
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
    ]
    caption = text(50, 200, "Table 1. The sites that we used in Peru.", size)
    document = read(column(50, 600, LEFT), [caption, *table, *column(50, 400, RIGHT)])
    assert document.text.startswith(PROSE)
    assert "Lima\t12\t30" in document.text
    assert [mention(document, name).get("part") for name in ("Faso", "Peru", "Lima")] == [
        None,
        "caption",
        "table",
    ]


def test_a_footnote_and_a_head_printed_once_do_not_split_a_sentence():
    note = text(50, 700, "1 this note is about the roads of the area", 7)
    head = text(50, 40, "Smith and others on traps")
    assert read([*column(50, 600, LEFT), note], [head, *column(50, 200, RIGHT)]).text.startswith(
        PROSE
    )


@pytest.mark.parametrize("x", [20, 300])
def test_line_numbers_go(x):
    numbers = column(x, 200, map(str, range(8, 14)), pitch=2.4)
    lines = column(50, 200, LEFT + RIGHT, pitch=2.4)
    assert read(numbers + lines).text == PROSE
    assert read([one for row in zip(numbers, lines, strict=True) for one in row]).text == PROSE


def test_a_page_printed_twice_keeps_its_text():
    page = [
        text(50, 30, "Bulletin of Geneva"),
        *column(50, 70, LEFT + RIGHT),
        text(50, 400, "End."),
    ]
    words = read(page, page).text
    assert (words.count(PROSE), words.count("Geneva")) == (2, 0)


def test_a_column_of_years_is_not_line_numbers():
    assert "2003" in read(column(50, 200, [f"{year}  Lima" for year in range(2001, 2006)])).text


def test_watermarks_and_download_stamps_go():
    draft = text(100, 400, "Draft from Geneva", 50, turn=".7 .7 -.7 .7")
    stamp = text(590, 600, "Downloaded from the library of Oslo", 6, turn="0 1 -1 0")
    assert read([*column(50, 200, LEFT), draft, stamp, *column(260, 200, RIGHT)]).text == PROSE


def test_accents_return_to_the_letter_that_they_stand_on():
    before = [text(50, 200, "In Bogot"), text(98, 200, "´"), text(98, 200, "a and")]
    after = [text(134, 200, "Zu"), text(140, 200, "¨"), text(146, 200, "rich we met.")]
    assert read(before + after).text == "In Bogotá and Zürich we met."


def test_an_accent_on_no_letter_stays():
    assert read([text(50, 200, "The farmers´ fields.")]).text == "The farmers´ fields."


def test_ligatures_become_letters():
    assert read([text(50, 200, "The Paci\xaec coast.", font="S")]).text == "The Pacific coast."


def test_a_raised_note_mark_is_no_part_of_a_name():
    page = [text(50, 200, "Cases in Kenya"), text(134, 196, "12", 6), text(147, 200, "were H5N1.")]
    assert read(page).text == "Cases in Kenya 12 were H5N1."


def test_a_raised_note_mark_is_no_decimal_of_a_year():
    page = [text(50, 200, "It began 1999."), text(134, 196, "12", 6), text(147, 200, "We left.")]
    assert read(page).text == "It began 1999. 12 We left."


def test_each_bullet_begins_a_paragraph():
    items = ["\x95 wells that were dug in Mali", "\x95 wells that were dug in Chad"]
    assert (
        mention(read(column(50, 200, items)), "Chad")["sentence"] == "• wells that were dug in Chad"
    )


def test_a_space_too_tight_for_pdfium_still_parts_words():
    page = ["BT /F 10 Tf 50 600 Td [(Traps in) -150 (Peru and) -150 (in) -150 (Chad.)] TJ ET"]
    assert read(page).text == "Traps in Peru and in Chad."


def test_a_column_drawn_first_is_still_read_second():
    def side(x, first, second):
        heading = text(x, 180, first, 12, "B")
        return [
            heading,
            *column(x, 200, LEFT),
            text(x, 260, second, 12, "B"),
            *column(x, 280, RIGHT),
        ]

    words = read(side(300, "Results", "Discussion") + side(50, "Background", "Methods")).text
    headings = ["Background", "Methods", "Results", "Discussion"]
    assert sorted(headings, key=words.index) == headings


def test_a_minus_sign_in_a_miscoded_font():
    words = text(50, 200, "The 2 sites both lie at", font="Adv")
    page = [words, text(194, 200, "2", font="Pi"), text(200, 200, "1.4 S.", font="Adv")]
    assert read(page).text == "The 2 sites both lie at −1.4 S."


@pytest.mark.parametrize(
    ("page_keys", "expected"),
    [
        ("", (122, 146, 200, 200)),
        ("/CropBox[20 0 600 750]", (102, 126, 150, 150)),
        ("/Rotate 90", (600, 600, 122, 146)),
        ("/Rotate 180", (454, 478, 600, 600)),
        ("/Rotate 270", (200, 200, 454, 478)),
    ],
)
def test_boxes_are_where_a_viewer_shows_the_name(page_keys, expected):
    document = read([text(50, 200, "We went to (Peru) in May.")], page_keys=page_keys)
    (box,) = mention(document, "Peru")["boxes"]
    left, right, top, bottom = expected
    along, across = (("left", "right"), ("top", "bottom"))[:: 1 if left != right else -1]
    span, baseline = ((left, right), top) if left != right else ((top, bottom), left)
    assert [box[side] for side in along] == pytest.approx(span, abs=1)
    assert baseline - 12 < box[across[0]] < baseline < box[across[1]] < baseline + 12


def test_a_landscape_page_reads_like_any_other():
    page = [text(200 + 12 * at, 700, line, turn="0 1 -1 0") for at, line in enumerate(LEFT + RIGHT)]
    assert read(page).text == PROSE


def test_a_document_keeps_its_layout_through_pickle():
    document = read(column(50, 200, LEFT + RIGHT))
    assert mention(pickle.loads(pickle.dumps(document)), "Faso") == mention(document, "Faso")


WORDS = st.lists(
    st.sampled_from(["Peru", "the", "of", "Table", "end.", "Methods", "a,"]), min_size=1, max_size=8
)
PIECES = st.tuples(st.sampled_from([50, 60, 320]), WORDS, st.sampled_from([7, 10, 14]))


@given(st.lists(PIECES, min_size=1, max_size=25))
def test_no_word_is_lost_or_doubled_and_each_keeps_its_box(pieces):
    pieces = [(x, words[:4], size) for x, words, size in pieces]
    document = read(
        [
            text(x, 200 + 13 * at, " ".join(words), size)
            for at, (x, words, size) in enumerate(pieces)
        ]
    )
    assert sorted(document.text.split()) == sorted(word for _, words, _ in pieces for word in words)
    boxes = document.layout.words
    spans = zip(boxes.starts, boxes.ends, strict=True)
    assert [document.text[start:end] for start, end in spans] == document.text.split()
