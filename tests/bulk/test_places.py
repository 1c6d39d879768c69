import csv
import gzip
import json

import pytest

import onoma

PLACES = ("places", "-m", "en")
ARTICLE = """<article><front><article-meta><title-group><article-title>Ticks</article-title>
</title-group></article-meta></front><body><sec><title>Methods</title>
<p>We collected ticks near Nairobi, Kenya.</p></sec></body></article>"""


@pytest.fixture
def papers(tmp_path):
    folder = tmp_path / "papers"
    folder.mkdir()
    (folder / "a-cut-short.pdf").write_bytes(b"%PDF-1.7\n1 0 obj")
    (folder / "b-ticks.xml").write_text(ARTICLE)
    (folder / "c-ticks.xml").write_text(ARTICLE)
    return folder


def test_a_pipeline_tags_locates_and_geocodes():
    pipeline = onoma.Pipeline(onoma.load("en"), places=True)
    texts = ["They flew to Nairobi, Kenya. It rained.", ""]
    nairobi = pipeline(texts[0]).entities[0]
    assert nairobi.place.country == "KE"
    assert nairobi.extra["sentence"] == "They flew to Nairobi, Kenya."
    assert list(pipeline.pipe(texts)) == pipeline.tag(texts) == list(map(pipeline, texts))


def test_kept_spans_are_looked_up_as_they_are(run):
    record = {"text": "In preKenya.", "entities": [{"start": 6, "end": 11, "label": "GPE"}]}
    (entity,) = json.loads(run("places", "-", "--keep-spans", input=json.dumps(record)).stdout)[
        "entities"
    ]
    assert (entity["text"], entity["label"], entity["place"]["country"]) == ("Kenya", "GPE", "KE")


def test_workers_read_papers_and_name_the_unreadable(run, papers, tmp_path, lines_of):
    out = tmp_path / "out.jsonl"
    assert run(*PLACES, papers, "-o", out, "--workers", 2).exit_code == 3
    first, second = lines_of(out)
    assert first["entities"] == second["entities"]
    assert {(e["section"], e["place"]["country"]) for e in first["entities"]} == {("methods", "KE")}
    (error,) = lines_of(tmp_path / "out.jsonl.errors.jsonl")
    assert (error["file"], error["cause"]) == (str(papers / "a-cut-short.pdf"), "broken")


@pytest.mark.parametrize("name", ["out.html", "out.csv", "out.geojson"])
def test_a_resumed_map_has_every_file(run, interrupt, papers, tmp_path, name):
    out = tmp_path / name
    run(*PLACES, papers, "-o", out)
    whole = out.read_text(encoding="utf-8")
    out.unlink()
    interrupt(*PLACES, papers, "-o", out)
    assert run(*PLACES, papers, "-o", out, "--resume").exit_code == 3
    assert out.read_text(encoding="utf-8") == whole
    assert "Nairobi" in whole and "a-cut-short.pdf" in whole


def test_the_report_is_written_even_if_no_paper_can_be_read(run, papers, tmp_path):
    assert run(*PLACES, papers / "a-cut-short.pdf", "-o", tmp_path / "out.html").exit_code == 1
    assert "a-cut-short.pdf" in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_a_printed_or_compressed_table_is_the_same_table(run, papers, tmp_path):
    run(*PLACES, papers, "-o", tmp_path / "out.csv")
    run(*PLACES, papers, "-o", tmp_path / "out.csv.gz")
    printed = run(*PLACES, papers, "--output-format", "csv").stdout_bytes
    assert printed == (tmp_path / "out.csv").read_bytes()
    assert printed == gzip.decompress((tmp_path / "out.csv.gz").read_bytes())
    rows = csv.DictReader(printed.decode("utf-8-sig").splitlines())
    assert {row["status"] for row in rows} == {"ok", "failed"}
