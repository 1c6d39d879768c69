import pytest
from papers.typesetting import mention

from onoma.formats.papers import PaperError, is_jats, read_paper_bytes

ARTICLE = """<!DOCTYPE article PUBLIC "-//NLM//DTD JATS" "JATS-archivearticle1.dtd">
<article><front><journal-meta><publisher-loc>Geneva</publisher-loc></journal-meta><article-meta>
<article-id pub-id-type="doi">10.1000/x</article-id>
<title-group><article-title>Frogs of <italic>Borneo</italic></article-title></title-group>
<aff><label>1</label><institution>Zoo</institution><city>Oslo</city><country>Norway</country></aff>
<abstract><sec><title>Methods</title><p>We went to Sabah.</p></sec></abstract>
</article-meta></front>
<body><sec sec-type="materials|methods"><title>What we did</title><sec><title>The sites</title>
<p>Wells in Burkina <fig><caption><p>A map of Mali.</p></caption></fig>
   Faso and C&ocirc;te d'Ivoire<sup><xref>3</xref></sup> were dry.</p>
<table-wrap><table><tr><td>Lima</td><td><p>Quito</p></td></tr></table></table-wrap>
</sec></sec><sec><title>Funding</title><p>Paid from Bern.</p></sec></body>
<back><ack><p>Thanks to Paris.</p></ack><ref-list><ref><element-citation><source>Frogs</source>
<publisher-loc>London</publisher-loc></element-citation></ref></ref-list>
<app-group><app><p>More on Togo.</p></app></app-group></back>
<sub-article article-type="ref-report"><body><p>A referee in Rome.</p></body></sub-article>
</article>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text(encoding):
    data = ARTICLE.encode(encoding)
    assert is_jats(data)
    document = read_paper_bytes(data, "folder/a.xml")
    assert "Wells in Burkina Faso and Côte d'Ivoire 3 were dry.\n\nA map of Mali." in document.text
    assert "1 Zoo Oslo Norway" in document.text
    assert "Lima\tQuito" in document.text
    assert "Geneva" not in document.text and "Rome" not in document.text
    assert (document.id, document.extra) == (
        "a.xml",
        {"title": "Frogs of Borneo", "doi": "10.1000/x"},
    )


@pytest.mark.parametrize(
    ("name", "section", "part"),
    [
        ("Borneo", "title", None),
        ("Oslo", "affiliations", None),
        ("Sabah", "abstract", None),
        ("Burkina Faso", "methods", None),
        ("Mali", "methods", "caption"),
        ("Quito", "methods", "table"),
        ("Bern", "acknowledgements", None),
        ("Paris", "acknowledgements", None),
        ("London", "references", None),
        ("Togo", "body", None),
    ],
)
def test_sections(name, section, part):
    found = mention(read_paper_bytes(ARTICLE.encode(), "a.xml"), name)
    assert (found["section"], found.get("part"), found.get("page")) == (section, part, None)


def test_an_article_without_its_body_says_so():
    data = b"<pmc-articleset><article><abstract><p>Peru</p></abstract></article></pmc-articleset>"
    assert read_paper_bytes(data, "a.xml").extra["abstract_only"]


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (
            '<!DOCTYPE article [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><article>&b;</article>',
            "entity",
        ),
        ('<!DOCTYPE article [<!ENTITY a SYSTEM "notes.txt">]><article>&a;</article>', "entity"),
        ("<article>" + "<sec>" * 5000, "nested"),
        ("<article>\n<p>cut", "line 2: broken: the XML is not well formed"),
        ("<html><article><p>News</p></article></html>", "not a JATS article"),
        ("<article/>", "no text"),
    ],
    ids=["expansion", "external", "deep", "cut short", "other XML", "empty"],
)
def test_refusals(xml, message):
    with pytest.raises(PaperError, match=message):
        read_paper_bytes(xml.encode(), "a.xml")


def test_other_xml_is_not_taken_for_jats():
    assert not is_jats(b'<?xml version="1.0"?><articles><article docid="1">')
