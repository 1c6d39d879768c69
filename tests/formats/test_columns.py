import pytest

import onoma
from onoma.errors import InputError
from onoma.formats.conlleval import read_conlleval
from onoma.tags.schemes import chunks_from_tags, recognise_scheme

PLAIN = "Köln\tB-LOC\nfroze\tO\n\nSan\tB-LOC\nDiego\tI-LOC\nshook\tO\n"


def words(documents):
    return [[d.text[a:b] for a, b in sentence] for d in documents for sentence in d.sentences]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.conll", PLAIN),
        ("train", PLAIN),
        ("windows.txt", "\ufeff" + PLAIN.replace("\n", "\r\n")),
        ("old-mac.txt", PLAIN.replace("\n", "\r")),
        ("spaces.txt", PLAIN.replace("\t", "   ")),
        ("mixed.txt", PLAIN.replace("\t", " ", 1)),
        ("blank-tabs.tsv", PLAIN.replace("\n\n", "\n\t\n \n")),
        ("lower.conll", PLAIN.replace("B-", "b_")),
        ("heading.tsv", "Token\tTag\n" + PLAIN),
        ("titled.csv", "My corpus;\n\nword;NER\n" + PLAIN.replace("\t", ";")),
        ("bare.csv", PLAIN.replace("\t", ",")),
        ("stanford.tsv", "Köln\tLOC\nfroze\tO\n\nSan\tLOC\nDiego\tLOC\nshook\tO\n"),
        ("tags-first.bio", "B-LOC\tKöln\nO\tfroze\n\nB-LOC\tSan\nI-LOC\tDiego\nO\tshook\n"),
        ("wikiann", "de:Köln\tB-LOC\nde:froze\tO\n\nde:San\tB-LOC\nde:Diego\tI-LOC\nde:shook\tO\n"),
        (
            "chunks.txt",
            "Köln NNP I-NP I-LOC\nfroze VBD I-VP O\n\n"
            "San NNP I-NP I-LOC\nDiego NNP I-NP I-LOC\nshook VBD I-VP O\n",
        ),
        (
            "germeval.tsv",
            "#\thttp://example.org\t[2010-07-04]\t\n1\tKöln\tB-LOC\tO\n2\tfroze\tO\tO\n\n"
            "1\tSan\tB-LOC\tO\n2\tDiego\tI-LOC\tB-PER\n3\tshook\tO\tO\n",
        ),
        (
            "nerkor.conllup",
            "# global.columns = FORM UPOS CONLL:NER LEMMA\nKöln\tX\tS-LOC\tx\nfroze\tX\tO\tx\n\n"
            "San\tX\tB-LOC\tx\nDiego\tX\tE-LOC\tx\nshook\tX\tO\tx\n",
        ),
        (
            "kaggle.csv",
            "Sentence #,Word,POS,Tag\nSentence: 1,Köln,NNP,B-LOC\n,froze,VBD,O\n"
            "Sentence: 2,San,NNP,B-LOC\n,,,\n,Diego,NNP,I-LOC\n,shook,VBD,O\n",
        ),
        (
            "reordered.csv",
            "tag, word, sentence_id\nB-LOC, Köln, 1\nO, froze, 1\n"
            "B-LOC, San, 2\nI-LOC, Diego, 2\nO, shook, 2\n",
        ),
    ],
)
def test_every_layout_gives_the_same_sentences(load, names, name, content):
    documents = load(name, content)
    assert words(documents) == [["Köln", "froze"], ["San", "Diego", "shook"]]
    assert names(documents) == [("Köln", "LOC"), ("San Diego", "LOC")]


@pytest.mark.parametrize(
    "text",
    [
        "Plan B\nVitamin E\n",
        "O Captain\nO Fortuna\n",
        "Die U-Bahn fährt\nDie S-Bahn steht\n",
        "Type O",
    ],
)
def test_prose_is_not_taken_for_columns(load, text):
    assert [document.text for document in load("notes.txt", text)] == [text]


def test_docstart_divides_documents(load_case, names):
    documents = load_case("u13")
    assert [words([each]) for each in documents] == [
        [["Oslo", "froze"], ["It", "thawed"]],
        [["Lima", "shook"]],
    ]
    assert names(documents) == [("Oslo", "LOC"), ("Lima", "LOC")]


def test_hash_is_a_token_where_it_has_a_tag(load_case, names):
    documents = load_case("u14")
    assert words(documents) == [["#Lisbon", "ranks", "#", "2"]]
    assert names(documents) == [("#Lisbon", "LOC")]


def test_conlleval_columns_may_differ_in_scheme(save, cases):
    _, gold, predicted = zip(
        *read_conlleval(save("both.txt", cases["u16"]["file_content"])), strict=True
    )
    assert (recognise_scheme(gold), recognise_scheme(predicted)) == ("IOB1", "BILOU")
    spans = [(1, 3, "LOC"), (3, 4, "LOC"), (5, 6, "LOC")]
    assert chunks_from_tags(gold[0]) == chunks_from_tags(predicted[0]) == spans


def test_conlleval_refuses_a_gold_file(save):
    with pytest.raises(InputError, match=r"line 1: .*--predictions"):
        list(read_conlleval(save("gold.conll", PLAIN)))


def test_tag_column_is_chosen_by_number_or_name(load, names):
    nested = "word\touter_tag\ttag\nSan\tB-LOC\tO\nDiego\tI-LOC\tB-PER\n"
    assert names(load("a.tsv", nested)) == [("San Diego", "LOC")]
    for column in (3, "3", "TAG"):
        assert names(load("a.tsv", nested, tag_column=column)) == [("Diego", "PER")]
    with pytest.raises(InputError, match="no column 7"):
        load("a.tsv", nested, tag_column=7)


def test_numbered_tags_need_names(load, names):
    content = "Oslo\t1\nfroze\t0\n"
    assert names(load("a.txt", content, tag_names=["O", "B-LOC"])) == [("Oslo", "LOC")]
    with pytest.raises(InputError, match="--tag-names"):
        load("a.conll", content, tag_column=2)


def test_ragged_line_is_named(load):
    with pytest.raises(InputError, match=r"a\.txt, line 2: 'froze' has 1 column"):
        load("a.txt", PLAIN.replace("froze\tO", "froze"))


def test_stray_tag_is_read_as_outside_and_reported(save):
    report = onoma.check(save("a.conll", PLAIN.replace("shook\tO", "shook\tV")))
    assert [(fault.kind, fault.source.line) for fault in report.faults] == [("tag", 6)]
    assert report.labels == {"LOC": 2}


def test_ill_formed_chunks_are_mended_unless_asked(load, names):
    content = PLAIN + "\nin\tO\nLima\tI-LOC\n"
    assert len(names(load("a.conll", content))) == 3
    assert len(names(load("a.conll", content, well_formed=True))) == 2


def test_conllu_keeps_its_text_and_contractions(load, names):
    rows = [("1-2", "Zum"), ("1", "Zu"), ("2", "dem"), ("3", "Rhein"), ("3.1", "geht"), ("4", "!")]
    lines = [f"{i}\t{w}\t" + "_\t" * 7 + ("NER=B-LOC" if w == "Rhein" else "_") for i, w in rows]
    documents = load("a.conllu", "# text = Zum Rhein!\n" + "\n".join(lines))
    assert documents[0].text == "Zum Rhein!"
    assert words(documents) == [["Zum", "Rhein", "!"]]
    assert names(documents) == [("Rhein", "LOC")]


@pytest.mark.parametrize(
    ("path", "counts"),
    [
        ("conll2003-en/eng.testa", (3250, 51362, 5942)),
        ("conllpp", (3453, 46435, 5702)),
        ("wikiann-de/dev", (10000, 97805, 13818)),
        ("wikiann-hu/dev-hu.tsv", (10000, 88792, 14086)),
        ("germeval2014/dev.txt", (2200, 41652, 2674)),
        ("uner-en-ewt/en_ewt-ud-dev.iob2", (2001, 25149, 966)),
        ("ewt-nner/en_ewt_nn_train.conll", (12543, 204609, 9437)),
        ("crossner", (5327, 204558, 31187)),
        ("btc", (9339, 150387, 14885)),
        ("wnut17/wnut17train.conll", (3394, 62730, 1975)),
        ("sec-filings", (1467, 54256, 1486)),
        ("mobie/train.conll2003", (4785, 59716, 12935)),
    ],
)
def test_public_corpora_have_their_published_counts(shared, path, counts):
    report = onoma.check(shared / "data" / "ner" / path)
    assert (report.sentences, report.tokens, report.labels.total()) == counts


def test_gum_reads_from_its_archive_and_the_stray_note_is_named(shared, caplog):
    documents = [d for d in onoma.read(shared / "data/ner/gum-open.tar.xz") if d.sentences]
    assert (len(words(documents)), sum(map(len, words(documents)))) == (4636, 98363)
    assert "splits.md lies among labelled files" in caplog.text


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_are_counted_through_a_long_file(load, end):
    sentence = f"Oslo\tB-LOC{end}-\tO{end}froze\tO {end}{end}"
    documents = load("a.conll", sentence * 4000)
    assert words(documents) == [["Oslo", "-", "froze"]] * 4000
    assert [document.source.line for document in documents] == list(range(1, 16_000, 4))
    with pytest.raises(InputError, match=r"line 16001: .*1 column"):
        load("a.conll", sentence * 4000 + "cut")
    with pytest.raises(InputError, match="line 16001: this is not UTF-8"):
        load("a.conll", (sentence * 4000 + "Öl\tO").encode("cp1252"))


def test_spaces_after_a_comment_are_not_part_of_it(load):
    (document,) = load("a.conllu", "# sent_id = a \n# text = Oslo! \n1\tOslo\tB-LOC\n2\t!\tO\n")
    assert (document.id, document.text) == ("a", "Oslo!")


def test_a_quoted_token_may_hold_a_tab_or_a_line_break(load):
    table = 'word,tag\n"New\tYork",B-LOC\n"a\nb",O\nfroze,O\n'
    assert words(load("a.csv", table)) == [["New York", "a b", "froze"]]


def test_a_column_of_numbers_is_never_taken_for_the_words(tmp_path):
    path = tmp_path / "tokens.conll"
    path.write_text("".join(f"7\t{n + 3}\tOslo\tB-LOC\n" for n in range(9)))
    assert {e.text for d in onoma.read(path) for e in d.entities} == {"Oslo"}
    path.write_text("".join(f"7\t{n + 3}\tB-LOC\n" for n in range(9)))
    with pytest.raises(InputError, match="no column holds words"):
        list(onoma.read(path))
