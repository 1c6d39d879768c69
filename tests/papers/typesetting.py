"""Small PDFs, written by hand. A page is a list of drawing operations; y counts from the top."""

import re
from dataclasses import replace

from onoma.document import Entity
from onoma.formats.papers import locate_mentions, read_paper_bytes

_FONTS = b"""<</F<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>
/B<</Type/Font/Subtype/Type1/BaseFont/Courier-Bold>>/S<</Type/Font/Subtype/Type1/BaseFont/Courier>>
/Pi<</Type/Font/Subtype/Type1/BaseFont/AdvP7DA6/FirstChar 50/LastChar 50/Widths[600]>>
/Adv<</Type/Font/Subtype/Type1/BaseFont/AdvTimes/FirstChar 32/LastChar 126/Widths[%s]>>>>""" % (
    b"600 " * 95
)


def text(x, y, words, size=10, font="F", turn="1 0 0 1"):
    """Every character is 0.6 of the size wide."""
    escaped = re.sub(r"[()\\]", r"\\\g<0>", words)
    return f"BT /{font} {size} Tf {turn} {x} {800 - y} Tm ({escaped}) Tj ET"


def column(x, y, lines, size=10, pitch=1.2, **style):
    return [text(x, y + at * pitch * size, line, size, **style) for at, line in enumerate(lines)]


def pdf(*pages, page_keys="", trailer=""):
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
        _FONTS,
    ]
    for at, page in enumerate(pages):
        stream = "\n".join(page).encode("latin-1")
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {5 + 2 * at} 0 R"
            f"/Resources<</Font 3 0 R>>{page_keys}>>".encode(),
            b"<</Length %d>>\nstream\n%s\nendstream" % (len(stream), stream),
        ]
    data, table = bytearray(b"%PDF-1.4\n"), ["0000000000 65535 f \n"]
    for number, body in enumerate(objects, 1):
        table.append(f"{len(data):010} 00000 n \n")
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    end = (
        f"xref\n0 {len(table)}\n{''.join(table)}trailer<</Size {len(table)}/Root 1 0 R{trailer}>>\n"
        f"startxref\n{len(data)}\n%%EOF\n"
    )
    return bytes(data) + end.encode()


def read(*pages, **options):
    return read_paper_bytes(pdf(*pages, **options), "paper.pdf")


def mention(document, name):
    """What is known of the first place in the text where the name stands."""
    start = document.text.index(name)
    entity = Entity(start, start + len(name), "LOC", name)
    return locate_mentions(replace(document, entities=(entity,))).entities[0].extra
