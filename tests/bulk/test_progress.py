import gzip
import re
from collections import Counter

from onoma.bulk import progress
from onoma.bulk.chunks import chunks
from onoma.bulk.tagging import Tagged
from onoma.formats.inputs import input_files
from onoma.formats.reading import scan


def test_a_log_gets_whole_lines_with_the_share_of_a_compressed_file(records, monkeypatch, capsys):
    path = records.with_suffix(".jsonl.gz")
    path.write_bytes(gzip.compress(records.read_bytes(), 0))
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", 0)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    results = (Tagged(b"", [], Counter(bytes=chunk.stored)) for chunk in chunks(scan(path)))
    list(progress.with_progress(results, input_files(path), Counter()))
    log = capsys.readouterr().err
    shares = [int(share) for share in re.findall(r"(?m)^ *(\d+)%", log)]
    assert "\r" not in log and log.endswith("\n")
    assert shares == sorted(shares) and 0 < shares[1] < 50 and shares[-1] > 70
