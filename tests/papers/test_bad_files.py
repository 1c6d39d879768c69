import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from papers.typesetting import pdf, read, text

from onoma.errors import InputError
from onoma.formats.papers import PaperError, isolation, limits, read_paper, read_paper_bytes

PAGE = [text(50, 200, "We went to Peru.")]
PICTURE = ["q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"]
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"


@pytest.mark.parametrize(
    ("data", "cause", "words"),
    [
        pytest.param(b"", "empty", "no bytes", id="no bytes"),
        pytest.param(pdf([]), "empty", "blank", id="blank"),
        pytest.param(b"<!DOCTYPE html><html>Sign in</html>", "broken", "web page", id="web page"),
        pytest.param(pdf(PAGE)[:60], "broken", "cut short", id="cut short"),
        pytest.param(pdf([text(50, 200, "!#$% &*+ <=>?")]), "broken", "fonts", id="no letters"),
        pytest.param(pdf(PAGE, trailer=LOCK), "encrypted", "password", id="password"),
        pytest.param(pdf(PICTURE), "scanned", "OCR", id="scan"),
        pytest.param(pdf([*PICTURE, text(50, 780, "Library copy")]), "scanned", "OCR", id="stamp"),
        pytest.param(pdf(PAGE, PICTURE, PICTURE, PICTURE), "scanned", "OCR", id="cover sheet"),
        pytest.param(pdf(*[[]] * 2001), "too large", "2,000", id="pages"),
    ],
)
def test_the_cause_is_named(data, cause, words):
    with pytest.raises(PaperError, match=f"^a.pdf: {cause}: .*{words}") as caught:
        read_paper_bytes(data, "a.pdf")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.cause, str(copy)) == (cause, str(caught.value))


def test_a_real_scan(shared):
    with pytest.raises(PaperError, match="scanned: "):
        read_paper(shared / "data/papers/scanned_no_text_layer.pdf")


def test_pages_without_text_are_listed():
    assert read(PAGE, PICTURE).extra["pages_without_text"] == [2]


def test_a_missing_or_oversized_file(tmp_path, monkeypatch):
    path = tmp_path / "a.pdf"
    with pytest.raises(InputError, match=r"a\.pdf: cannot be read"):
        read_paper(path)
    path.write_bytes(pdf(PAGE))
    monkeypatch.setattr(limits, "MAX_PDF_BYTES", 100)
    with pytest.raises(PaperError, match="too large"):
        read_paper(path)


def test_a_slow_file_is_given_up_and_the_next_is_read():
    slow = pdf(*[PAGE * 300] * 300)
    with pytest.raises(PaperError, match="timed out"):
        read_paper_bytes(slow, "slow.pdf", time_limit=0.01)
    assert read(PAGE).text == "We went to Peru."


def test_a_crash_costs_one_file(monkeypatch):
    child = isolation._pool.take()
    child.process.kill()
    with monkeypatch.context() as patch:
        patch.setattr(isolation._pool, "take", lambda: child)
        with pytest.raises(PaperError, match="crashed"):
            read(PAGE)
    assert read(PAGE).text == "We went to Peru."


def test_threads_get_their_own_answers():
    def read_number(number):
        return read([text(50, 200, f"Site number {number}.")]).text

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(read_number, range(40))) == [f"Site number {n}." for n in range(40)]


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_daemonic_worker_reads_too():
    read(PAGE)
    with multiprocessing.get_context("fork").Pool(1) as workers:
        assert workers.apply(read_paper_bytes, (pdf(PAGE), "a.pdf")).text == "We went to Peru."
    assert read(PAGE).text == "We went to Peru."


@given(st.lists(st.tuples(st.integers(9, len(pdf(PAGE)) - 1), st.integers(0, 255)), max_size=12))
def test_damage_gives_text_or_a_cause(changes):
    data = bytearray(pdf(PAGE))
    for at, byte in changes:
        data[at] = byte
    try:
        assert read_paper_bytes(bytes(data), "a.pdf").text.strip()
    except PaperError as error:
        assert "could not be laid out" not in str(error)
