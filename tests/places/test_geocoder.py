import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma import Document, Entity, Place
from onoma.formats.records import to_record
from onoma.places.geocoder import Geocoder
from onoma.places.passages import MOST_NAMES
from onoma.scoring.resolution import score_resolution


def countries(places):
    return " ".join(place.country if place else "-" for place in places)


def test_a_town_has_its_id_point_and_province(resolve):
    oslo, peru = resolve("She flew from [Oslo] to [Peru].")
    assert (oslo.geonames_id, oslo.name, oslo.country) == (3143244, "Oslo", "NO")
    assert (oslo.lat, oslo.lon) == pytest.approx((59.91, 10.75), abs=0.01)
    assert (oslo.extra["kind"], peru.extra["kind"]) == ("town", "country")
    assert resolve("[Lyon], [France]")[0].extra["admin1"] == "Auvergne-Rhône-Alpes"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("[U.S.], [UK], [DRC] and [the Netherlands]", "US GB CD NL"),
        ("[Ivory Coast], [Côte d’Ivoire], [Viet Nam], [Mada- gascar], [KENYA]", "CI CI VN MG KE"),
        ("[Paris], [Texas] is not [Paris], [France].", "US US FR FR"),
        ("[Athens], [Georgia] and [Tbilisi], [Georgia]", "US US GE GE"),
        ("[Córdoba] ([Spain]) and [Cordoba], [Argentina]", "ES ES AR AR"),
        ("[London], [Ont.] and [Cambridge], [MA] and [St Petersburg], [Fla.]", "CA CA US US US US"),
        ("Sent from [Paris], Texas.", "US"),
        ("Sent from [Paris, Texas].", "US"),
        ("Sent from [Paris].", "FR"),
        ("We sampled in [Georgia], [Armenia] and [Azerbaijan].", "GE AM AZ"),
        ("We sampled in [Georgia], [Alabama] and [Florida].", "US US US"),
        ("Cases in [Mexico], [USA] and [Canada].", "MX US CA"),
        ("Cases in [Uganda12] and [Kenya’s] west.", "UG KE"),
        ("[Xyzzyville], [West], [Earth] and [Paris Street]", "- - - -"),
    ],
)
def test_english_names(resolve, markup, expected):
    assert countries(resolve(markup)) == expected


@pytest.mark.parametrize("language", [None, "hu"])
@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("Szegeden", "Szeged"),
        ("Bécsben", "Vienna"),
        ("Béccsel", "Vienna"),
        ("Győrött", "Győr"),
        ("Kínából", "China"),
        ("Kenyán", "Kenya"),
        ("Iváncsára", "Iváncsa"),
        ("USA-ban", "United States"),
        ("Németországban", "Germany"),
        ("Balatonnál", "Lake Balaton"),
    ],
)
def test_hungarian_names(resolve, language, name, place):
    extra = {"onoma": {"language": language}} if language else {}
    assert resolve(f"[{name}] jártunk.", extra=extra)[0].name == place


def test_german_names(resolve):
    places = resolve(
        "Er war in [Mailand], in den [Vereinigten Staaten] und den [Niederlanden], "
        "in [Münchens] Mitte und in [Laschkar Gah]."
    )
    assert countries(places) == "IT US NL DE AF"


def test_the_words_beside_a_name_tell_town_from_area(resolve):
    markups = ("in [Kisumu] County", "in [Kisumu County]", "in [Kisumu]")
    assert [resolve(m)[0].extra["kind"] for m in markups] == ["admin1", "admin1", "town"]


@pytest.mark.parametrize(
    "markup",
    ["the [Mwanza] and [Dodoma] regions", "the regions of [Mwanza] (3 villages), and [Dodoma]"],
)
def test_a_plural_makes_areas_of_a_whole_list(resolve, markup):
    assert [place.extra["kind"] for place in resolve(markup)] == ["admin1", "admin1"]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("[Ethiopia], [Kenya] and [Uganda]. We went to [Dire] and [Yabelo].", "ET KE UG - ET"),
        ("[Ethiopia], [Kenya] and [Uganda]. We flew from [Oslo].", "ET KE UG NO"),
        ("Frogs of [Indonesia], from [Desa Torout] and [Desa Pontak].", "ID - -"),
        ("The [Borana Plateau] is drier than [Nigeria].", "- NG"),
        ("in [Wuzhong District], [Suzhou], [China]", "- CN CN"),
        ("in [Wuzhong District] of [Suzhou]", "- CN"),
        ("in [Wuzhong] District of [Suzhou]", "- CN"),
        ("in the [Delta] region of [Egypt]", "- EG"),
        ("in the [Arusha] region of [Tanzania]", "TZ TZ"),
        ("in [Kisumu County], [Nairobi] and [Mombasa]", "KE KE KE"),
    ],
)
def test_a_namesake_that_the_text_does_not_bear_out_gets_no_point(resolve, markup, expected):
    assert countries(resolve(markup)) == expected


def test_a_reference_vouches_for_no_place_in_the_body(geocoder, marked):
    document = marked(
        "Wolves left [Idaho] and [Oregon] for [Nevada]. One was seen near [Fox Mountain]."
        + " It was grey." * 50
        + " Wolves of [Toronto]."
    )
    *body, cited = document.entities
    entities = (*body, replace(cited, extra={"section": "references"}))
    places = [entity.place for entity in geocoder(replace(document, entities=entities)).entities]
    assert countries(places) == "US US US - CA"


def test_a_regions_name_is_not_the_country_that_borrows_it(resolve):
    assert resolve("[Spain], [Central Africa] and [Canada]")[1].extra["kind"] == "region"


def test_a_borrowed_point_is_marked(resolve):
    places = resolve("[Kakamega Forest] in [western Kenya], near [Lake Victoria]")
    assert [(place.name, place.extra.get("approximate")) for place in places] == [
        ("Kakamega", True),
        ("Kenya", True),
        ("Lake Victoria", None),
    ]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("The risk rose ([OR] 2.1, 95% [CI] 1.2 to 3.0).", "- -"),
        ("We searched for [Kenya] [OR] [Uganda].", "KE - UG"),
        ("A dye from [Eugene], [OR] had an [OR] of 2.", "US US -"),
        ("Sera came from [CA], [TX] and [NY].", "US US US"),
        ("The [UK] and the [US] agree.", "GB US"),
    ],
)
def test_two_capitals_are_a_place_only_where_a_place_is_expected(resolve, markup, expected):
    assert countries(resolve(markup)) == expected


def test_a_code_that_the_user_marked_is_a_place(resolve):
    assert countries(resolve("[TX] had two cases.", keep_spans=True)) == "US"


def test_adjectives_need_keep_spans(resolve):
    markup = "[Danish] teams, [Brazilians], [English] cattle and [Ohioans] in [Uruguay]"
    assert countries(resolve(markup)) == "- - - - UY"
    assert countries(resolve(markup, keep_spans=True)) == "DK BR GB US UY"
    for markup, language, expected in [
        ("[französische] und [kenianischen] und [Schweizer]", "de", "FR KE CH"),
        ("[német], [román] és [budapesti]", "hu", "DE RO HU"),
    ]:
        assert countries(resolve(markup, True, extra={"language": language})) == expected


@pytest.mark.parametrize(
    ("label", "found", "kept"),
    [("GPE", "JO", "JO"), ("Location", "JO", "JO"), ("Spot", "-", "JO"), ("PER", "-", "-")],
)
def test_labels(resolve, label, found, kept):
    assert countries(resolve("[Jordan]", label=label)) == found
    assert countries(resolve("[Jordan]", keep_spans=True, label=label)) == kept


def test_of_misc_only_adjectives_are_places(resolve):
    assert countries(resolve("[Danish] at the [Boston Marathon]", True, label="MISC")) == "DK -"


def test_doubt_shows_in_the_score_and_alternatives(resolve):
    doubtful, sure = resolve("[Portland]")[0], resolve("[Portland], [Maine]")[0]
    assert doubtful.extra["score"] < 0.9 < sure.extra["score"]
    assert sure.geonames_id in [other["geonames_id"] for other in doubtful.extra["alternatives"]]


def test_only_places_change(geocoder):
    stale = Entity(0, 5, "LOC", "Xyzzy", 0.5, Place(1), {"page": 2})
    document = Document("Xyzzy", (stale,), "a", {"year": 2020})
    expected = replace(document, entities=(replace(stale, place=None),), geocoded=True)
    assert geocoder(document) == expected


def test_a_result_depends_on_no_other_document_or_thread(geocoder, marked):
    markups = ["[Paris], [Texas]", "[Paris]", "[San Antonio] in [Chile]", "[San Antonio]"] * 5
    documents = list(map(marked, markups))
    alone = [Geocoder()(document) for document in documents[:4]] * 5
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(geocoder, documents)) == alone


def test_a_long_document_is_read_in_bounded_passages(geocoder, marked):
    names = geocoder.gazetteer.spellings(min_population=10**9)[::100]
    document = marked(", ".join(f"[{name}]" for name in names if "[" not in name))
    sizes = [len(evidence.names) for evidence in geocoder.passages(document, False)]
    assert sum(sizes) > 3 * MOST_NAMES
    assert max(sizes) <= MOST_NAMES + 5


_PIECES = ["Paris", "Texas", ", ", " County", "US", "i", "-", "the ", "\0", "\ud800", "é", "\n"]


@given(st.lists(st.sampled_from(_PIECES), min_size=1, max_size=12), st.data(), st.booleans())
def test_any_spans_give_a_writable_record(geocoder, pieces, data, keep_spans):
    text = "".join(pieces)
    offsets = st.integers(0, len(text))
    spans = map(sorted, data.draw(st.lists(st.tuples(offsets, offsets), max_size=5)))
    entities = tuple(Entity(start, end, "LOC", text[start:end]) for start, end in spans)
    extra = {"language": data.draw(st.sampled_from(["en", "de", "hu", None, []]))}
    result = geocoder(Document(text, entities, extra=extra), keep_spans)
    assert tuple(replace(entity, place=None) for entity in result.entities) == entities
    json.dumps(to_record(result), allow_nan=False)


def test_accuracy_on_semeval(geocoder, shared):
    from onoma import read

    gold = list(read(shared / "data/places/semeval2019/validation"))
    scores = score_resolution(gold, [geocoder(paper, keep_spans=True) for paper in gold])
    assert scores["same_id_or_within_161_km"] >= 0.88
