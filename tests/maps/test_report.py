import pytest
from browsing import chromium, watched_page
from placed import MALARIA, TICKS, paper

from onoma.errors import InputError, Source
from onoma.formats.writing import write

SCANNED = InputError("scanned: no page has text.", Source("papers/scan.pdf"))
# The middle of the pixels that have one of the map's colours, or null if none has.
FIND_COLOUR = """async ([red, green, blue]) => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const canvas = document.querySelector("canvas");
  const {data, width} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let x = 0, y = 0, count = 0;
  for (let i = 0; i < data.length / 4; i++) {
    if (data[4 * i] === red && data[4 * i + 1] === green && data[4 * i + 2] === blue) {
      x += i % width; y += Math.floor(i / width); count++;
    }
  }
  return count ? {x: x / count, y: y / count} : null;
}"""
STUDY_SITE, OTHER_SITE = [0xD9, 0x53, 0x1E], [0x1F, 0x63, 0x90]


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def report(browser, tmp_path):
    with watched_page(browser, tmp_path.as_uri()) as page:

        def show(documents, failures=()):
            write(documents, tmp_path / "report.html", failures=failures)
            page.goto((tmp_path / "report.html").as_uri())
            return page

        yield show


def first_column(page):
    return page.locator("tbody td:first-child button").all_inner_texts()


def test_a_place_leads_to_its_sentences_and_on_to_a_paper(report):
    page = report([MALARIA, TICKS])
    assert first_column(page)[0] == "Kisumu"
    page.locator("tbody tr").first.click()
    assert page.locator("#details mark").all_inner_texts() == ["Kisumu", "Kisumu"]
    assert "were collected in Kisumu, Kenya.\npage 3 · methods" in page.inner_text("#details")
    page.locator("#details h3 button").first.click()
    assert page.inner_text("#details h2") == "Malaria by the lake"
    places = page.locator("#details h3").all_inner_texts()
    assert (places[:2], places[-1]) == (["Kisumu", "Kenya"], "Atlantis")


def test_a_paper_in_two_formats_counts_once(report):
    page = report([paper(name, {"doi": "10.1/a"}, methods="Oslo") for name in ("a.pdf", "a.xml")])
    assert page.inner_text("#summary") == "1 paper · 1 duplicate · 1 place · 1 mention"
    assert page.is_hidden("#problems")


def test_filters(report):
    page = report([MALARIA, TICKS])
    assert "Oslo" not in first_column(page)
    page.check("#back-matter")
    assert "Oslo" in first_column(page)
    page.check("#sites-only")
    assert sorted(first_column(page)) == ["Bavaria", "Kenya", "Kisumu"]
    page.fill("#search", "GERMANY")
    page.locator("#summary", has_text="1 paper · 1 place").wait_for()
    assert first_column(page) == ["Bavaria"]


def test_a_dot_can_be_clicked_before_and_after_moving_the_map(report):
    page = report([paper("a", methods="Collected in Kisumu.", discussion="Unlike Oslo.")])
    page.click("canvas", position=page.evaluate(FIND_COLOUR, OTHER_SITE))
    assert page.inner_text("#details h2") == "Oslo"
    before = page.evaluate(FIND_COLOUR, STUDY_SITE)
    page.mouse.move(500, 300)
    page.mouse.down()
    page.mouse.move(440, 250)
    page.mouse.up()
    after = page.evaluate(FIND_COLOUR, STUDY_SITE)
    assert after["x"] == pytest.approx(before["x"] - 60, abs=2)
    page.click("#zoom-out")
    page.click("canvas", position=page.evaluate(FIND_COLOUR, STUDY_SITE))
    assert page.inner_text("#details h2") == "Kisumu"


def test_a_country_is_shaded_and_gets_no_dot(report):
    page = report([paper("a", methods="Collected in Kenya, Africa.")])
    assert page.evaluate(FIND_COLOUR, STUDY_SITE) is None
    assert page.evaluate(FIND_COLOUR, OTHER_SITE) is None
    page.click("canvas")
    assert page.inner_text("#details h2") == "Kenya"


@pytest.mark.parametrize("documents", [[], [MALARIA]])
def test_a_failed_file_is_named_with_its_cause(report, documents):
    page = report(documents, [SCANNED])
    page.get_by_text("1 input not read in full").click()
    cells = page.locator("tbody tr").first.locator("td").all_inner_texts()
    assert cells[:2] == ["scan.pdf", "failed\nscanned: no page has text."]


def test_markup_in_a_paper_stays_text(report):
    markup = "</script><!--<script><b id=bold>$script $data</b>\u2028"
    page = report([paper(markup, {"title": markup, "doi": markup}, methods=f"Oslo {markup}")])
    page.locator("tbody tr").first.click()
    assert markup in page.text_content("#details blockquote")
    page.locator("#details h3 button").click()
    assert page.get_attribute("#details a", "href").startswith("https://doi.org/%3C%2F")
    assert page.locator("#bold").count() == 0


def test_two_thousand_papers_are_listed_in_steps_and_can_be_sorted(report):
    page = report(paper(f"{n}.pdf", methods="In Oslo. " * (1 + n % 7)) for n in range(2000))
    assert page.inner_text("#summary").startswith("2,000 papers · 1 place")
    page.click("#by-paper")
    assert len(first_column(page)) == 100
    page.locator("#table").get_by_text("Show more (1,900 left)").click()
    assert len(first_column(page)) == 600
    page.get_by_role("button", name="Mentions").click()
    assert first_column(page)[:2] == ["6.pdf", "13.pdf"]
