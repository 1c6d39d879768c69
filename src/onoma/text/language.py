"""Which language a text is in, from its function words and letters."""

import re
from collections import Counter

from onoma.text.letters import likeliest_language

OTHER = "other"

_FUNCTION_WORDS = {
    "en": """the of and to in is was for that with on as by at from it are were be this have has had
        not but or an which they he she his her their you we i will would been its who after a my
        about than more there when what into also said our your can do no me so all up out over
        man war die am hat says new us how why off now just get like""",
    "de": """der die das und in den von zu mit ist im des nicht ein eine auf für sich dem auch es an
        als am aus bei nach wird wurde sind war hat haben er sie wir ich zum zur vom über um noch
        nur oder aber wie einer einem einen werden dass durch vor bis ins beim sein seine ihre so
        was man mehr gegen unter seit sehr hier kein keine wohnt liegt du da will also ab""",
    "hu": """a az és hogy nem is egy meg van volt de már csak még el ki be mint vagy ez azt ezt után
        szerint között majd pedig amely aki ha sem nagyon lesz lehet kell minden itt ott én ő mi
        által alatt előtt miatt így úgy most nincs vannak voltak való e s fel le ma te se ami
        amikor mert aztán mindig azonban illetve valamint során amit akkor olyan ahol nagy több
        vagyok nekem engem talán miért hol jó igen sok két új vele neki hát""",
    "fr": """le la les de des du et un une est que qui dans pour pas sur au aux avec ce il elle en a
        par sont ont été je nous vous mais ou son sa ses cette à ne se plus""",
    "es": """el la los las de del y en un una que es por con para se su al lo como más pero fue ha
        sus le ya este esta son no a muy está desde entre""",
    "it": """il lo la gli le di del della dei che è e un una per con non si da in a al alla nel
        nella sono ha più anche come ma delle questo""",
    "pt": """o a os as de do da dos das e em um uma que é para com não no na por se mais foi ao como
        mas seu sua são pelo pela""",
    "nl": """de het een en van in is dat op te met voor niet zijn er aan ook als bij door naar om
        werd wordt maar ik hij ze heeft uit die was over""",
    "nordic": """och og att at det som är er på för for med av af til till inte ikke den har en et
        ett var om han hun hon jag jeg från fra i de""",
    "slavic": """w z na nie się do jest że i od po przez jak ale dla oraz je se v ve že pro jsou byl
        u su za da sa koji ki bil tudi a o to""",
    "fi": "ja on ei että oli se hän mutta ovat myös kun tai joka sen niin kanssa mukaan ole oma",
    "tr": "ve bir bu için ile da de çok olarak daha gibi olan sonra kadar ama değil en",
    "ro": "și şi în de la cu pe este că din nu un o care pentru mai au fost sunt a",
    "id": "yang dan di dengan untuk dari ini itu tidak pada ke adalah akan dalam juga oleh",
}
_LANGUAGES_OF: dict[str, list[str]] = {}
for _language, _words in _FUNCTION_WORDS.items():
    for _word in _words.split():
        _LANGUAGES_OF.setdefault(_word, []).append(_language)

_ONLY_ENGLISH = frozenset(word for word, owners in _LANGUAGES_OF.items() if owners == ["en"])
# Slow to compile, and seldom needed.
_OTHER_SCRIPTS = r"[\u0400-\u1cff\u3040-\ud7ff\u03ac-\u03ce]"
_SAMPLE = 300
_PLAIN_LEAD = 3


def language_of(text: str) -> str:
    """One of "en", "de" and "hu", or "other" where that is plain. Too short to tell is "en"."""
    # Papers open with names and close with references, so a long text is sampled throughout.
    if len(text) > 8 * _SAMPLE:
        step = max(4 * _SAMPLE, len(text) // 8)
        text = " ".join(text[at : at + _SAMPLE] for at in range(0, len(text), step))
    words = (text.lower() if text.isupper() else text).split()
    if not words:
        return "en"
    # Inside a sentence, a capitalised function word is likelier part of a name: Los Angeles.
    found = _LANGUAGES_OF.keys() & [words[0].lower(), *words]
    votes = Counter(language for word in found for language in _LANGUAGES_OF[word])
    english, surely_english = votes.pop("en", 0), len(found & _ONLY_ENGLISH)
    if surely_english >= 2 and english >= max(votes.values(), default=0):
        return "en"
    foreign_letters = 0 if text.isascii() else len(re.findall(_OTHER_SCRIPTS, text))
    if foreign_letters >= 4 and 2 * foreign_letters > sum(map(str.isalpha, text)):
        return OTHER
    ours = {"en": english + surely_english, "de": votes.pop("de", 0), "hu": votes.pop("hu", 0)}
    theirs = max(votes.values(), default=0)
    if theirs >= _PLAIN_LEAD and theirs >= max(english, ours["de"], ours["hu"]) + 2:
        return OTHER
    second, first = sorted(ours, key=ours.__getitem__)[1:]
    if ours[first] >= ours[second] + _PLAIN_LEAD:
        return first
    # Names travel between languages, so a text of nothing else tells little.
    if text.isascii() and not any(map(str.islower, text.split())):
        return "en"
    return likeliest_language(" ".join(words))
