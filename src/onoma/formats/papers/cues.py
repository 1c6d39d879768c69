"""The wording by which a paper's parts are known, in English, German and Hungarian."""

import re

_HEADINGS = {
    "abstract": r"""abstract|(?:(?:author|executive|plain[ ]language)[ ])?summary
        |key[ ]?words|zusammenfassung|kurzfassung|összefoglal[óá]s?|kivonat""",
    "introduction": r"introduction|background|main|einleitung|hintergrund|bevezet[éő]s?",
    "methods": r"""(?:(?:materials?|patients|subjects|data)[ ](?:and|&|und)[ ])?
        method(?:s|en|ology)?(?:[ ](?:and|&)[ ]materials?)?|(?:online|research)[ ]methods
        |materials?|the[ ]study|experimental[ ](?:procedures|section|design)
        |(?:the[ ])?study[ ](?:areas?|sites?|regions?|setting)(?:[ ]and[ ]\w+)?
        |untersuchungsgebiet|anyag[ ]és[ ]módszer(?:ek)?|módszerek""",
    "results": r"""results(?:[ ](?:and|&)[ ]discussions?)?|findings|case[ ](?:report|presentation)
        |ergebnisse|eredmények""",
    "discussion": r"discussions?(?:[ ]and[ ]\w+)?|diskussion|megbeszélés|értékelés",
    "conclusion": r"""conclusions?(?:[ ]and[ ]\w+(?:[ ]\w+)?)?|concluding[ ]remarks|fazit
        |schlussfolgerung(?:en)?|következtetések""",
    "body": r"""appendi(?:x|ces)(?:[ ]\w{1,3})?|(?:figure|table)[ ](?:legends|captions)
        |(?:supporting|supplementary|supplemental)[ ](?:information|materials?|data)
        |tables|figures|anhang|függelék""",
    "affiliations": r"""(?:authors?['’]?s?['’]?[ ])(?:affiliations?|details|information|addresses)
        |affiliations?|about[ ]the[ ]authors?|(?:present|current|permanent)[ ]address(?:es)?""",
    "acknowledgements": r"""acknowledge?ments?(?:[ ]and[ ]\w+)?|danksagung|köszönetnyilvánítás
        |funding(?:[ ](?:information|sources?|statement))?|grant[ ]information
        |financial[ ](?:support|disclosures?)|disclosures?(?:[ ]statement)?
        |(?:credit[ ])?author(?:s|ship)?['’]?s?[ ]contributions?(?:[ ]statement)?|contributors
        |(?:declaration[ ]of[ ])?(?:competing|conflicts?[ ]of)[ ](?:financial[ ])?interests?
        (?:[ ]statement)?|compliance[ ]with[ ]ethical[ ]standards
        |declarations?(?:[ ]of[ ]interests?)?|publisher['’]s[ ]note
        |data[ ](?:availability|accessibility)(?:[ ]statement)?
        |availability[ ]of[ ]data[ ]and[ ]materials?|open[ ]peer[ ]review""",
    "references": r"""references?(?:[ ](?:cited|list|and[ ]notes))?|(?:literature|works)[ ]cited
        |bibliography|literature|literatur(?:verzeichnis)?|irodalom(?:jegyzék)?|hivatkozások""",
}
_NAMES = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _HEADINGS.items())
_NUMBER = r"(?:(?:\d{1,2}(?:\.\d{1,2}){0,3}|[IVX]{1,4})[.)]?[ ](?:\|[ ])?|[■▪●][ ]?)?"
_HEADING = re.compile(rf"{_NUMBER}(?:{_NAMES})[.:]?", re.I | re.X)
_RUN_IN = re.compile(rf"(?:{_NAMES})(?=[ ]?[.:—][ ]?\S|[ ](?-i:[A-Z]))", re.I | re.X)
_SPACED_OUT = re.compile(r"(?:\w{1,2} ){4,}\w{1,2}")

NUMBERED_HEADING = re.compile(r"\d{1,2}(?:\.\d{1,2}){0,3}\.? (?:\| )?[A-Z]")
CAPTION = re.compile(
    r"(?i:(?:supplementary |extended data |appendix )?"
    r"(?:(?P<table>t ?a ?b ?l ?e|tab\.|tabelle)|f ?i ?g(?: ?u ?r ?e|\.)?|abb\.|abbildung|map))"
    r" ?(?:[AS]?\d{1,3}|[IVX]{1,4}\b)(?:[.:|]?$|[.:|]\s|\s[^a-z,])"
    r"|\d{1,2}\. (?:ábra|táblázat)\b"
)
IMPRINT = re.compile(
    r"(?:[*†‡§✉] ?)?(?:©|\S{1,64}@\S+$|(?![a-z])(?i:copyright|open access(?:$| this)|licensee"
    r"|e-?mail\b|(?:received|accepted|published|revised)(?: online)?(?::| \d| [a-z]{3,9}\.? \d)"
    r"|citation:|(?:how )?to cite|cite this|(?:\w+ )?editor:|(?:edited|reviewed) by:"
    r"|(?:address for |for |to whom )?correspondence(?::|$| to| should| and req)|corresponding au"
    r"|this is an open.access|this article is (?:an open|licensed)))"
)
_INSTITUTION = re.compile(
    r"Universi[td]|Univ\.|Depart[ae]?ment|Département|Dipartimento|Dept\b|In?stitu|Intézet|Egyetem"
    r"|Faculty|Faculd|Facult|School|College|Laborat|Cent(?:er|re|ro)s?\b|Hospital\b|Klinik|Museum"
    r"|Division|Ministry|Academy|Unit\b|Agency|Foundation|Program|Service|Survey|Garden|Tanszék"
)
_BEGINS_AFFILIATION = re.compile(
    r"(?:\d{1,2}\.? ?|[a-z*†‡] ?)(?:Department|Division|School|Faculty|Institute|University) of"
)
_LOWER_CASE_WORD = re.compile(r"(?<![^ (])[a-z]{2,}(?=[ ,.]|$)")
_NAME_GLUE = frozenset(
    """of and for the in on at de la le du des di del da do dos der und für et van
    e.g mail""".split()  # noqa: SIM905
)


def section_named(heading: str) -> str | None:
    """The section that a line opens, if the line is nothing but a usual heading."""
    if len(heading) > 60:
        return None
    if _SPACED_OUT.fullmatch(heading):
        heading = heading.replace(" ", "")
    elif heading[:1].islower():
        return None
    match = _HEADING.fullmatch(heading)
    return match.lastgroup if match else None


def run_in_heading(text: str) -> tuple[str, str] | None:
    """The section and the words of a heading that shares its line, as in "Funding: The"."""
    match = _RUN_IN.match(text) if text[:1].isupper() else None
    return (match.lastgroup, match[0]) if match and match.lastgroup else None


def prose_words(text: str) -> int:
    """Count the lower-case words that a name or an address would not have."""
    return sum(word not in _NAME_GLUE for word in _LOWER_CASE_WORD.findall(text))


def is_table_caption(text: str) -> bool:
    match = CAPTION.match(text)
    return bool(match and match["table"])


def is_address(text: str) -> bool:
    if "," not in text and text.count(" ") > 4 and not _INSTITUTION.search(text):
        return False
    return prose_words(text) <= 0.1 * text.count(" ")


def is_affiliation(text: str, expected: bool) -> bool:
    """Away from the title, where a supplier may be named, it must also begin like one."""
    if "," not in text or not (expected or _BEGINS_AFFILIATION.match(text)):
        return False
    return _INSTITUTION.search(text) is not None and is_address(text)
