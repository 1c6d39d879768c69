import json

import pytest
from browsing import chromium, watched_page

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def marked(page):
    marks = page.frame_locator("#entities").locator("mark")
    marks.first.wait_for()
    return [text.removesuffix("LOC") for text in marks.all_inner_texts()]


def test_a_pasted_text_is_marked_mapped_and_downloaded(browser, start):
    home = str(start(token="secret").base_url)
    with watched_page(browser, home) as page:
        page.goto(home)
        page.get_by_text("Enter this server's token").wait_for()
        page.fill("#token", "secret")
        page.fill("#text", "<i>From</i> Oslo to Peru.")
        page.click("#go")
        assert marked(page) == ["Oslo", "Peru"]
        report = page.frame_locator("#report")
        report.locator("tbody tr", has_text="Oslo").click()
        assert report.locator("blockquote").inner_text() == "<i>From</i> Oslo to Peru."
        with page.expect_download() as download:
            page.get_by_role("button", name="GeoJSON").click()
        assert len(json.loads(download.value.path().read_bytes())["features"]) == 2
        assert "POST /places/pdf" in page.inner_text("#api")


def test_a_dropped_pdf_is_read_or_its_fault_shown(browser, start, pdf):
    home = str(start().base_url)
    with watched_page(browser, home) as page:
        page.goto(home)
        page.evaluate(DROP, [pdf.name, list(pdf.read_bytes())])
        assert marked(page) == ["Kisumu", "Kenya"]
        page.set_input_files("#file", {"name": "a.pdf", "mimeType": "text/plain", "buffer": b"no"})
        page.locator("#status", has_text="not a PDF").wait_for()
        assert page.is_hidden("#result")


def test_a_model_that_knows_no_places_gets_no_map(browser, start):
    home = str(start().base_url)
    with watched_page(browser, home) as page:
        page.goto(home)
        page.select_option("#model", "blind")
        page.fill("#text", "Oslo")
        page.click("#go")
        page.wait_for_selector("#entities")
        assert page.is_hidden("#places")
        page.select_option("#model", "names")
        page.wait_for_selector("#report")
