import sys

from benchmarks import harness, papers
from onoma.formats.papers import read_paper


def test_prose_comes_out_unbroken(shared):
    references = sorted((shared / "data/papers").glob("*.xml"))
    shares = [
        papers.unbroken_share(read_paper(xml.with_suffix(".pdf")).text, xml) for xml in references
    ]
    assert sum(shares) / len(shares) >= 99.2
    assert min(shares) >= 98.3


def test_the_benchmark_runs(shared):
    assert (
        "Pages/s"
        in harness.run(sys.executable, "-m", "benchmarks.papers", "--scale", "0.01").output
    )
