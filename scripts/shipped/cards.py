"""Each shipped model's card. Run this module to write them again, with fresh test scores."""

import sys
from pathlib import Path

from benchmarks.accuracy import headline_scores
from onoma.runtime.catalogue import SHIPPED
from onoma.runtime.folder import read_manifest
from onoma.training.export import write_manifest

EWT = "EWT-NNER, labelled by Plank (no licence stated), on the English Web Treebank (CC BY-SA 4.0)"
CROSSNER = "CrossNER politics, science and literature, labelled by Liu et al. 2021 (MIT)"
ENGLISH = [
    EWT,
    CROSSNER,
    "Broad Twitter Corpus, labelled by Derczynski, Bontcheva and Roberts 2016 (CC BY 4.0)",
    "WNUT 2017, labelled by Derczynski et al. 2017 (CC BY 4.0)",
    "Universal NER EWT dev, labelled by Mayhew et al. 2024 (CC BY-SA 4.0), as dev data",
    "Model-labelled by dslim/bert-base-NER (MIT; itself trained on CoNLL-2003): Wikipedia "
    "(CC BY-SA), MMWR (public domain), the Elsevier OA STM corpus (CC BY), and the news text of "
    "LGL (Lieberman, Samet and Sankaranarayanan 2010; no licence stated)",
]
GEONAMES = "Place names from GeoNames (CC BY 4.0)"
GERMAN = ["GermEval 2014, labelled by Benikova, Biemann and Reznicek 2014 (CC BY 4.0)"]
HUNGARIAN = ["NYTK-NerKor, labelled by Simon and Vadász 2021 (CC BY-SA 4.0)"]
PLACES = [
    "SemEval-2019 Task 12, labelled by Weissenbacher, Magge, O'Connor, Scotch and "
    "Gonzalez-Hernandez 2019 (called freely available; no licence stated)",
    EWT,
    CROSSNER,
    GEONAMES,
]
ENGLISH_TABLES = "Tables from bert-base-cased (Apache-2.0) and en_core_web_lg's vectors (CC0)"
SHARE_ALIKE = "CC BY-SA 4.0: credit the sources above, and share adapted weights alike."
UNSTATED = "Some sources state no licence; check them before commercial use."

CARDS = {
    "en": (
        "English, fast.",
        [
            *ENGLISH,
            "Model-labelled by en-accurate: more of the same text",
            "Made-up listings, with names from that Wikipedia and news and from GeoNames",
            "Tables from bert-base-uncased (Apache-2.0) and en_core_web_lg's vectors (CC0)",
        ],
        [SHARE_ALIKE, UNSTATED],
    ),
    "en-accurate": (
        "English, accurate.",
        [*ENGLISH, "Reads roberta-base (MIT)"],
        [SHARE_ALIKE, UNSTATED],
    ),
    "de": (
        "German, fast.",
        [
            *GERMAN,
            "Model-labelled by de-accurate: Wikipedia (CC BY-SA), by way of Klexikon "
            "(Aumiller and Gertz 2022)",
            "Tables from gbert-base (MIT) and de_core_news_lg's vectors (CC0)",
        ],
        [SHARE_ALIKE],
    ),
    "de-accurate": (
        "German, accurate.",
        [*GERMAN, "Reads gbert-base (MIT)", "A table from de_core_news_lg's vectors (CC0)"],
        ["CC BY 4.0: credit the source above."],
    ),
    "hu": (
        "Hungarian, fast.",
        [
            *HUNGARIAN,
            "Model-labelled by hu-accurate: ELTeC-hun (public domain), and the Wikipedia text of "
            "WikiANN (CC BY-SA; Pan et al. 2017)",
            "Tables from xlm-roberta-base (MIT) and bert-base-multilingual-cased (Apache-2.0)",
            "A table from en_core_web_lg's vectors (CC0)",
            GEONAMES,
        ],
        [SHARE_ALIKE],
    ),
    "hu-accurate": (
        "Hungarian, accurate.",
        [*HUNGARIAN, "Reads xlm-roberta-base (MIT)", GEONAMES],
        [SHARE_ALIKE],
    ),
    "places": (
        "Places in English papers and news, fast.",
        [
            *PLACES,
            "Model-labelled by places-accurate: PubMed Central, PhytoKeys and MMWR articles "
            "(CC BY, CC0 or public domain) and Wikipedia (CC BY-SA)",
            "Model-labelled by dslim/bert-base-NER (MIT; itself trained on CoNLL-2003): Wikipedia, "
            "and the news of LGL (Lieberman, Samet and Sankaranarayanan 2010; no licence stated)",
            "Made-up tables, and SemEval's sentences with other places from GeoNames",
            ENGLISH_TABLES,
        ],
        [SHARE_ALIKE, UNSTATED],
    ),
    "places-accurate": (
        "Places in English papers and news, accurate.",
        [*PLACES, "Reads roberta-base (MIT)"],
        [SHARE_ALIKE, UNSTATED],
    ),
}


def write_card(name: str, folder: Path) -> None:
    purpose, credits, licence = CARDS[name]
    card = {
        "purpose": purpose,
        "credits": credits,
        "licence": licence,
        "scores": headline_scores(name, folder),
        "rebuild": [f"python -m scripts.shipped {name}"],
    }
    write_manifest(folder, read_manifest(folder) | {"card": card})


if __name__ == "__main__":
    for name in sys.argv[1:] or CARDS:
        write_card(name, SHIPPED / name)
