import json

import pytest
import transformers

from onoma.runtime.backbone import Windowing
from onoma.text.tokens import tokenise
from onoma.training.pretrained import write_reading_instructions

ROBERTA_PIECES = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "Ġ", ".", "A", "Ġ.", "ĠA"]


@pytest.fixture
def roberta(tmp_path):
    folder = tmp_path / "roberta"
    transformers.RobertaConfig().save_pretrained(folder)
    vocabulary = {piece: number for number, piece in enumerate([*ROBERTA_PIECES, "a"])}
    (folder / "vocab.json").write_text(json.dumps(vocabulary))
    (folder / "merges.txt").write_text("#version: 0.2\nĠ .\nĠ A\n", encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("roberta", ["<s>", "Ġ.", "ĠA", "</s>"]), ("encoder", ["[CLS]", "A", "[SEP]"])],
)
def test_only_a_byte_level_encoder_reads_a_full_stop_first(kind, expected, request, tmp_path):
    source = request.getfixturevalue(kind)
    config = transformers.AutoConfig.from_pretrained(source)
    write_reading_instructions(source, config, tmp_path / "out")
    windowing, tokens = Windowing(tmp_path / "out", 32, 4), tokenise(["A"])
    text = windowing.pieces(tokens)
    [window] = windowing.windows(tokens, text.bounds)
    ids = windowing.framed(text, window).tolist()
    pieces = transformers.AutoTokenizer.from_pretrained(source).convert_ids_to_tokens(ids)
    assert pieces == expected
    assert windowing.kept_bounds(text, window).tolist() == [len(ids) - 2, len(ids) - 1]
