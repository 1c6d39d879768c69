"""What counts as a token in each language, as one regular expression.

Every repetition is bounded, so that time stays linear whatever the text holds.
"""

import re
from functools import cache

LANGUAGES = ("en", "de", "hu")

TITLES = ("Mr", "Mrs", "Dr", "Prof", "St")
_SHARED_ABBREVIATIONS = (
    "MR MRS DR ST mr mrs dr st Jr Co Corp corp Inc inc Ltd ltd Bros ca etc vs al"
)
_ABBREVIATIONS = {
    "en": """Ms Messrs Sr Gen Gov Sen Rep Rev Hon Lt Col Capt Sgt Maj Adm Pres Mt Mts Ft Ste
        Ave Blvd Rd Dept Univ Assn Fig Figs Eq Ref Vol vol pp approx cf sp spp subsp var Ph.D
        Jan Feb Aug Sep Sept Oct Nov Dec Ala Ariz Calif Colo Conn Fla Ga Kan Ky Md Mich Minn Mo
        Neb Nev Okla Tenn Va Vt Wis Wyo Prov""",
    "de": """Hr Fr Nr Str Abs Abb Art Bd Hrsg Jh Jhd Mio Mrd Tel Dipl Ing Hl hl bzw bspw evtl ggf
        inkl usw vgl sog geb gest ehem engl lat griech frz ital franz Chr Jan Feb Aug Sept Okt Nov
        Dez Aufl Ausg Anm Hg Th Ph Ch a i v u z d n s""",
    "hu": """dr id ifj özv prof Kft kft Zrt zrt Rt rt Bt bt Nyrt Kht Szt pl stb ill ún kb ld vö sz
        u krt ker ford szerk ált jan febr márc ápr jún júl aug szept okt nov dec Kr i e c o
        cca Kb Bp Ifj Cs Dz Gy Ly Ny Sz Ty Zs""",
}
_ORDINALS = {
    "de": r"(?:\d{1,3}|[IVX]{2,5})\.(?=\s{1,3}[\w(/-]|[,)])",
    "hu": r"(?:\d{1,3}|[IVXL]{2,6})\.(?=\s{1,3}\w|[,)])"
    r"|\d{4}\.(?=\s{1,3}(?:[\da-záéíóöőúüű]|[IVX]{1,4}\.))",
}

_MARKS = r"\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\u00ad"
_RUN = rf"\w[\w{_MARKS}]{{0,99}}+"
_LETTER = r"[^\W\d_]"
_HYPHEN = r"[-\u2010\u2011]"
_LINE_END = r" ?(?:\r\n?|\n) ?"
_CLITIC = r"(?i:s|re|ve|ll|d|m)\b"
# Control characters and zero-width spaces separate tokens, as white space does.
VISIBLE = r"[^\s\x00-\x1f\x7f\u00ad\u200b-\u200f\u2060\ufeff]"


@cache
def token_pattern(lang: str, split_hyphens: bool) -> re.Pattern[str]:
    """A pattern whose only group is the token. Other languages get the rules that all share."""
    words = [*TITLES, *_SHARED_ABBREVIATIONS.split(), *_ABBREVIATIONS.get(lang, "").split()]
    abbreviation = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    joints = [
        r"&",
        r"(?<=\d)[.,:/–](?=\d)",
        rf"['’](?!{_CLITIC})",
        rf"(?:{_HYPHEN}|(?<=\u00ad)){_LINE_END}(?=[a-zß-ÿőű])",
    ]
    if not split_hyphens:
        joints.append(rf"{_HYPHEN}(?:{_LINE_END})?")
    suffix = ""
    if lang == "hu":
        # A case ending follows an abbreviation or a percentage with a hyphen.
        suffix = "(?:-[a-záéíóöőúüű]{1,12})?"
        joints.append("%-")
        # The number of a law: 2003/87/EK.
        joints.append(r"(?<=\d)/(?=[A-Z]{2,4}\b)")
    options = [
        # A name before the number of a footnote or a citation.
        r"[A-Z][a-z]{3,30}+(?=[\d²³¹⁰⁴-⁹]{1,2}\b)",
        # Most tokens are settled here.
        r"\w{1,64}+(?= |,\s)|[,;()\"]",
        r"(?:https?://|www\.)[^\s<>\"]{0,2000}[^\s<>\".,;:!?)\]'”’]",
        r"\w[\w.+-]{0,63}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,8}",
        rf"(?=\w{{1,7}}+\.)(?:(?:{_LETTER}\.){{2,9}}(?!{_LETTER})|(?:{abbreviation})\.(?!\.)"
        rf"|(?:{_LETTER}\.){{1,8}}{_LETTER}\b|[A-ZÀ-ÞŐŰ]\.(?=\s{{0,3}}[\w,-])|No\.(?= ?\d))"
        + suffix,
        r"\w{4,40}+(?<=str)\." if lang == "de" else None,
        _ORDINALS.get(lang),
        rf"{_LETTER}{{1,8}}(?=[nN]['’][tT]\b)" if lang == "en" else None,
        rf"[@#]?{_RUN}(?:(?:{'|'.join(joints)}){_RUN}){{0,9}}",
        rf"['’]{_CLITIC}|\.{{2,99}}|-{{2,99}}|[!?]{{2,99}}|''|``",
        rf"{VISIBLE}(?:[{_MARKS}\ufe0f\U0001f3fb-\U0001f3ff]|\u200d{VISIBLE}){{0,20}}",
    ]
    return re.compile(rf"(?! )({'|'.join(filter(None, options))})")
